"""The way in: files, folders and zips to a Harvest."""

from collections.abc import Sequence
from pathlib import Path

from ownhand.errors import InputError
from ownhand.importers.harvest import Findings, Harvest, Item, sift
from ownhand.importers.plain import as_sample, read_sample, text_files
from ownhand.jobs import Job
from ownhand.text.language import require_english


def read_paths(paths: Sequence[Path]) -> Job[Harvest]:
    """A file that cannot be used becomes one of the `problems`, and the others are still read."""
    files: list[Path] = []
    items, problems = [], []
    for path in paths:
        try:
            files += text_files(path)
        except InputError as error:
            problems.append(str(error))
    for done, file in enumerate(files):
        yield done / len(files)
        try:
            items.append(Item(_checked(read_sample(file), str(file)), file.name))
        except InputError as error:
            problems.append(str(error))
    return sift(Findings(tuple(items), problems=tuple(problems)))


def read_pasted(text: str) -> Harvest:
    """One sample, exactly as given. Text that is empty or not English is an error."""
    return sift(Findings((Item(_checked(as_sample(text), "The text"), "pasted"),)))


def _checked(text: str, subject: str) -> str:
    if not text:
        raise InputError(f"{subject} is empty.")
    require_english(text, subject)
    return text
