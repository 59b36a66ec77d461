"""Word documents. python-docx is not used, because its text leaves out tracked insertions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.dates import single_date
from ownhand.importers.documents import add_notes, inherited_reason, reviewer_notes, reviewers
from ownhand.importers.file import File
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.trees import HIDDEN, PLAIN, Element, Role, flatten, local_name, parse_xml
from ownhand_resources import table

_MAIN = regex.compile(r"word/document\d*\.xml")
_FURNITURE = regex.compile(r"word/(?:header|footer)\d*\.xml")
_ROLES = {
    "tab": Role("\t"),
    "br": Role("\n"),
    "cr": Role("\n"),
    "noBreakHyphen": Role("-"),
    "txbxContent": Role("\n"),
    # What has moved would come twice.
    **dict.fromkeys(("moveFrom", "pPr", "rPr"), HIDDEN),
}
_CODE_POINT = regex.compile(r"(?:10|[0-9A-F])?[0-9A-F]{1,4}", regex.IGNORECASE)


def recognizes(parts: Mapping[str, File]) -> bool:
    return any(map(_MAIN.fullmatch, parts))


def read(file: File, parts: Mapping[str, File]) -> Iterator[Found]:
    def elements(path: str, name: str) -> list[Element]:
        return parse_xml(parts[path].data()).findall(f".//{{*}}{name}") if path in parts else []

    main = parse_xml(next(part for path, part in parts.items() if _MAIN.fullmatch(path)).data())
    notes = {
        (kind, _attribute(note, "id")): note
        for kind in ("footnote", "endnote")
        for note in elements(f"word/{kind}s.xml", kind)
    }
    # A style's id is in the language of the program that saved it; its name is not.
    styles = {_attribute(it, "styleId"): it for it in elements("word/styles.xml", "style")}
    creator = "".join(it.text or "" for it in elements("docProps/core.xml", "creator"))
    changes = [it for root in (main, *notes.values()) for it in root.iter("{*}ins", "{*}del")]
    reader = _Reader(
        {name: _attribute(style.find("{*}name"), "val") for name, style in styles.items()},
        {name: _attribute(style.find("{*}basedOn"), "val") for name, style in styles.items()},
        reviewers(
            creator,
            (_attribute(change, "author") for change in changes),
            is_all_tracked=all(_is_inserted(it) for it in main.iter("{*}t", "{*}delText")),
        ),
        file.is_draft,
    )
    for comment in elements("word/comments.xml", "comment"):
        yield Dropped(reader.cleaned(comment).text.strip(), file.name, Reason.COMMENT)
    for path in filter(_FURNITURE.fullmatch, parts):
        if text := reader.cleaned(parse_xml(parts[path].data())).text.strip():
            yield Dropped(text, file.name, Reason.LAYOUT)
    cleaned = reader.cleaned(main)
    add_notes(cleaned, (reader.cleaned(notes[key]) for key in reader.cited(main) if key in notes))
    created = elements("docProps/core.xml", "created")
    yield from cleaned.found(file.name, single_date(created[0].text) if created else None)
    yield from reviewer_notes(reader.reviewers)


@dataclass(frozen=True)
class _Reader:
    style_names: dict[str, str]
    style_parents: dict[str, str]
    reviewers: set[str]
    is_draft: bool

    def cleaned(self, root: Element) -> CleanedText:
        return flatten(root, self._role, _text)

    def cited(self, main: Element) -> dict[tuple[str, str], None]:
        """The notes that the writer's own text refers to, in order."""
        return {
            (local_name(mark).removesuffix("Reference"), _attribute(mark, "id")): None
            for mark in main.iter("{*}footnoteReference", "{*}endnoteReference")
            if not any(map(self._undone, mark.iterancestors("{*}ins", "{*}del")))
        }

    def _role(self, element: Element) -> Role:
        name = local_name(element)
        if name in ("ins", "del"):
            return Role(reason=self._undone(element))
        if name in ("sym", "symEx"):
            return Role(_symbol(element))
        if name == "Fallback":
            return HIDDEN if _is_second_form(element) else PLAIN
        if name not in ("p", "r"):
            return _ROLES.get(name, PLAIN)
        style = _attribute(element.find(f"{{*}}{name}Pr/{{*}}{name}Style"), "val")
        marks = element.findall("{*}pPr/{*}rPr/*")
        is_ended = name == "p" and not any(map(self._undone, marks))
        reason = inherited_reason(style, self.style_names, self.style_parents)
        return Role(after="\n" * is_ended, reason=None if self.is_draft else reason)

    def _undone(self, change: Element) -> Reason | None:
        """The writer's own changes are accepted, and a reviewer's are rejected."""
        is_reviewers = _attribute(change, "author") in self.reviewers
        if local_name(change) == "ins":
            return Reason.REVIEWER if is_reviewers else None
        return Reason.DELETED if local_name(change) == "del" and not is_reviewers else None


def _is_inserted(text: Element) -> bool:
    return not (text.text or "").strip() or next(text.iterancestors("{*}ins"), None) is not None


def _is_second_form(fallback: Element) -> bool:
    """A form for older programs repeats what comes before it, if Ownhand can read that."""
    choices = fallback.itersiblings(preceding=True)
    return any(next(it.iter("{*}t", "{*}symEx"), None) is not None for it in choices)


def _symbol(element: Element) -> str:
    """An emoji, or what Word makes of a typed “:)” or “-->” in the font Wingdings."""
    code = _attribute(element, "char").upper()
    if local_name(element) == "symEx":
        return chr(int(code, 16)) if _CODE_POINT.fullmatch(code) else ""
    is_wingdings = _attribute(element, "font") == "Wingdings"
    return str(table("importing")["wingdings"].get(code[-2:], "")) if is_wingdings else ""


def _text(holder: Element, text: str) -> str:
    return text if text and local_name(holder) in ("t", "delText") else ""


def _attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).endswith(f"}}{name}")), "")
