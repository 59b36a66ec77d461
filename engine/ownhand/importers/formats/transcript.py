"""Any other chat log whose lines are `Name: text` or `<name> text`, with or without a time."""

from collections.abc import Iterator

import regex

from ownhand.importers.cleaning import typed
from ownhand.importers.file import File
from ownhand.importers.harvest import Dropped, Found, Reason

_TIME = r"(?:[\[(]?(?:[\d/.-]{6,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[APap][Mm])?[\])]? +)"
_NAME = r"\p{L}[\w.'-]{0,29}(?: \p{Lu}[\w.'-]{0,29}){0,2}"
_LINE = regex.compile(
    rf"^{_TIME}?(?|<[@+ ]?([^\s<>/]{{1,30}})>|({_NAME}):) |^{_TIME}(?=[-*=])",
    regex.MULTILINE,
)
_FEWEST_TURNS = 4


def recognizes(file: File) -> bool:
    """Most lines are turns, and the same few names keep coming back."""
    names = [name.casefold() for name in _LINE.findall(file.start) if name]
    lines = sum(bool(line.strip()) for line in file.start.split("\n"))
    return len(names) >= max(_FEWEST_TURNS, 0.6 * lines) and 1 < len(set(names)) <= len(names) / 2


def read(file: File) -> Iterator[Found]:
    title, *parts = _LINE.split(file.text())
    if title.strip():
        yield Dropped(title.strip(), file.name, Reason.LAYOUT)
    for name, text in file.each(list(zip(parts[::2], parts[1::2], strict=True))):
        if name:
            yield from typed(text).found(file.name, speaker=name)
        else:
            yield Dropped(text.strip(), file.name, Reason.AUTOMATIC)
