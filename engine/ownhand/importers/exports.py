"""An export also holds manuals, settings, likes and what other people sent. This finds them."""

from collections.abc import Sequence
from functools import cache

import regex

from ownhand.importers.file import File
from ownhand.importers.harvest import Dropped, Reason
from ownhand.importers.phrases import phrase
from ownhand_resources import table

_CHAT = regex.compile(r"(?:/_chat|whatsapp[^/]*)\.txt$", regex.IGNORECASE)
_ATTACHED = regex.compile(r"(?|<[^:<>]+: (.+)>|^\u200e?(.+) \([^()]+\)$)")


def clutter(files: Sequence[File]) -> set[File]:
    found = {file for file in files if phrase("export_file").search(file.name)}
    for marker, others in _layouts():
        roots = {file.name[: m.start()] for file in files if (m := marker.search(file.name))}
        for file in files if roots else ():
            cuts = (at for at, character in enumerate(file.name) if character == "/")
            if any(file.name[:at] in roots and others.fullmatch(file.name, at + 1) for at in cuts):
                found.add(file)
    return found


def is_chat(file: File) -> bool:
    return bool(_CHAT.search(file.name))


def attachments(chat: File, dropped: Sequence[Dropped]) -> set[str]:
    """The names of the files beside `chat` that were sent in it."""
    folder = chat.name.rpartition("/")[0]
    notices = (piece.text for piece in dropped if piece.reason is Reason.ATTACHMENT)
    return {f"{folder}/{m[1]}" for notice in notices if (m := _ATTACHED.search(notice))}


@cache
def _layouts() -> list[tuple[regex.Pattern[str], regex.Pattern[str]]]:
    flags = regex.IGNORECASE | regex.VERBOSE
    return [
        (regex.compile(f"/(?:{layout['marker']})$", flags), regex.compile(layout["others"], flags))
        for layout in table("importing")["exports"].values()
    ]
