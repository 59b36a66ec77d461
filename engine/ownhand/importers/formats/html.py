"""A web page, and the HTML inside mails and posts."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import regex
from lxml import etree

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.dates import single_date
from ownhand.importers.file import File, NotWriting, Refusal, too_deep
from ownhand.importers.harvest import Found, Reason
from ownhand.importers.phrases import phrase
from ownhand.importers.trees import HIDDEN, Element, Role, flatten
from ownhand.text.surrogates import without_surrogates
from ownhand_resources import table, words

_START = regex.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?><!--.*?-->\s*+)*+"
    r"<(?:!doctype\s+html|html|head|body|meta|title|div|p|article|main|section|h[1-6])[\s>]",
    regex.IGNORECASE | regex.DOTALL,
)
_CHARSET = regex.compile(r"""<meta[^>]*charset=["']?([\w-]+)""", regex.IGNORECASE)
_INVISIBLE = regex.compile(r"display: *none", regex.IGNORECASE)
_NOTE_LINK = regex.compile(r"#(cmnt|ftnt|ftnt_ref)\d+")
_SOURCE_BREAK = regex.compile(r"[ \t]*+\n[ \t\n]*+(*SKIP)|[ \t]++(*SKIP)(*FAIL)")
# Editors write a second space as a no-break one.
_TYPED_SPACES = regex.compile(r"[ \xa0]{2,}")
# Edges of blocks, until it is known how many meet in one place.
LINE, PARAGRAPH = "\ufdd0", "\ufdd1"
_BREAKS = regex.compile(
    rf"[ \t\xa0]*+(?:[\n{LINE}{PARAGRAPH}][ \t\xa0]*+)++|[ \t\xa0]++(*SKIP)(*FAIL)"
)


def recognizes(file: File) -> bool:
    # Markdown may open with a line of HTML.
    is_named_so = file.suffix in (".html", ".htm", ".xhtml") and "<" in file.start
    is_whole = "<html" in file.start[:2000].lower()
    return is_named_so or (bool(_START.match(file.start)) and (is_whole or file.suffix != ".md"))


def read(file: File) -> Iterator[Found]:
    declared = _CHARSET.search(file.start)
    markup = file.text(declared[1] if declared else None)
    if file.is_draft:
        return fragment(markup, _role_in_draft).found(file.name)
    # A page's own style sheet can be longer than the start of the file.
    if phrase("chat_page").search(markup):
        raise Refusal("it is a chat saved as a web page. Export the chat as JSON")
    if phrase("export_page").search(markup):
        raise NotWriting("it is one of an export's own pages, and holds no writing of yours")
    root = _parse(markup)
    stamps = root.iterfind(".//time[@datetime]")
    date = next((single_date(stamp.get("datetime")) for stamp in stamps), None)
    articles = root.findall(".//article")
    main = next(root.iter("main"), articles[0] if len(articles) == 1 else root)
    return _cleaned(main, role_of).found(file.name, date)


def fragment(
    markup: str, role: Callable[[Element], Role] | None = None, *, keeps_lines: bool = False
) -> CleanedText:
    return _cleaned(_parse(markup), role or role_of, keeps_lines)


def fragment_text(element: Element) -> str:
    """All of its text, whatever its class."""
    return _cleaned(element, lambda inner: replace(role_of(inner), reason=None)).text


def names_of(element: Element) -> list[str]:
    """Its classes and its id."""
    return f"{element.get('class', '')} {element.get('id', '')}".split()


def _parse(markup: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(without_surrogates(markup).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise too_deep()
    return etree.Element("html") if root is None else root


def _cleaned(
    root: Element, role: Callable[[Element], Role], keeps_lines: bool = False
) -> CleanedText:
    def text_of(holder: Element, text: str) -> str:
        if "\n" not in text or keeps_lines or holder.xpath("ancestor-or-self::pre"):
            return text
        return _SOURCE_BREAK.sub(" ", text)

    cleaned = flatten(root, role, text_of)
    cleaned.text = _laid_out(cleaned.text)
    cleaned.removed = [(_laid_out(text), reason) for text, reason in cleaned.removed]
    return cleaned


def role_of(element: Element) -> Role:
    tag = element.tag
    if tag == "br":
        return Role("\n")
    is_invisible = element.get("hidden") is not None or _INVISIBLE.search(element.get("style", ""))
    if is_invisible or tag in words("importing", "html_hidden"):
        return HIDDEN
    edge = PARAGRAPH if tag in words("importing", "html_paragraphs") else ""
    edge = LINE if tag in words("importing", "html_lines") else edge
    dropped = table("importing")["html_dropped"]
    names = [f".{name}" for name in names_of(element)]
    reason = next((Reason[dropped[name]] for name in (*names, tag) if name in dropped), None)
    reason = reason or _note_reason(element)
    is_title = tag == "header" and next(element.iterancestors("article"), None) is not None
    is_page = tag in ("html", "body", "main")
    emoji = element.get("alt", "") if tag == "img" and "emoji" in element.get("class", "") else ""
    return Role(edge + emoji, edge, None if is_title or is_page else reason)


def _role_in_draft(element: Element) -> Role:
    role = role_of(element)
    return role if role.reason in (Reason.DELETED, Reason.COMMENT) else replace(role, reason=None)


def _note_reason(element: Element) -> Reason | None:
    """Google Docs has no class for a comment or a note's number: only their links tell them."""
    if element.tag == "a" and (link := _NOTE_LINK.fullmatch(element.get("href", ""))):
        return Reason.COMMENT if link[1] == "cmnt" else Reason.LAYOUT
    opening = element.find("p[1]/a") if element.tag == "div" else None
    is_comment = opening is not None and opening.get("href", "").startswith("#cmnt_ref")
    return Reason.COMMENT if is_comment else None


def _laid_out(text: str) -> str:
    text = _TYPED_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    return _BREAKS.sub(_line_ends, text).strip()


def _line_ends(breaks: regex.Match[str]) -> str:
    """A <br> before the edge of a block adds no line; one after it does."""
    marks = "".join(breaks[0].split(" ")).replace("\t", "").replace("\xa0", "")
    count = marks.count("\n") + (marks[0] != "\n")
    return "\n" * max(count, 2 if PARAGRAPH in marks else 1)
