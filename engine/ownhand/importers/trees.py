"""Turns a tree of XML or HTML into text. A format says what each element is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.file import Refusal, too_deep
from ownhand.importers.harvest import Reason
from ownhand.importers.limits import MOST_NESTING
from ownhand.text.edits import Span

Element: TypeAlias = etree._Element


@dataclass(frozen=True, slots=True)
class Role:
    before: str = ""
    after: str = ""
    reason: Reason | None = None
    """Why its text is dropped."""
    is_hidden: bool = False
    """It holds nothing that a reader sees."""


PLAIN, HIDDEN = Role(), Role(is_hidden=True)


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """`encoding` overrides the one that it declares."""
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise too_deep() if "depth" in str(error) else Refusal("it is damaged") from None


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def flatten(
    root: Element,
    role_of: Callable[[Element], Role],
    text_of: Callable[[Element, str], str],
) -> CleanedText:
    """`text_of` gets each run of characters with the element that holds it."""
    pieces: list[str] = []
    cuts: list[tuple[Span, Reason]] = []
    length = 0

    def add(text: str) -> None:
        nonlocal length
        pieces.append(text)
        length += len(text)

    def visit(element: Element, depth: int, is_dropped: bool) -> None:
        if depth > MOST_NESTING:
            raise too_deep()
        role = role_of(element) if isinstance(element.tag, str) else HIDDEN
        if role.is_hidden:
            return
        add(role.before)
        start = length
        add(text_of(element, element.text or ""))
        for child in element:
            visit(child, depth + 1, is_dropped or role.reason is not None)
            add(text_of(element, child.tail or ""))
        if role.reason and not is_dropped and length > start:
            # Word splits one stretch of a style into many runs.
            if cuts and cuts[-1][0].end == start and cuts[-1][1] is role.reason:
                start = cuts.pop()[0].start
            cuts.append((Span(start, length), role.reason))
        add(role.after)

    visit(root, 0, False)
    cleaned = CleanedText("".join(pieces))
    cleaned.cut_spans(cuts)
    return cleaned
