"""A web page, and the HTML inside mails and posts."""

from collections.abc import Iterator

import regex
from lxml import etree

from ownhand.importers.dates import single_date
from ownhand.importers.file import File, Refusal, too_deep
from ownhand.importers.harvest import Found, Reason
from ownhand.importers.passage import Passage
from ownhand.importers.trees import HIDDEN, Element, Role, flatten
from ownhand.text.decoding import try_decoding, with_newlines
from ownhand_resources import table, words

_START = regex.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?><!--.*?-->\s*+)*+"
    r"<(?:!doctype\s+html|html|head|body|meta|title|div|p|article|main|section|h[1-6])[\s>]",
    regex.IGNORECASE | regex.DOTALL,
)
_CHARSET = regex.compile(r"""<meta[^>]*charset=["']?([\w-]+)""", regex.IGNORECASE)
_CHAT = regex.compile(r'class="(?:message default clearfix|chatlog__)')
_INVISIBLE = regex.compile(r"display: *none", regex.IGNORECASE)
_SOURCE_BREAK = regex.compile(r"[ \t]*+\n[ \t\n]*+(*SKIP)|[ \t]++(*SKIP)(*FAIL)")
# Editors write a second space as a no-break one.
_TYPED_SPACES = regex.compile(r"[ \xa0]{2,}")
# Edges of blocks, until it is known how many meet in one place.
_LINE, _PARAGRAPH = "\ufdd0", "\ufdd1"
_BREAKS = regex.compile(
    rf"[ \t\xa0]*+(?:[\n{_LINE}{_PARAGRAPH}][ \t\xa0]*+)++|[ \t\xa0]++(*SKIP)(*FAIL)"
)


def recognizes(file: File) -> bool:
    # Markdown may open with a line of HTML.
    is_named_so = file.suffix in (".html", ".htm", ".xhtml") and "<" in file.start
    is_whole = "<html" in file.start[:2000].lower()
    return is_named_so or (bool(_START.match(file.start)) and (is_whole or file.suffix != ".md"))


def read(file: File) -> Iterator[Found]:
    if _CHAT.search(file.start):
        raise Refusal("it is a chat saved as a web page. Export the chat as JSON")
    root = _parse(_page_text(file))
    stamps = root.iterfind(".//time[@datetime]")
    date = next((single_date(stamp.get("datetime")) for stamp in stamps), None)
    articles = root.findall(".//article")
    main = next(root.iter("main"), articles[0] if len(articles) == 1 else root)
    return _passage(main).found(file.name, date)


def fragment(markup: str) -> Passage:
    return _passage(_parse(markup))


def _page_text(file: File) -> str:
    declared = _CHARSET.search(file.start)
    if not declared or declared[1].lower().startswith(("utf", "iso-8859-1", "us-ascii")):
        return file.text()
    data = file.data()
    decoded = try_decoding(data)
    try:
        is_unicode = decoded is not None and decoded[1] != "cp1252"
        return with_newlines(decoded[0] if decoded and is_unicode else data.decode(declared[1]))
    except (LookupError, ValueError):
        raise Refusal(f"it is not in {declared[1]}, the encoding that it declares") from None


def _parse(markup: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise too_deep()
    return etree.Element("html") if root is None else root


def _passage(root: Element) -> Passage:
    passage = flatten(root, _role, lambda _, text: _SOURCE_BREAK.sub(" ", text) if text else "")
    passage.text = _laid_out(passage.text)
    passage.removed = [(_laid_out(text), reason) for text, reason in passage.removed]
    return passage


def _role(element: Element) -> Role:
    tag = element.tag
    if tag == "br":
        return Role("\n")
    is_invisible = element.get("hidden") is not None or _INVISIBLE.search(element.get("style", ""))
    if is_invisible or tag in words("importing", "html_hidden"):
        return HIDDEN
    edge = _PARAGRAPH if tag in words("importing", "html_paragraphs") else ""
    edge = _LINE if tag in words("importing", "html_lines") else edge
    dropped = table("importing")["html_dropped"]
    names = [f".{name}" for name in f"{element.get('class', '')} {element.get('id', '')}".split()]
    reason = next((Reason[dropped[name]] for name in (*names, tag) if name in dropped), None)
    is_title = tag == "header" and next(element.iterancestors("article"), None) is not None
    is_page = tag in ("html", "body", "main")
    emoji = element.get("alt", "") if tag == "img" and "emoji" in element.get("class", "") else ""
    return Role(edge + emoji, edge, None if is_title or is_page else reason)


def _laid_out(text: str) -> str:
    text = _TYPED_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    return _BREAKS.sub(_line_ends, text).strip()


def _line_ends(breaks: regex.Match[str]) -> str:
    """A <br> before the edge of a block adds no line; one after it does."""
    marks = "".join(breaks[0].split(" ")).replace("\t", "").replace("\xa0", "")
    count = marks.count("\n") + (marks[0] != "\n")
    return "\n" * max(count, 2 if _PARAGRAPH in marks else 1)
