"""`ownhand train`"""

from pathlib import Path
from typing import Annotated

import typer

from ownhand.cli.console import DeviceName, say, showing_progress
from ownhand.errors import InputError


def train(
    corpora: Annotated[
        Path, typer.Argument(help="A folder with reddit-train.jsonl.gz and tweets.jsonl.gz.")
    ],
    output: Annotated[Path, typer.Option(help="Where to write the panel.")] = Path("trained-panel"),
    steps: Annotated[int, typer.Option(min=1, help="The encoder's training steps.")] = 2000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: DeviceName = "auto",
) -> None:
    """Train the style encoder, the panel and the regressor. A stopped run keeps finished parts."""
    from ownhand.models.catalogue import lookup, require
    from ownhand.models.device import choose_device
    from ownhand.models.parser import Parser
    from ownhand.training import pipeline

    parser = Parser(require(lookup("parser")))
    try:
        with showing_progress("Training", is_long=True) as checkpoint:
            pipeline.train(corpora, output, parser, choose_device(device), steps, seed, checkpoint)
    except OSError as error:
        raise InputError(f"Cannot write to {output}: {error.strerror}.") from error
    say(f"Wrote the panel to {output}.")
