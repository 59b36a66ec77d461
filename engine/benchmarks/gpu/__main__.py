import argparse
import os
import tempfile
from pathlib import Path

import torch

from benchmarks.gpu import agreement, fitting, random_models, speed
from ownhand.engine import Engine
from ownhand.errors import OwnhandError
from ownhand.models.catalogue import lookup, require


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--size", choices=["small", "large"], default="small")
    parser.add_argument("--real", action="store_true", help="use the installed T5 and DeBERTa")
    parser.add_argument("--gigabytes", type=float, default=6, help="the card to fit a post in")
    options = parser.parse_args()
    try:
        engine = Engine(options.device)
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")
    print(f"{engine.device}, {options.size} models, PyTorch {torch.__version__}")
    with tempfile.TemporaryDirectory() as name:
        for real in map(require, map(lookup, ("writer", "entailment") * options.real)):
            (Path(name) / real.name).symlink_to(real.resolve())
        os.environ["OWNHAND_MODELS"] = name
        random_models.install(Path(name), options.size, engine.device)
        errors = agreement.errors(engine)
        print("Error beside the CPU:", ", ".join(f"{n} {e:.2%}" for n, e in errors.items()))
        speed.report(engine)
        engine.forget_models()
        if engine.device.target.type == "cuda":
            fitting.report(engine.device, options.gigabytes)
    if agreement.disagreeing(errors, engine.device):
        parser.exit(1, "The device does not agree with the CPU.\n")


main()
