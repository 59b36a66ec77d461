"""PDF with a text layer. A PDF keeps lines and not paragraphs, so those are inferred."""

import io
import logging
import unicodedata
from collections import Counter
from collections.abc import Iterator

import regex

from ownhand.importers.file import File, Refusal, require_size
from ownhand.importers.harvest import Dropped, Found, Item, Reason
from ownhand.importers.limits import MOST_PAGES, MOST_SAMPLE_CHARACTERS
from ownhand.text.lexicon import DICTIONARY, Entry, entry, is_common_pair

_PAGE_NUMBER = regex.compile(r"[-– ]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-– ]*", regex.I)
_LIGATURE = regex.compile(r"[\ufb00-\ufb06]")
_BROKEN_WORD = regex.compile(r"\b(\w++)[-\u2010\xad]\n(?=(\w++)(-?))")
_COMPOUND = regex.compile(r"\w++(?:-\w++)*+")
_COMMON = 20
"""A word that this many of the lexicon's authors write closed up is taken to be written so."""
_SENTENCE_END = regex.compile(r"[.!?:][\"”’)]?$")
_WORD = regex.compile(r"\p{L}+")
_FULL_LINE = 0.75
_SHORTEST_FULL_LINE = 30

# Its warnings can quote the document.
logging.getLogger("pypdf").addHandler(logging.NullHandler())
logging.getLogger("pypdf").propagate = False


def recognizes(file: File) -> bool:
    return file.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"%PDF-")


def read(file: File) -> Iterator[Found | None]:
    pages: list[list[str]] = []
    size = 0
    for text in _pages(file):
        size += len(text)
        require_size(size, MOST_SAMPLE_CHARACTERS, "its text")
        text = _LIGATURE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
        pages.append([line.strip() for line in text.strip().splitlines()])
        yield None
    edges = Counter(shape for page in pages for shape in {_shape(line) for line in _edges(page)})
    lines = []
    for page in pages:
        for line in page:
            is_running = edges[_shape(line)] >= max(2, 0.6 * len(pages)) and line in _edges(page)
            if line and (is_running or (line in _edges(page) and _PAGE_NUMBER.fullmatch(line))):
                yield Dropped(line, file.name, Reason.LAYOUT)
            else:
                lines.append(line)
    if not any(map(_WORD.search, lines)):
        raise Refusal("it has no text layer, and is probably a scan. Run it through OCR first")
    yield Item(_paragraphs(lines), file.name)


def _pages(file: File) -> Iterator[str]:
    from pypdf import PdfReader

    data = file.data()
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise Refusal("it is cut short")
    try:
        reader = PdfReader(io.BytesIO(data))
        # A PDF that only forbids printing or editing opens with an empty password.
        if reader.is_encrypted and not reader.decrypt(""):
            raise Refusal("it is protected by a password. Save a copy without one")
        if len(reader.pages) > MOST_PAGES:
            raise Refusal(f"it has more than {MOST_PAGES:,} pages")
        for page in file.each(reader.pages):
            yield page.extract_text()
    except Refusal:
        raise
    except Exception as error:  # pypdf fails on a damaged file with errors of every type
        is_huge = type(error).__name__ == "LimitReachedError"
        raise Refusal("it expands too far" if is_huge else "it is damaged") from None


def _edges(page: list[str]) -> list[str]:
    """Where headers and footers come. Many programs draw both before, or after, the body."""
    return page[:2] + page[-2:] if len(page) > 4 else page[:1] + page[-1:] if len(page) > 1 else []


def _shape(line: str) -> str:
    return regex.sub(r"^\d+\b|\b\d+(?: of \d+)?$", "0", line)


def _paragraphs(lines: list[str]) -> str:
    """A line runs on if the next word would not have fitted on it."""
    lengths = sorted(map(len, lines))
    width = max(lengths[int(0.9 * len(lengths))], _SHORTEST_FULL_LINE)
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        reach = len(line) + len(following.partition(" ")[0])
        if _SENTENCE_END.search(line):
            runs_on = reach >= 0.95 * width
        else:
            runs_on = reach >= _FULL_LINE * width or following[:1].islower()
        is_spaced = line and following and runs_on and not regex.search(r"\w[-\u2010\xad]$", line)
        pieces.append(line + (" " if is_spaced else "\n"))
    text = "".join(pieces)
    written = set(_COMPOUND.findall(text.lower()))
    return _BROKEN_WORD.sub(lambda broken: broken[1] + _joint(broken, written), text)


def _joint(broken: regex.Match[str], written: set[str]) -> str:
    """What the writer typed where a line ends in a hyphen. `written` has the text's own words."""
    before, after, next_hyphen = broken.groups()
    first, second = before.lower(), after.lower()
    closed = entry(first + second)
    if f"{first}-{second}" in written or not (before + after).isalpha():
        return "-"
    if after[0].isupper() and not (before + after).isupper():
        return "" if first + second in written else "-"
    if first + second in written or closed.authors >= _COMMON:
        return ""
    if second in ("and", "or") and not next_hyphen and not closed.marks:
        return "- "
    are_words = entry(first) != Entry() and entry(second).has(DICTIONARY)
    return "-" if are_words and (not closed.marks or is_common_pair(first, second)) else ""
