"""Profiles: joins the importers, the store and the Engine, and caches each Style."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.importers.plain import as_sample, read_sample, text_files
from ownhand.jobs import Job
from ownhand.paths import data_folder
from ownhand.store.database import FILE_NAME
from ownhand.store.records import profile_name
from ownhand.store.store import Store
from ownhand.text.language import require_english

if TYPE_CHECKING:
    from ownhand.style.style import Style
    from ownhand.tasks import Tasks


@dataclass(frozen=True)
class Added:
    new: int
    duplicates: int
    problems: tuple[str, ...] = ()
    """One message for each file that was left out."""

    def __str__(self) -> str:
        known = f" Skipped {self.duplicates} already there." if self.duplicates else ""
        return f"Added {counted(self.new, 'sample')}.{known}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def store_exists() -> bool:
    return os.path.lexists(data_folder() / FILE_NAME)


class Library:
    def __init__(self, passphrase: str | None = None) -> None:
        self.store = Store(data_folder(), passphrase or os.environ.get("OWNHAND_PASSPHRASE"))
        self._styles: dict[str, tuple[list[int], Style]] = {}

    def close(self) -> None:
        self.store.close()

    def add_files(self, profile: str, paths: Sequence[Path]) -> Job[Added]:
        """A file that cannot be used is reported, and the others still go in, all at once."""
        files: list[Path] = []
        samples, problems = [], []
        for path in paths:
            try:
                files += text_files(path)
            except InputError as error:
                problems.append(str(error))
        for done, file in enumerate(files):
            yield done / len(files)
            try:
                samples.append((_checked(read_sample(file), str(file)), file.name))
            except InputError as error:
                problems.append(str(error))
        new = self.store.add_samples(profile, samples) if samples else 0
        return Added(new, len(samples) - new, tuple(problems))

    def add_text(self, profile: str, text: str) -> Added:
        new = self.store.add_samples(profile, [(_checked(as_sample(text), "The text"), "pasted")])
        return Added(new, 1 - new)

    def remove_profile(self, name: str) -> None:
        self.store.remove_profile(name)
        self._styles.pop(profile_name(name), None)

    def style(self, profile: str, tasks: "Tasks") -> "Job[Style]":
        """Learned again only when the samples have changed, here or in another process."""
        name = profile_name(profile)
        samples = self.store.samples(name)
        ids = [sample.id for sample in samples]
        if name not in self._styles or self._styles[name][0] != ids:
            self._styles[name] = ids, (yield from tasks.style([sample.text for sample in samples]))
        return self._styles[name][1]


def _checked(text: str, subject: str) -> str:
    if not text:
        raise InputError(f"{subject} is empty.")
    require_english(text, subject)
    return text
