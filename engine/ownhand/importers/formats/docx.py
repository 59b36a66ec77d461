"""Word documents. python-docx is not used, because its text leaves out tracked insertions."""

from collections.abc import Iterator, Mapping

import regex

from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.trees import HIDDEN, PLAIN, Element, Role, flatten, local_name, parse_xml

_MAIN = regex.compile(r"word/document\d*\.xml")
_ROLES = {
    "tab": Role("\t"),
    "br": Role("\n"),
    "cr": Role("\n"),
    "noBreakHyphen": Role("-"),
    "del": Role(reason=Reason.DELETED),
    "txbxContent": Role("\n"),
    # What has moved, or has a second form for older programs, would come twice.
    **dict.fromkeys(("moveFrom", "Fallback", "pPr", "rPr"), HIDDEN),
}
_STYLES = (
    (regex.compile(r"quot|block ?text", regex.IGNORECASE), Reason.QUOTE),
    (regex.compile(r"\bcode|preformatted|verbatim|source ?(?:text|code)", regex.I), Reason.CODE),
    (regex.compile(r"^(?:toc|contents) ?\d|bibliography", regex.IGNORECASE), Reason.AUTOMATIC),
)


def recognizes(parts: Mapping[str, File]) -> bool:
    return any(map(_MAIN.fullmatch, parts))


def read(file: File, parts: Mapping[str, File]) -> Iterator[Found]:
    def elements(path: str, name: str) -> list[Element]:
        return parse_xml(parts[path]).findall(f".//{{*}}{name}") if path in parts else []

    # A style's id is in the language of the program that saved it; its name is not.
    styles = {
        _attribute(style, "styleId"): _attribute(style.find("{*}name"), "val")
        for style in elements("word/styles.xml", "style")
    }

    def role(element: Element) -> Role:
        name = local_name(element)
        if name not in ("p", "r"):
            return _ROLES.get(name, PLAIN)
        style = _attribute(element.find(f"{{*}}{name}Pr/{{*}}{name}Style"), "val")
        is_ended = name == "p" and element.find("{*}pPr/{*}rPr/{*}del") is None
        return Role(after="\n" * is_ended, reason=style_reason(styles.get(style, style)))

    for comment in elements("word/comments.xml", "comment"):
        yield Dropped(flatten(comment, role, _text).text.strip(), file.name, Reason.COMMENT)
    created = elements("docProps/core.xml", "created")
    main = parse_xml(next(part for path, part in parts.items() if _MAIN.fullmatch(path)))
    date = single_date(created[0].text) if created else None
    yield from flatten(main, role, _text).found(file.name, date)


def style_reason(name: str) -> Reason | None:
    """Word and LibreOffice name their styles for quotations and code alike."""
    return next((reason for style, reason in _STYLES if name and style.search(name)), None)


def _text(holder: Element, text: str) -> str:
    return text if text and local_name(holder) in ("t", "delText") else ""


def _attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).endswith(f"}}{name}")), "")
