"""`ownhand compare` and `split`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    emit,
    emit_json,
    new_engine,
    opened_library,
    printable,
    read_input,
    say,
    showing_progress,
)
from ownhand.errors import InputError

if TYPE_CHECKING:
    from ownhand.style.comparison.comparing import Comparison


def compare(
    sides: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SIDE]...", help="A file, a folder, or else a profile's name."),
    ] = None,
    profiles: Annotated[
        list[str] | None, typer.Option("--profile", help="A side that is a profile. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tell two sets of writing apart by style. Given only one, the other is standard input."""
    names = [*(profiles or ()), *(sides or ())]
    if len(names) == 1:
        names.append("-")
    if len(names) != 2 or names == ["-", "-"]:
        raise InputError("Name two sides to compare: files, folders or profiles.")
    first, second = _read_sides(names, len(profiles or ()))
    titles = ["The standard input" if name == "-" else f"“{name}”" for name in names]
    with showing_progress("Comparing") as checkpoint:
        comparison = new_engine("cpu").compare(first, second, names=titles, progress=checkpoint)
    if as_json:
        emit_json({**asdict(comparison), "is_distinct": comparison.is_distinct})
    else:
        emit(printable("\n".join(_lines(comparison, titles))) + "\n")
    for note in comparison.notes:
        say(note)


def split(
    profile: Annotated[str, typer.Argument(help="The profile to look at.")],
    into: Annotated[
        str | None, typer.Option(help="Move the smaller kind into a new profile of this name.")
    ] = None,
) -> None:
    """Look for two clearly different kinds of writing in a profile."""
    from ownhand.style.comparison.kinds import find_kinds

    with opened_library() as library:
        selection = library.store.selection(profile)
        with showing_progress("Reading the profile") as checkpoint:
            kinds = find_kinds(selection.texts, checkpoint)
        if kinds is None:
            finding = f"Found no clearly different kinds of writing in “{profile}”."
            if into is not None:
                raise InputError(f"{finding} Nothing was changed.")
            emit(printable(finding) + "\n")
            return
        for kind in kinds:
            lines = [f"{len(kind.members):,} samples like these:", *kind.examples]
            emit(printable("\n    ".join(lines)) + "\n")
        if into is None:
            say("To move the second kind into a profile of its own, add --into NAME.")
            return
        moving = [selection.ids[place] for place in kinds[1].members]
        library.store.split_profile(profile, moving, into)
        say(f"Moved {len(moving):,} samples to “{into}”.")


def _read_sides(names: list[str], profiles: int) -> list[list[str]]:
    """The first `profiles` of the names are known to be profiles."""
    from ownhand.library import store_exists

    stored = [
        place
        for place, name in enumerate(names)
        if place < profiles or not (name == "-" or os.path.lexists(name))
    ]
    texts = {place: _read_path(name) for place, name in enumerate(names) if place not in stored}
    if stored and not store_exists():
        raise InputError(f"There is no file, folder or profile “{names[stored[0]]}”.")
    if stored:
        with opened_library() as library:
            for place in stored:
                try:
                    texts[place] = list(library.store.selection(names[place]).texts)
                except InputError as error:
                    no_file = "" if place < profiles else f"There is no file “{names[place]}”. "
                    raise InputError(f"{no_file}{error}") from error
    return [texts[place] for place in range(len(names))]


def _read_path(name: str) -> list[str]:
    from ownhand.importers.reading import read_paths

    if name == "-":
        return [read_input(None)]
    with showing_progress("Reading") as checkpoint:
        harvest = read_paths([Path(name)], checkpoint)
    for problem in harvest.problems:
        say(problem)
    if harvest.needs_speaker:
        raise InputError(
            f"Several people wrote “{name}”. Add one person's part to a profile, and compare that."
        )
    return [item.text for item in harvest.kept]


def _lines(comparison: "Comparison", titles: list[str]) -> list[str]:
    lines = [str(comparison)]
    for title, traits in zip(titles, (comparison.first, comparison.second), strict=True):
        lines += ["", f"{title}: {traits}"]
        for sign in traits.signs:
            lines += [f"  {sign}", f"      {sign.example}"]
    return lines
