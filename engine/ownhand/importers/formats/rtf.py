"""Rich Text Format."""

from collections.abc import Callable, Iterator
from itertools import accumulate

import regex
from striprtf.striprtf import rtf_to_text

from ownhand.importers.file import File, Refusal, require_size, too_deep
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.limits import MOST_NESTING, MOST_SAMPLE_CHARACTERS
from ownhand.importers.passage import Passage
from ownhand.text.decoding import try_decoding, with_newlines

_BRACE = regex.compile(r"\\[\\{}](*SKIP)(*FAIL)|[{}]")
_BINARY = regex.compile(rb"\\bin(\d{1,10}) ?")
_PICTURE = regex.compile(r"(?:[0-9a-fA-F]{64,}+\n?)++")
_DELETED = regex.compile(
    r"\\deleted1?(?![a-z\d]) ?(?P<inside>(?:\\(?!deleted0|plain).|[^\\{}]|(?&group))*+)"
    r"(?(DEFINE)(?P<group>\{(?:\\.|[^\\{}]|(?&group))*+\}))",
    regex.DOTALL,
)
# striprtf would add each link's address to the text, and a bar after each cell.
_LINK = regex.compile(r"\bHYPERLINK(?=\s+(?:\\\\l )?\")")
_CELL = regex.compile(r"\\(?:nest)?cell(?![a-z])")
_to_text: Callable[..., str] = rtf_to_text


def recognizes(file: File) -> bool:
    return file.start.lstrip().startswith("{\\rtf")


def read(file: File) -> Iterator[Found]:
    data = _without_binary(file.data())
    decoded = try_decoding(data)
    source = _PICTURE.sub("", with_newlines(decoded[0] if decoded else data.decode("latin-1")))
    require_size(len(source), MOST_SAMPLE_CHARACTERS, "its text")
    depths = list(accumulate(1 if brace == "{" else -1 for brace in _BRACE.findall(source)))
    if max(depths, default=0) > MOST_NESTING:
        raise too_deep()
    if 0 not in depths:
        raise Refusal("it is cut short")
    for deleted in _DELETED.finditer(source):
        yield Dropped(_text(f"{{{deleted['inside']}}}").strip(), file.name, Reason.DELETED)
    source = _CELL.sub(r"\\par", _LINK.sub("", _DELETED.sub("{}", source)))
    yield from Passage(_text(source)).found(file.name)


def _text(source: str) -> str:
    try:
        text = _to_text(source, errors="replace")
    except (ValueError, TypeError, LookupError, OverflowError):
        raise Refusal("it is damaged") from None
    # An emoji is written as its two UTF-16 halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\xad", "")


def _without_binary(data: bytes) -> bytes:
    pieces, position = [], 0
    while match := _BINARY.search(data, position):
        pieces.append(data[position : match.start()])
        position = min(match.end() + int(match[1]), len(data))
    return b"".join([*pieces, data[position:]])
