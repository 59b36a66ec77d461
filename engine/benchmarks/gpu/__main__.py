import argparse
import os
import shutil
import tempfile
from pathlib import Path

import torch

from benchmarks.gpu import agreement, random_models, speed
from ownhand.engine import Engine
from ownhand.errors import OwnhandError
from ownhand.models.catalogue import locate, lookup


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--size", choices=list(random_models.SIZES), default="small")
    options = parser.parse_args()
    try:
        engine, grammar = Engine(options.device), locate(lookup("parser"))
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")
    print(f"{engine.device}, {options.size} models, PyTorch {torch.__version__}")
    with tempfile.TemporaryDirectory() as name:
        os.environ["OWNHAND_MODELS"] = name
        random_models.install(Path(name), options.size, engine.device)
        if grammar:
            shutil.copytree(grammar, Path(name) / "parser")
        else:
            print("Without the parser, the search judges other proposals than it would for a user.")
            engine.models._loaded["parser"] = random_models.NoGrammar()
        errors = agreement.errors(engine)
        print("Error beside the CPU:", ", ".join(f"{n} {e:.2%}" for n, e in errors.items()))
        speed.report(engine)
    if not all(error < agreement.MOST_ERROR for error in errors.values()):
        parser.exit(1, "The device does not agree with the CPU.\n")


main()
