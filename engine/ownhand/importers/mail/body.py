"""The text that a reader of the mail sees, with “>” before each line of a marked quotation."""

from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from itertools import pairwise
from typing import NamedTuple

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.file import text_of, too_deep
from ownhand.importers.formats import html
from ownhand.importers.limits import MOST_NESTING
from ownhand.importers.trees import Element, Role
from ownhand_resources import words

_SOFT_BREAK = regex.compile(r"^(?!>|-- $)(.* )\n(?=[^>\n])", regex.MULTILINE)
_STUFFING = regex.compile(r"^ (?!>)", regex.MULTILINE)
# Edges of a quotation, until the lines of the HTML are laid out.
_OPEN, _CLOSE = "\ufdd2", "\ufdd3"
_EDGE = regex.compile(f"([{_OPEN}{_CLOSE}])")
# Gmail's “indent more” is a blockquote without the bar at its side.
_INDENTATION = regex.compile(r"border: ?(?:medium )?none *(?:;|$)", regex.IGNORECASE)
_NO_MARGIN = regex.compile(r"margin(?:-bottom)?: ?0(?:[a-z]{2})? *(?:;|$)", regex.IGNORECASE)
_WORD = regex.compile(r"\p{L}+")
_LONG_WORD = regex.compile(r"(?<!\S)\S{40}")
_OWN_LINE = regex.compile(r"\s|[-*•>] |\d{1,2}[.)] |$")
_SENTENCE_END = regex.compile(r"[.!?:][\"”’)]?$")
_NARROWEST_WRAP, _WIDEST_WRAP = 70, 80


class Body(NamedTuple):
    cleaned: CleanedText
    may_be_wrapped: bool
    """It is plain text, whose lines the mail program may have broken."""


def read(part: Message, depth: int = 0) -> Body:
    if depth > MOST_NESTING:
        raise too_deep()
    if not (children := _children(part)):
        return _leaf(part)
    bodies = [read(child, depth + 1) for child in children]
    if part.get_content_subtype() == "alternative":
        return _best(bodies)
    # A photo in the middle of a mail cuts its text into several parts.
    written = [body for body in bodies if body.cleaned.text.strip()]
    joined = CleanedText("\n\n".join(body.cleaned.text.strip("\n") for body in written))
    joined.removed = [piece for body in bodies for piece in body.cleaned.removed]
    return Body(joined, any(body.may_be_wrapped for body in written))


def attachments(part: Message, depth: int = 0) -> Iterator[Message]:
    if depth > MOST_NESTING:
        raise too_deep()
    if children := _children(part):
        for child in children:
            yield from attachments(child, depth + 1)
    elif _is_attachment(part):
        yield part


def unwrapped(text: str) -> str:
    """Joins a line to the next where that one's first word would not have fitted on it."""
    lines = text.split("\n")
    width = max((len(line.rstrip()) for line in lines if not _LONG_WORD.search(line)), default=0)

    def is_full(line: str, following: str) -> bool:
        reach = len(line.rstrip()) + 1 + len(following.partition(" ")[0])
        room = max(width, _NARROWEST_WRAP) if _SENTENCE_END.search(line) else _NARROWEST_WRAP
        return bool(line.strip()) and reach > room and not _OWN_LINE.match(following)

    full = [is_full(*pair) for pair in pairwise(lines)]
    # One break inside a sentence shows that a program did the wrapping.
    is_wrapped = any(
        joins and not _SENTENCE_END.search(line) and len(line) > _NARROWEST_WRAP / 2
        for line, joins in zip(lines, full, strict=False)
    )
    if width > _WIDEST_WRAP or not is_wrapped:
        return text
    return "".join(
        f"{line.removesuffix(' ')} " if joins else f"{line}\n"
        for line, joins in zip(lines, [*full, False], strict=True)
    ).removesuffix("\n")


def _children(part: Message) -> list[Message]:
    is_container = part.get_content_maintype() == "multipart" and part.is_multipart()
    return [it for it in part.get_payload() if isinstance(it, Message)] if is_container else []


def _is_attachment(part: Message) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return (
        not is_text or part.get_content_disposition() == "attachment" or bool(part.get_filename())
    )


def _best(alternatives: list[Body]) -> Body:
    """The last, which is the HTML that was typed, unless it is a stub beside another."""

    def size(body: Body) -> int:
        texts = [body.cleaned.text, *(text for text, _ in body.cleaned.removed)]
        return len({word for text in texts for word in _WORD.findall(text)})

    sizes = [size(body) for body in alternatives]
    whole = (body for body, own in zip(alternatives, sizes, strict=True) if own >= max(sizes) / 3)
    return [*whole][-1]


def _leaf(part: Message) -> Body:
    if transfer := part.get("content-transfer-encoding"):
        # With a space after its name, the standard library would leave base64 as it is.
        part.replace_header("content-transfer-encoding", str(transfer).strip())
    payload = None if _is_attachment(part) else part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return Body(CleanedText(""), may_be_wrapped=False)
    text = text_of(payload, part.get_content_charset())
    if part.get_content_subtype() == "html":
        cleaned = html.fragment(text, _role)
        cleaned.text = _with_quote_marks(cleaned.text)
        cleaned.removed = [(_EDGE.sub("", cut), reason) for cut, reason in cleaned.removed]
        return Body(cleaned, may_be_wrapped=False)
    if str(part.get_param("format")).lower() != "flowed":
        return Body(CleanedText(text), may_be_wrapped=True)
    end = -1 if str(part.get_param("delsp")).lower() == "yes" else None
    text = _SOFT_BREAK.sub(lambda line: line[1][:end], _STUFFING.sub("", text))
    return Body(CleanedText(text), may_be_wrapped=False)


def _role(element: Element) -> Role:
    role = html.role_of(element)
    # Outlook's web client puts “x_” before the names in a mail that it passes on.
    names = {name.removeprefix("x_") for name in html.names_of(element)}
    style = element.get("style", "")
    if element.tag == "p" and (
        names & words("importing", "mail_lines") or _NO_MARGIN.search(style)
    ):
        is_empty = not "".join(map(str, element.itertext())).strip()
        return replace(role, before=html.LINE + "\n" * is_empty, after=html.LINE)
    if role.is_hidden:
        return role
    if element.tag in ("td", "th"):
        return replace(role, before="", after=" ")
    is_attribution = bool(names & words("importing", "mail_attributions")) and _is_lead_in(element)
    is_marked = (
        next(element.itersiblings("blockquote"), None) is not None if is_attribution else True
    )
    if names & words("importing", "mail_history") or ("gmail_attr" in names and not is_marked):
        return Role(html.LINE + _OPEN, html.LINE)
    if (is_attribution and is_marked) or _is_quotation(element, names):
        return Role(html.LINE + _OPEN, _CLOSE + html.LINE)
    # People type inside these too, so what they hold decides.
    if element.tag == "blockquote" or names & words("importing", "mail_wrappers"):
        return Role(html.LINE, html.LINE)
    return role


def _is_lead_in(element: Element) -> bool:
    line = html.fragment_text(element)
    return "\n" not in line and line.endswith((":", "："))


def _is_quotation(element: Element, names: set[str]) -> bool:
    if element.tag == "blockquote":
        is_cited = bool(names) or element.get("type") == "cite"
        return is_cited or not _INDENTATION.search(element.get("style", ""))
    if not names & words("importing", "mail_quotations") or element.find("blockquote") is not None:
        return False
    # A wrapper around the whole mail, with no “wrote:” in it, was typed in.
    text = html.fragment_text(element)
    return ":" in text or text != html.fragment_text(element.getroottree().getroot())


def _with_quote_marks(text: str) -> str:
    pieces, quoted, depth = [], "", 0
    for piece in [*_EDGE.split(text), None]:
        if piece in (_OPEN, _CLOSE):
            depth = max(depth + (1 if piece == _OPEN else -1), 0)
        elif piece is not None and depth:
            quoted += piece
        else:
            lines = quoted.strip().splitlines()
            pieces += ["\n".join(f"> {line}" for line in lines), piece or ""]
            quoted = ""
    return "".join(pieces)
