"""Standard input, output and error. Results go to the output, and everything else to the error."""

import errno
import getpass
import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import regex
import typer

from ownhand.errors import InputError, OwnhandError, PassphraseNeededError, StoreLockedError
from ownhand.progress import TITLES, Checkpoint, stage_of
from ownhand.store.records import KEY_UPGRADED
from ownhand.text.decoding import MOST_BYTES, decode, read_text
from ownhand.text.surrogates import without_surrogates

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.library import Library
    from ownhand.models.server import Server

File = Annotated[
    Path | None, typer.Argument(readable=False, help="A text file; standard input if left out.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProfileName = Annotated[str, typer.Argument(help="The profile's name.")]
ProfileOption = Annotated[str | None, typer.Option("--profile", help="Whose samples to use.")]
DeviceName = Annotated[str, typer.Option("--device", help="auto, cpu, cuda, cuda:N or mps.")]

_CONTROL = regex.compile(r"[^\P{Cc}\n\t]")
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)
_LOGGED_STEP = 0.1


def read_input(path: Path | None) -> str:
    if path is not None and str(path) != "-":
        return read_text(path)
    if sys.stdin is None:
        raise InputError("There is no text: name a file, or open the standard input.")
    if sys.stdin.isatty():
        say("Type or paste the text, then press Ctrl+D (on Windows, Ctrl+Z and Enter).")
    return decode(sys.stdin.buffer.read(MOST_BYTES + 1), "the standard input")


def text_of(file: Path | None) -> str:
    text = read_input(file)
    if not text.strip():
        raise InputError("The text is empty.")
    return text


def emit(text: str) -> None:
    """Exactly `text`, as UTF-8, whatever the locale and the line ends; to a terminal, printable."""
    if sys.stdout is None:
        raise OwnhandError("Cannot write the result: the standard output is closed.")
    if sys.stdout.isatty():
        text = printable(text.replace("\r\n", "\n")).removesuffix("\n") + "\n"
    with writing_output():
        sys.stdout.buffer.write(without_surrogates(text).encode())
        sys.stdout.buffer.flush()


def emit_json(value: object) -> None:
    # JSON has to escape only the first 32 control characters, and a terminal obeys others too.
    text = json.dumps(value, ensure_ascii=False, indent=2)
    emit(_CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text) + "\n")


@contextmanager
def writing_output() -> Iterator[None]:
    """Names a full disk. A reader that has left, as `head` does, is no error."""
    try:
        yield
    except OSError as error:
        if error.errno not in _UNWRITABLE:
            raise
        # Python would try the rest of the buffer again at its exit, and report that too.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OwnhandError(f"Cannot write the result: {error.strerror}.") from error


def printable(text: str) -> str:
    """A file's name or a sample must not be able to drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def showing_progress(label: str, *, is_long: bool = False) -> Iterator[Checkpoint]:
    """A counter on a terminal. Elsewhere a line for each tenth of a long job, and else nothing."""
    label, shown = printable(label), 0.0
    width = max(map(len, [label, *TITLES.values()])) + len("\r 100%")

    def show(done: float) -> None:
        nonlocal shown
        if sys.stderr.isatty() and done >= shown + 0.01:
            print(
                f"\r{stage_of(done) or label} {done:.0%}".ljust(width),
                end="",
                file=sys.stderr,
                flush=True,
            )
            shown = done
        elif is_long and done >= shown + _LOGGED_STEP:
            say(f"{label} {done:.0%}")
            shown = done

    try:
        yield show
        show(1.0)
    finally:
        if shown and sys.stderr.isatty():
            print("\r".ljust(width) + "\r", end="", file=sys.stderr, flush=True)


def new_engine(device: str, server: "Server | None" = None) -> "Engine":
    """Its notices, such as a fall back to the CPU, go to the standard error."""
    from ownhand.engine import Engine

    return Engine(device, say, server=server)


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
        library = Library(typed := ask_passphrase(is_new=isinstance(error, PassphraseNeededError)))
        if sys.stderr.isatty() and library.store.upgrade_key(typed):
            say(f"{KEY_UPGRADED} Keep it away from this computer:\n{library.store.recovery_key()}")
    with closing(library):
        yield library


def ask_passphrase(*, is_new: bool) -> str:
    passphrase = getpass.getpass("New passphrase: " if is_new else "Passphrase: ")
    if is_new and passphrase != getpass.getpass("Once more: "):
        raise InputError("The two passphrases differ. Nothing was changed.")
    return passphrase
