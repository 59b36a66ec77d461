"""OpenDocument text."""

from collections.abc import Iterator, Mapping

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.dates import single_date
from ownhand.importers.documents import add_notes, inherited_reason, reviewer_notes, reviewers
from ownhand.importers.file import File, Refusal
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.trees import HIDDEN, PLAIN, Element, Role, flatten, local_name, parse_xml

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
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
    root = parse_xml(parts["content.xml"].data())
    meta = parse_xml(parts["meta.xml"].data()) if "meta.xml" in parts else root
    changes = {
        region.get(f"{_TEXT}id", f"{number}"): change
        for number, region in enumerate(root.iter(f"{_TEXT}changed-region"))
        for change in region.iterchildren(f"{_TEXT}insertion", f"{_TEXT}deletion")
    }
    authors = {name: it.findtext(".//{*}creator") or "" for name, it in changes.items()}
    creator = meta.findtext(".//{*}initial-creator") or ""
    is_all_tracked = bool(changes) and not _Reader(root, {}, set(changes)).body().text.strip()
    others = reviewers(creator, authors.values(), is_all_tracked=is_all_tracked)
    reader = _Reader(
        root, changes, {name for name in changes if authors[name] in others}, file.is_draft
    )
    for comment in root.iter("{*}annotation"):
        yield Dropped(reader.paragraphs(comment), file.name, Reason.COMMENT)
    for name, change in changes.items():
        if local_name(change) == "deletion" and name not in reader.rejected:
            yield Dropped(reader.paragraphs(change), file.name, Reason.DELETED)
    date = single_date(meta.findtext(".//{*}creation-date"))
    yield from reader.body().found(file.name, date)
    yield from reviewer_notes(others)


class _Reader:
    """An insertion lies between two marks. A deletion's words are kept aside, behind one mark."""

    def __init__(
        self, root: Element, changes: dict[str, Element], rejected: set[str], is_draft: bool = False
    ) -> None:
        self.rejected, self._is_draft = rejected, is_draft
        self._root, self._changes = root, dict(changes)
        self._parents = {
            _style(style.get(f"{_STYLE}name")): _style(style.get(f"{_STYLE}parent-style-name"))
            for style in root.iter(f"{_STYLE}style")
        }
        self._notes: list[Element] = []
        self._inserted: dict[str, str] = {}
        self._open: str | None = None

    def body(self) -> CleanedText:
        cleaned = flatten(self._root, self._role, self._own_text)
        add_notes(cleaned, [flatten(it, self._role, self._own_text) for it in [*self._notes]])
        cleaned.removed += [(text, Reason.REVIEWER) for text in self._inserted.values()]
        return cleaned

    def paragraphs(self, aside: Element) -> str:
        return self._inside(aside).strip()

    def _inside(self, aside: Element) -> str:
        lines = aside.iterchildren(f"{_TEXT}p", f"{_TEXT}h")
        return "".join(flatten(line, self._role, _text).text for line in lines).removesuffix("\n")

    def _role(self, element: Element) -> Role:
        name, change = local_name(element), element.get(f"{_TEXT}change-id", "")
        if change in self.rejected:
            if name == "change":
                # Taken out, so that a damaged deletion cannot hold itself.
                deletion = self._changes.pop(change, None)
                return PLAIN if deletion is None else Role(self._inside(deletion))
            self._open = change if name == "change-start" else None
        if name == "note" and not self._open:
            self._notes += element.findall(f"{_TEXT}note-body")
        if name == "s":
            count = element.get(f"{_TEXT}c", "1")[:9]
            spaces = min(int(count) if count.isdecimal() else 1, _MOST_SPACES)
            return PLAIN if self._open else Role(" " * spaces)
        if name not in ("p", "h", "span"):
            return _ROLES.get(name, PLAIN)
        reason = inherited_reason(_style(element.get(f"{_TEXT}style-name")), {}, self._parents)
        return Role(after="\n" * (name != "span"), reason=None if self._is_draft else reason)

    def _own_text(self, holder: Element, text: str) -> str:
        if self._open is None:
            return _text(holder, text)
        self._inserted[self._open] = self._inserted.get(self._open, "") + _text(holder, text)
        return ""


def _style(name: str | None) -> str:
    return (name or "").replace("_20_", " ")


def _text(holder: Element, text: str) -> str:
    return _SOURCE_BREAK.sub(" ", text) if text and local_name(holder) in _HOLDERS else ""
