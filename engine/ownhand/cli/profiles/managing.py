"""The commands that act on whole profiles."""

from dataclasses import asdict
from typing import Annotated

import typer

from ownhand import posting
from ownhand.cli.console import AsJson, ProfileName, emit, emit_json, opened_library, say

NewName = Annotated[str, typer.Argument(help="A name that no profile has.")]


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


def rename(name: ProfileName, new_name: NewName) -> None:
    """Give a profile another name."""
    with opened_library() as library:
        library.store.rename_profile(name, new_name)


def duplicate(name: ProfileName, new_name: NewName) -> None:
    """Copy a profile's samples into a new profile."""
    with opened_library() as library:
        library.store.duplicate_profile(name, new_name)


def merge(
    name: ProfileName, into: Annotated[str, typer.Argument(help="The profile that remains.")]
) -> None:
    """Move a profile's samples into another, and remove it."""
    from ownhand.library import counted

    with opened_library() as library:
        say(f"Moved {counted(posting.merge_profiles(library, name, into), 'sample')}.")


def remove(
    name: ProfileName,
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
