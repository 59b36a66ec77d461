"""OpenDocument text."""

from collections.abc import Iterator, Mapping

import regex

from ownhand.importers.dates import single_date
from ownhand.importers.file import File, Refusal
from ownhand.importers.formats.docx import style_reason
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.trees import HIDDEN, PLAIN, Element, Role, flatten, local_name, parse_xml

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ASIDES = {"annotation": Reason.COMMENT, "deletion": Reason.DELETED}
_ROLES = {
    "tab": Role("\t"),
    "line-break": Role("\n"),
    "table-of-content": Role(reason=Reason.AUTOMATIC),
    "bibliography": Role(reason=Reason.AUTOMATIC),
    **dict.fromkeys(("annotation", "tracked-changes", "note", "title", "desc"), HIDDEN),
    **dict.fromkeys(("binary-data", "automatic-styles"), HIDDEN),
}
_HOLDERS = ("p", "h", "span", "a", "meta")
_SOURCE_BREAK = regex.compile(r"(?<![ \t])[ \t]*+\n\s*+")
_MOST_SPACES = 1000


def recognizes(parts: Mapping[str, File]) -> bool:
    kind = parts["mimetype"].head if "mimetype" in parts else b""
    return "content.xml" in parts and kind.startswith(b"application/vnd.oasis.opendocument.text")


def read(file: File, parts: Mapping[str, File]) -> Iterator[Found]:
    manifest = parts.get("META-INF/manifest.xml")
    if manifest and b"encryption-data" in manifest.head:
        raise Refusal("it is protected by a password. Save a copy without one")
    root = parse_xml(parts["content.xml"])
    parents = {
        style.get(f"{_STYLE}name"): style.get(f"{_STYLE}parent-style-name", "")
        for style in root.iter(f"{_STYLE}style")
    }

    def role(element: Element) -> Role:
        name = local_name(element)
        if name == "s":
            count = element.get(f"{_TEXT}c", "1")[:9]
            return Role(" " * min(int(count) if count.isdecimal() else 1, _MOST_SPACES))
        if name not in ("p", "h", "span"):
            return _ROLES.get(name, PLAIN)
        style = element.get(f"{_TEXT}style-name", "")
        reason = style_reason((parents.get(style) or style).replace("_20_", " "))
        return Role(after="\n" * (name != "span"), reason=reason)

    for aside in root.iter(*(f"{{*}}{name}" for name in _ASIDES)):
        text = "".join(flatten(line, role, _text).text for line in aside.findall(f"{_TEXT}p"))
        yield Dropped(text.strip(), file.name, _ASIDES[local_name(aside)])
    meta = parts.get("meta.xml")
    date = single_date(parse_xml(meta).findtext(".//{*}creation-date")) if meta else None
    yield from flatten(root, role, _text).found(file.name, date)


def _text(holder: Element, text: str) -> str:
    return _SOURCE_BREAK.sub(" ", text) if text and local_name(holder) in _HOLDERS else ""
