"""`ownhand profile export` and `import`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ownhand.cli.console import ProfileName, ask_passphrase, opened_library, say
from ownhand.errors import ExportLockedError, InputError

_VARIABLE = "OWNHAND_EXPORT_PASSPHRASE"


def export_profile(
    name: ProfileName,
    path: Annotated[Path, typer.Argument(readable=False, help="The file to write.")],
    plain: Annotated[bool, typer.Option("--plain", help="Do not encrypt it.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
) -> None:
    """Write a profile to a file, under a passphrase that is asked for or in the environment.

    That is OWNHAND_EXPORT_PASSPHRASE, or else OWNHAND_PASSPHRASE.
    """
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} is already there. Add --force to overwrite it.")
    with opened_library() as library:
        library.store.revision(name)
        passphrase = None if plain else _given() or _asked(is_new=True)
        library.export_profile(name, path, passphrase)
    say(f"Wrote {path}, {'which anyone can read' if plain else 'encrypted'}.")


def import_profile(
    path: Annotated[Path, typer.Argument(readable=False, help="A file from `profile export`.")],
    name: Annotated[str | None, typer.Option(help="Instead of the name in the file.")] = None,
) -> None:
    """Make a new profile from an exported one."""
    from ownhand.store.exports import read_export

    try:
        exported_name, samples = read_export(path, _given())
    except ExportLockedError:
        if _given() and not sys.stdin.isatty():
            raise
        exported_name, samples = read_export(path, _asked(is_new=False))
    with opened_library(create=True) as library:
        say(str(library.restore_profile(exported_name if name is None else name, samples)))


def _given() -> str | None:
    return os.environ.get(_VARIABLE) or os.environ.get("OWNHAND_PASSPHRASE")


def _asked(*, is_new: bool) -> str:
    if not sys.stdin.isatty():
        raise InputError(f"The file needs a passphrase. Put it in {_VARIABLE}.")
    say("The file has a passphrase of its own.")
    return ask_passphrase(is_new=is_new)
