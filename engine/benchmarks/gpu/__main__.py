import argparse
import os
import tempfile
from pathlib import Path

import torch

from benchmarks.gpu import agreement, random_models, speed
from ownhand.engine import Engine
from ownhand.errors import OwnhandError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--size", choices=list(random_models.SIZES), default="small")
    options = parser.parse_args()
    try:
        engine = Engine(options.device)
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")
    print(f"{engine.device}, {options.size} models, PyTorch {torch.__version__}")
    with tempfile.TemporaryDirectory() as name:
        os.environ["OWNHAND_MODELS"] = name
        random_models.install(Path(name), options.size, engine.device)
        errors = agreement.errors(engine)
        print("Error beside the CPU:", ", ".join(f"{n} {e:.2%}" for n, e in errors.items()))
        speed.report(engine)
    if agreement.disagreeing(errors, engine.device):
        parser.exit(1, "The device does not agree with the CPU.\n")


main()
