"""The way in: files, folders and zips to a Harvest."""

import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ownhand.errors import InputError
from ownhand.importers import containers, exports, recognizing
from ownhand.importers.file import File, NotWriting, Refusal
from ownhand.importers.formats import html, rtf, x
from ownhand.importers.harvest import Account, Dropped, Findings, Harvest, Item, Note, Reason, sift
from ownhand.importers.plain import as_sample
from ownhand.importers.screening import screened, speaker_names
from ownhand.progress import Checkpoint, each, part, unwatched
from ownhand.text.language import require_english

_BYTES_TO_OPEN = 2000
"""What opening a file costs, for the share of the work that it stands for."""
_NOT_ENGLISH = "does not look like English, the only language Ownhand knows"
Piece = TypeVar("Piece", Item, Dropped)


def read_paths(paths: Sequence[Path], checkpoint: Checkpoint = unwatched) -> Harvest:
    """A file that cannot be used becomes one of the `problems`, and the others are still read."""
    reader = _Reader()
    checkpoint(0.0)
    for path, share in each(paths, checkpoint):
        reader.read_path(path, share)
    return sift(reader.findings())


def read_pasted(text: str) -> Harvest:
    """One sample, exactly as given. Text that is empty or not English is an error."""
    if not (text := as_sample(text)):
        raise InputError("The text is empty.")
    require_english(text)
    return sift(Findings((Item(text, "pasted"),)))


def read_document(path: Path) -> tuple[str, list[str]]:
    """The whole text of one document, quotations and code too, and any doubts about it."""
    file = replace(containers.named_file(path), is_draft=True)
    try:
        with _refusing(), ExitStack() as stack:
            reading = None
            if containers.is_zip(file):
                parts = stack.enter_context(containers.zip_files(file))
                reading = recognizing.read_package(file, parts)
            elif rtf.recognizes(file) or html.recognizes(file):
                reading = rtf.read(file) if rtf.recognizes(file) else html.read(file)
            if reading is None:
                raise Refusal("it is not docx, odt, RTF or HTML, or it is protected by a password")
            found = list(reading)
    except Refusal as refusal:
        raise InputError(f"Cannot read {file.place}: {refusal}.") from None
    text = "".join(piece.text for piece in found if isinstance(piece, Item))
    return text.strip("\n"), [piece.text for piece in found if isinstance(piece, Note)]


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise Refusal("it is cut short or damaged") from None
    except OSError as error:
        raise Refusal(error.strerror or "it is damaged") from None
    except MemoryError:
        raise Refusal("it does not fit in this computer's memory") from None


class _Reader:
    def __init__(self) -> None:
        self._items: list[Item] = []
        self._dropped: list[Dropped] = []
        self._problems: list[str] = []
        self._notes: list[str] = []
        self._accounts: list[Account] = []

    def findings(self) -> Findings:
        copies = x.shortened(self._items)
        items = [item for item in self._items if item not in copies] if copies else self._items
        dropped = self._dropped + [Dropped(c.text, c.source, Reason.DUPLICATE) for c in copies]
        pieces: list[Item | Dropped] = [*items, *dropped]
        names = speaker_names([piece.speaker for piece in pieces if piece.speaker], self._accounts)

        def renamed(piece: Piece) -> Piece:
            name = piece.speaker and names[piece.speaker]
            return piece if name == piece.speaker else replace(piece, speaker=name)

        return Findings(
            tuple(renamed(item) for item in items),
            tuple(renamed(piece) for piece in dropped),
            tuple(self._problems),
            tuple(self._notes),
        )

    def read_path(self, path: Path, checkpoint: Checkpoint = unwatched) -> None:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where this says no)
            self._read(containers.named_file(path), checkpoint)
            return
        files = []
        try:
            for file in containers.folder_files(path):
                files.append(file)
                checkpoint(0.0)
            self._read_all(files, is_named=True, checkpoint=checkpoint)
        except Refusal as refusal:
            self._problems.append(f"Cannot read the folder {path}: {refusal}.")

    def _read_all(self, files: list[File], *, is_named: bool, checkpoint: Checkpoint) -> None:
        before = len(self._items), len(self._problems)
        clutter, firsts = exports.clutter(files), set(filter(exports.is_chat, files))
        costs = {file: _BYTES_TO_OPEN + file.size * (file not in clutter) for file in files}
        total, done = sum(costs.values()), 0
        attached: set[str] = set()
        # A chat names the files that were sent in it, which may be anyone's.
        for file in sorted(files, key=lambda file: file not in firsts):
            start, done, seen = done, done + costs[file], len(self._dropped)
            if file in clutter or file.name in attached:
                self._skip(file, Reason.NOT_WRITING if file in clutter else Reason.ATTACHMENT)
            else:
                self._read(file, part(checkpoint, start / total, done / total))
            if file in firsts:
                attached |= exports.attachments(file, self._dropped[seen:])
        if is_named and before == (len(self._items), len(self._problems)):
            raise Refusal("it holds no writing in English, in a format that Ownhand reads")

    def _read(self, file: File, checkpoint: Checkpoint) -> None:
        checkpoint(0.0)
        with self._reporting(file):
            if not containers.is_zip(file):
                self._collect(file, recognizing.read_file(file), checkpoint)
                return
            with containers.zip_files(file) as parts:
                if reading := recognizing.read_package(file, parts):
                    self._collect(file, reading, checkpoint)
                else:
                    self._read_all(
                        list(parts.values()), is_named=file.is_named, checkpoint=checkpoint
                    )

    def _collect(self, file: File, reading: recognizing.Reading, checkpoint: Checkpoint) -> None:
        """A file that fails halfway gives nothing."""
        items, dropped, notes = [], [], []
        for found in reading:
            if isinstance(found, Note):
                notes.append(f"In {file.place}, {found.text}.")
            elif isinstance(found, Account):
                self._accounts.append(found)
            elif found is not None:
                piece = screened(found)
                items.append(piece) if isinstance(piece, Item) else dropped.append(piece)
            checkpoint(file.done)
        if file.is_named and not items:
            if any(piece.reason is Reason.LANGUAGE for piece in dropped):
                self._problems.append(f"{file.place} {_NOT_ENGLISH}.")
            elif len(dropped) == 1 and not dropped[0].text:
                raise Refusal("it is empty")
            else:
                notes.append(f"{file.place} holds no writing of your own.")
        self._items += items
        self._dropped += dropped
        self._notes += notes

    @contextmanager
    def _reporting(self, file: File) -> Iterator[None]:
        try:
            with _refusing():
                yield
        except Refusal as refusal:
            if isinstance(refusal, NotWriting) and not file.is_named:
                self._skip(file, Reason.NOT_WRITING)
            else:
                self._problems.append(f"Cannot read {file.place}: {refusal}.")
        finally:
            file.forget()

    def _skip(self, file: File, reason: Reason) -> None:
        self._dropped.append(Dropped(file.name, file.name, reason))
