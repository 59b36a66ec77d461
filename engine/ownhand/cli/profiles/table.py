"""`ownhand profile table`."""

from typing import Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    ProfileName,
    emit,
    emit_json,
    new_engine,
    opened_library,
    printable,
    showing_progress,
)
from ownhand.errors import InputError

Keys = list[str] | None


def table(
    name: ProfileName,
    off: Annotated[Keys, typer.Option(help="The key of an entry for Rewrite to leave out.")] = None,
    on: Annotated[Keys, typer.Option(help="The key of an entry to use again.")] = None,
    as_json: AsJson = False,
) -> None:
    """List a profile's own spellings, marks, openers and words, or turn some off."""
    changes = dict.fromkeys(off or (), False) | dict.fromkeys(on or (), True)
    with opened_library() as library, showing_progress("Reading the profile") as checkpoint:
        engine = new_engine("auto")
        entries = engine.table(library.style(name, engine, checkpoint))
        if unknown := sorted(changes.keys() - {entry.key for entry in entries}):
            raise InputError(
                f"The table has no entry “{unknown[0]}”. Its first column has the keys."
            )
        for key, is_on in changes.items():
            library.turn_entry(name, key, is_on)
    rows = [(entry, changes.get(entry.key, entry.is_on)) for entry in entries]
    if as_json:
        emit_json(
            [{"key": e.key, "rate": e.rate, "text": str(e), "on": is_on} for e, is_on in rows]
        )
    else:
        emit(printable("".join(f"{e.key}\t{'(off) ' * (not is_on)}{e}\n" for e, is_on in rows)))
