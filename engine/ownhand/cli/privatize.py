"""`ownhand privatize`."""

from dataclasses import asdict
from typing import Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    DeviceName,
    File,
    emit,
    emit_json,
    new_engine,
    read_input,
    say,
    showing_progress,
)
from ownhand.privacy.differential.terms import DEFAULT_EPSILON, MEANING, REPEATS, WEAKNESS, Terms


def privatize(
    file: File = None,
    epsilon: Annotated[
        float, typer.Option(help="The budget for each token. Lower is more private.")
    ] = DEFAULT_EPSILON,
    mechanism: Annotated[
        str, typer.Option(help="mlm (token for token) or paraphrase (passage by passage).")
    ] = "mlm",
    loose: Annotated[
        bool,
        typer.Option("--loose", help="Leave function words, punctuation and capitals unprotected."),
    ] = False,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Rewrite a text under differential privacy. Its meaning can change."""
    terms = Terms(epsilon, mechanism, loose)
    text = read_input(file)
    with showing_progress("Rewriting") as checkpoint:
        result = new_engine(device).privatize(
            text, terms.epsilon, terms.mechanism, loose=terms.loose, progress=checkpoint
        )
    if as_json:
        emit_json({**asdict(result), "epsilon_total": result.epsilon_total})
    else:
        emit(result.text + "\n")
    for line in (str(result), " ".join(["Unprotected:", *result.unprotected])):
        say(line)
    for line in (WEAKNESS, REPEATS, MEANING):
        say(line)
