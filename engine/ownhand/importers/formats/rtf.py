"""Rich Text Format. striprtf gives the characters, but knows nothing of styles and changes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import regex
from striprtf.striprtf import rtf_to_text

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.documents import add_notes, reviewer_notes, reviewers, style_reason
from ownhand.importers.file import File, Refusal, require_size, text_of, too_deep
from ownhand.importers.harvest import Found, Reason
from ownhand.importers.limits import MOST_NESTING, MOST_SAMPLE_CHARACTERS
from ownhand.text.edits import Span

_BINARY = regex.compile(rb"\\bin(\d{1,10}) ?")
_PICTURE = regex.compile(r"(?:[0-9a-fA-F]{64,}+\n?)++")
_CODE_PAGE = regex.compile(r"\\ansicpg(\d{3,5})")
_TOKEN = regex.compile(
    r"""(?P<brace>[{}]) | \\[\\{}](*SKIP)(*FAIL)
    | (?:\\\*)?\\(?P<word>footnote)(?![a-z])[ ]?
    | \\(?P<word>s|cs|pard|plain|deleted|revised|revauth|revauthdel)(?P<number>\d{0,9})(?![a-z])[ ]?
    """,
    regex.VERBOSE,
)
_GROUP = regex.compile(r"\{(?:\\.|[^\\{}]|(?R))*+\}", regex.DOTALL)
_STYLE = regex.compile(r"\\(c?s\d{1,9})")
# striprtf would add each link's address to the text, and a bar after each cell.
_LINK = regex.compile(r"\bHYPERLINK(?=\s+(?:\\\\l )?\")")
_CELL = regex.compile(r"\\(?:nest)?cell(?![a-z])")
# The number of a state, which passes through striprtf as text.
_MARK = regex.compile("\ufdd2([0-9]+)\ufdd3")
_to_text: Callable[..., str] = rtf_to_text


@dataclass(frozen=True)
class _State:
    paragraph_style: str = ""
    character_style: str = ""
    is_inserted: bool = False
    is_deleted: bool = False
    inserter: int = 0
    deleter: int = 0
    note: int = 0
    """The number of the footnote that the text is in."""


def recognizes(file: File) -> bool:
    return file.start.lstrip().startswith("{\\rtf")


def read(file: File) -> Iterator[Found]:
    page = _CODE_PAGE.search(file.start)
    source = _PICTURE.sub(
        "", text_of(_without_binary(file.data()), f"cp{page[1]}" if page else None)
    )
    require_size(len(source), MOST_SAMPLE_CHARACTERS, "its text")
    runs = _runs(_CELL.sub(r"\\par", _LINK.sub("", _MARK.sub("", source))))
    styles = {
        style[1]: style_reason(_entry_name(entry))
        for entry in _entries(source, "stylesheet")
        if (style := _STYLE.search(entry)) and not file.is_draft
    }
    # The first name in the table is a placeholder.
    authors = dict([*enumerate(map(_entry_name, _entries(source, "revtbl")))][1:])
    tracked = [s.inserter if s.is_inserted else s.deleter * s.is_deleted for s, _ in runs]
    others = reviewers(
        _entry_name(_group(source, "author").replace("\\author", "", 1)),
        (authors.get(number, "") for number in tracked),
        is_all_tracked=all(state.is_inserted for state, text in runs if text.strip()),
    )

    def reason(run: tuple[_State, str]) -> Reason | None:
        state = run[0]
        if state.is_inserted and authors.get(state.inserter) in others:
            return Reason.REVIEWER
        if state.is_deleted and authors.get(state.deleter) not in others:
            return Reason.DELETED
        return styles.get(state.character_style) or styles.get(state.paragraph_style)

    by_note = groupby(sorted(runs, key=lambda run: run[0].note), lambda run: run[0].note)
    body, *notes = [_cleaned(list(own), reason) for _, own in by_note]
    add_notes(body, notes)
    yield from body.found(file.name)
    yield from reviewer_notes(others)


def _runs(source: str) -> list[tuple[_State, str]]:
    """The text in stretches of one style and one tracked change."""
    stack, states = [_State()], [_State()]
    is_closed = False

    def marked(token: regex.Match[str]) -> str:
        nonlocal is_closed
        before = stack[-1]
        if token["brace"] == "{":
            stack.append(before)
            if len(stack) > MOST_NESTING + 1:
                raise too_deep()
        elif token["brace"] and len(stack) > 1:
            stack.pop()
            is_closed |= len(stack) == 1
        elif token["word"]:
            stack[-1] = _after(before, token["word"], token["number"] or "", len(states))
        kept = "" if token["word"] == "footnote" else token[0]
        if stack[-1] == before:
            return kept
        states.append(stack[-1])
        return f"{kept}\ufdd2{len(states) - 1}\ufdd3"

    source = _TOKEN.sub(marked, source)
    if not is_closed:
        raise Refusal("it is cut short")
    first, *rest = _MARK.split(_text(source))
    numbers = [min(int(number), len(states) - 1) for number in rest[::2]]
    return [(states[0], first), *zip((states[n] for n in numbers), rest[1::2], strict=True)]


def _after(state: _State, word: str, number: str, place: int) -> _State:
    match word:
        case "pard" | "s":
            return replace(state, paragraph_style=f"s{number}" if number else "")
        case "cs":
            return replace(state, character_style=f"cs{number}")
        case "plain":
            return _State(state.paragraph_style, note=state.note)
        case "revised":
            return replace(state, is_inserted=number != "0")
        case "deleted":
            return replace(state, is_deleted=number != "0")
        case "revauth":
            return replace(state, inserter=int(number or 0))
        case "revauthdel":
            return replace(state, deleter=int(number or 0))
    return replace(state, note=place)


def _cleaned(
    runs: list[tuple[_State, str]], reason_of: Callable[[tuple[_State, str]], Reason | None]
) -> CleanedText:
    pieces, cuts, length = [], [], 0
    for reason, alike in groupby((run for run in runs if run[1]), reason_of):
        pieces.append("".join(text for _, text in alike))
        if reason:
            cuts.append((Span(length, length + len(pieces[-1].removesuffix("\n"))), reason))
        length += len(pieces[-1])
    cleaned = CleanedText("".join(pieces))
    cleaned.cut_spans(cuts)
    return cleaned


def _group(source: str, name: str) -> str:
    start = regex.search(rf"\{{\s*(?:\\\*)?\\{name}(?![a-z])", source)
    group = start and _GROUP.match(source, start.start())
    return group[0] if group else ""


def _entries(source: str, name: str) -> list[str]:
    return [entry[0] for entry in _GROUP.finditer(_group(source, name)[1:-1])]


def _entry_name(entry: str) -> str:
    return _text(entry.replace("\\*\\cs", "\\cs")).strip(" ;\n")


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
