"""`ownhand profile ...`"""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    emit,
    emit_json,
    opened_library,
    printable,
    read_input,
    say,
    with_progress,
)

app = typer.Typer(help="Keep samples of your writing.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The profile's name.")]


@app.command()
def add(
    name: Name,
    paths: Annotated[
        list[Path],
        typer.Argument(readable=False, help="Text or Markdown files, folders of them, or -."),
    ],
) -> None:
    """Add samples, one for each file, making the profile if need be."""
    with opened_library(create=True) as library:
        if paths == [Path("-")]:
            added = library.add_text(name, read_input(None))
        else:
            added = with_progress("Reading", library.add_files(name, paths))
    for problem in added.problems:
        say(f"ownhand: {problem}")
    say(str(added))
    if added.problems:
        raise typer.Exit(1)


@app.command("list")
def list_profiles(as_json: AsJson = False) -> None:
    """List the profiles, each with its number of samples."""
    from ownhand.library import store_exists

    profiles = []
    if store_exists():
        with opened_library() as library:
            profiles = library.store.profiles()
    if as_json:
        emit_json([asdict(profile) for profile in profiles])
    elif profiles:
        emit("".join(f"{profile.name}\t{profile.samples}\n" for profile in profiles))
    else:
        say("There is no profile yet.")


@app.command()
def samples(name: Name, as_json: AsJson = False) -> None:
    """List a profile's samples. JSON has their whole text."""
    with opened_library() as library:
        found = library.store.samples(name)
    if as_json:
        emit_json([asdict(sample) for sample in found])
    else:
        lines = (f"{s.id}\t{textwrap.shorten(s.text[:200], 70, placeholder='…')}\n" for s in found)
        emit(printable("".join(lines)))


@app.command()
def remove(
    name: Name,
    sample: Annotated[
        list[int] | None, typer.Option(help="Remove only the sample with this id. Repeatable.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove a profile with its samples, or some samples. This cannot be undone."""
    with opened_library() as library:
        if sample:
            library.store.remove_samples(name, sample)
            return
        count = len(library.store.samples(name))
        if not yes:
            typer.confirm(f"Remove the profile and its samples ({count})?", abort=True, err=True)
        library.remove_profile(name)
