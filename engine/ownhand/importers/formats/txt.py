"""Plain text: the file is one sample."""

from collections.abc import Iterator

import regex

from ownhand.importers.cleaning import typed
from ownhand.importers.file import File, require_size
from ownhand.importers.harvest import Found, Reason
from ownhand.importers.limits import MOST_SAMPLE_CHARACTERS

_SIGNATURE = regex.compile(r"\n-- (?:\n.*){1,10}\s*\Z")


def read(file: File) -> Iterator[Found]:
    require_size(file.size, MOST_SAMPLE_CHARACTERS, "it would be one sample, and")
    cleaned = typed(file.text(), is_chat=False)
    cleaned.cut(_SIGNATURE, Reason.SIGNATURE)
    return cleaned.found(file.name)
