"""Standard input, output and error. Results go to the output, and everything else to the error."""

import getpass
import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import regex
import typer

from ownhand.errors import InputError, PassphraseNeededError, StoreLockedError
from ownhand.progress import Checkpoint
from ownhand.text.decoding import MOST_BYTES, decode, read_text

if TYPE_CHECKING:
    from ownhand.library import Library

File = Annotated[
    Path | None, typer.Argument(readable=False, help="A text file; standard input if left out.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProfileName = Annotated[str, typer.Argument(help="The profile's name.")]
DeviceName = Annotated[str, typer.Option("--device", help="auto, cpu, cuda, cuda:N or mps.")]

_CONTROL = regex.compile(r"[^\P{Cc}\n\t]")
_LOGGED_STEP = 0.1


def read_input(path: Path | None) -> str:
    if path is not None and str(path) != "-":
        return read_text(path)
    if sys.stdin.isatty():
        say("Type or paste the text, then press Ctrl+D (on Windows, Ctrl+Z and Enter).")
    return decode(sys.stdin.buffer.read(MOST_BYTES + 1), "the standard input")


def emit(text: str) -> None:
    """Exactly `text`, as UTF-8, whatever the locale and the platform's line ends."""
    ending = "\n" if sys.stdout.isatty() and not text.endswith("\n") else ""
    sys.stdout.buffer.write((text + ending).encode("utf-8", "replace"))
    sys.stdout.buffer.flush()


def emit_json(value: object) -> None:
    emit(json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def printable(text: str) -> str:
    """A file's name or a sample must not be able to drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def showing_progress(label: str, *, is_long: bool = False) -> Iterator[Checkpoint]:
    """A counter on a terminal. Elsewhere a line for each tenth of a long job, and else nothing."""
    shown = 0.0

    def show(done: float) -> None:
        nonlocal shown
        if sys.stderr.isatty() and done >= shown + 0.01:
            print(f"\r{label} {done:.0%}", end="", file=sys.stderr, flush=True)
            shown = done
        elif is_long and done >= shown + _LOGGED_STEP:
            say(f"{label} {done:.0%}")
            shown = done

    try:
        yield show
        show(1.0)
    finally:
        if shown and sys.stderr.isatty():
            print(f"\r{' ' * (len(label) + 5)}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def opened_library(*, create: bool = False) -> Iterator["Library"]:
    from ownhand.library import Library, store_exists

    if not create and not store_exists():
        raise InputError("There is no profile yet. Make one with `ownhand profile add NAME PATH`.")
    try:
        library = Library()
    except StoreLockedError as error:
        if not sys.stdin.isatty():
            raise StoreLockedError(f"{error} A passphrase goes in OWNHAND_PASSPHRASE.") from error
        say(str(error))
        library = Library(ask_passphrase(is_new=isinstance(error, PassphraseNeededError)))
    with closing(library):
        yield library


def ask_passphrase(*, is_new: bool) -> str:
    passphrase = getpass.getpass("New passphrase: " if is_new else "Passphrase: ")
    if is_new and passphrase != getpass.getpass("Once more: "):
        raise InputError("The two passphrases differ. Nothing was changed.")
    return passphrase
