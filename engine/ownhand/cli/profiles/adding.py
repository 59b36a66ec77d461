"""`ownhand profile add`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    ProfileName,
    emit,
    emit_json,
    opened_library,
    printable,
    read_input,
    say,
    showing_progress,
)
from ownhand.errors import InputError
from ownhand.store.records import opening, profile_name

if TYPE_CHECKING:
    from ownhand.importers.harvest import Harvest


def add(
    name: ProfileName,
    paths: Annotated[
        list[Path],
        typer.Argument(readable=False, help="Files, folders, zips as downloaded, or - for a text."),
    ],
    speaker: Annotated[
        list[str] | None, typer.Option(help="Who you are, where several wrote. Repeatable.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="The column that holds your writing. Repeatable.")
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="List what would be kept and dropped; add nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add your own words from documents, mail and exports, making the profile if need be."""
    from ownhand.importers.harvest import Reason
    from ownhand.importers.reading import read_pasted, read_paths
    from ownhand.library import store_exists

    profile_name(name)
    if paths == [Path("-")]:
        harvest = read_pasted(read_input(None))
    elif Path("-") in paths:
        raise InputError("Give either - or files, not both.")
    else:
        with showing_progress("Reading") as checkpoint:
            harvest = read_paths(paths, checkpoint)
    known: set[str] = set()
    if preview and store_exists():
        with opened_library() as library:
            known = library.store.texts(name)
    harvest = harvest.choose(speaker or (), column or (), known)
    for line in (*harvest.notes, *(f"ownhand: {problem}" for problem in harvest.problems)):
        say(line)
    harvest.require_speaker()
    if preview:
        emit_json(_details(harvest)) if as_json else emit(printable(_listing(harvest)))
    else:
        for reason, count in harvest.reasons():
            if reason is not Reason.DUPLICATE:
                say(f"Left out {count:,}: {reason}.")
        if not harvest.kept:
            raise InputError("Nothing was added.")
        with opened_library(create=True) as library, showing_progress("Adding") as checkpoint:
            added = library.add_harvest(name, harvest, checkpoint)
        say(str(added))
        if as_json:
            counts = {"added": added.new, "duplicates": added.duplicates}
            emit_json(counts | {"problems": harvest.problems})
    if harvest.problems:
        raise typer.Exit(1)


def _listing(harvest: "Harvest") -> str:
    kept = (f"keep\t{item.source}\t{opening(item.text)}\n" for item in harvest.kept)
    dropped = (f"drop: {d.reason}\t{d.source}\t{opening(d.text)}\n" for d in harvest.dropped)
    return "".join([*kept, *dropped])


def _details(harvest: "Harvest") -> dict[str, object]:
    return {
        "kept": [
            {"text": item.text, "source": item.source, "date": item.date and str(item.date)}
            for item in harvest.kept
        ],
        "dropped": [
            {"text": piece.text, "source": piece.source, "reason": piece.reason}
            for piece in harvest.dropped
        ],
        "problems": harvest.problems,
    }
