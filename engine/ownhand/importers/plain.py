"""Plain text and Markdown: each file is one sample."""

import os
from collections.abc import Iterator
from pathlib import Path

import regex

from ownhand.errors import InputError
from ownhand.text.decoding import read_text

SUFFIXES = (".txt", ".md", ".markdown", ".text")
# Text, but mostly markup and other people's words, which would be learned as the writer's style.
_STRUCTURED = (".csv", ".tsv", ".json", ".jsonl", ".js", ".html", ".htm", ".xml", ".eml", ".mbox")


def text_files(path: Path) -> list[Path]:
    """`path` itself, or the text files anywhere under it."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where this says no)
        return [path]
    found = sorted(_walk(path))
    if not found:
        raise InputError(f"The folder {path} has no .txt or .md files.")
    return found


def read_sample(path: Path) -> str:
    if path.suffix.lower() in _STRUCTURED:
        raise InputError(f"Cannot import {path}: only plain text and Markdown can be read.")
    return as_sample(read_text(path))


def as_sample(text: str) -> str:
    """Line ends and outer blank space come from the editor; everything else is the writer's."""
    return regex.sub(r"\r+\n|\r", "\n", text).removesuffix("\x1a").strip()


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield Path(parent, name)
