"""The `ownhand` command."""

import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from ownhand.cli import (
    analyze,
    anonymize,
    check,
    compare,
    doctor,
    models,
    privatize,
    profiles,
    store,
    suggest,
    texts,
    train,
)
from ownhand.cli.console import emit, say, writing_output
from ownhand.errors import OwnhandError

app = typer.Typer(
    help="Learn how you write, on this computer; then suggest, rewrite and anonymize.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Typer's tracebacks can show local variables, and those hold the user's text.
    pretty_exceptions_enable=False,
)
app.add_typer(profiles.app, name="profile")
app.add_typer(store.app, name="store")
app.add_typer(models.app, name="models")
_COMMANDS: list[Callable[..., None]] = [
    suggest.suggest,
    suggest.lists,
    texts.rewrite,
    texts.rephrase,
    anonymize.anonymize,
    check.check,
    check.terms,
    check.own,
    analyze.analyze,
    compare.compare,
    compare.split,
    privatize.privatize,
    train.train,
    doctor.doctor,
]
for command in _COMMANDS:
    app.command()(command)
app.command("continue")(suggest.continue_text)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        emit(f"ownhand {version('ownhand')}\n")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        with writing_output():
            app(prog_name="ownhand")
    except OwnhandError as error:
        say(f"ownhand: {error}")
        sys.exit(1)
