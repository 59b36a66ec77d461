"""The commands that list and change a profile's samples."""

from datetime import datetime
from pathlib import Path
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
    read_input,
    say,
    showing_progress,
)
from ownhand.store.records import Filter, Sample, opening

Day = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Inclusive.")]
Ids = Annotated[list[int], typer.Argument(help="As `profile samples` lists them.")]


def samples(
    name: ProfileName,
    search: Annotated[str, typer.Option(help="Only those with this text, in any case.")] = "",
    source: Annotated[str | None, typer.Option(help="Only those from this file.")] = None,
    since: Day = None,
    until: Day = None,
    as_json: AsJson = False,
) -> None:
    """List a profile's samples. JSON has their whole text."""
    matching = Filter(search, source, since.date() if since else None, until and until.date())
    with opened_library() as library:
        found = library.store.samples(name, matching)
    if as_json:
        emit_json([_fields(sample) for sample in found])
    else:
        lines = (f"{s.id}\t{'(excluded) ' * s.is_excluded}{opening(s.text)}\n" for s in found)
        emit(printable("".join(lines)))


def edit(
    name: ProfileName,
    id: Annotated[int, typer.Argument(help="As `profile samples` lists it.")],
    path: Annotated[
        Path | None, typer.Argument(readable=False, help="The new text; else standard input.")
    ] = None,
) -> None:
    """Replace a sample's text."""
    text = read_input(path)
    with opened_library() as library:
        library.edit_sample(name, id, text)


def exclude(name: ProfileName, ids: Ids) -> None:
    """Keep these samples, but learn nothing from them."""
    with opened_library() as library:
        library.store.exclude_samples(name, ids)


def include(name: ProfileName, ids: Ids) -> None:
    """Learn from these samples again."""
    with opened_library() as library:
        library.store.exclude_samples(name, ids, is_excluded=False)


def review(name: ProfileName, as_json: AsJson = False) -> None:
    """Show a profile's strength, and the samples that look like someone else's or a machine's."""
    with opened_library() as library:
        strength = library.strength(name)
        from ownhand.style.flags import CAVEAT

        with showing_progress("Reading the profile") as checkpoint:
            flags = library.flags(name, new_engine("auto"), checkpoint)
        flagged = [sample for sample in library.store.samples(name) if sample.id in flags]
    if as_json:
        found = [_fields(sample) | {"flag": flags[sample.id]} for sample in flagged]
        emit_json({"words": strength.words, "accuracy": strength.accuracy, "flagged": found})
    else:
        lines = (f"{sample.id}\t{flags[sample.id]}\t{opening(sample.text)}\n" for sample in flagged)
        emit(printable("".join([f"{strength}\n", *lines])))
    say(CAVEAT)


def _fields(sample: Sample) -> dict[str, object]:
    return {
        "id": sample.id,
        "text": sample.text,
        "source": sample.source,
        "date": sample.date and sample.date.isoformat(),
        "excluded": sample.is_excluded,
    }
