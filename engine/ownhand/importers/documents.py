"""What Word, OpenDocument and RTF files share: named styles, notes and tracked changes."""

from collections.abc import Collection, Iterable, Iterator

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.harvest import Note, Reason
from ownhand.importers.phrases import phrase

_STYLES = {"quote_style": Reason.QUOTE, "code_style": Reason.CODE, "index_style": Reason.AUTOMATIC}
_MOST_PARENTS = 10


def style_reason(name: str) -> Reason | None:
    """Word and LibreOffice name their styles for quotations and code alike."""
    found = (reason for key, reason in _STYLES.items() if name and phrase(key).search(name))
    return next(found, None)


def inherited_reason(style: str, names: dict[str, str], parents: dict[str, str]) -> Reason | None:
    """That of the style, or of the nearest one that it is based on."""
    for _ in range(_MOST_PARENTS):
        if not style:
            break
        if reason := style_reason(names.get(style, style)):
            return reason
        style = parents.get(style, "")
    return None


def reviewers(creator: str, authors: Iterable[str], *, is_all_tracked: bool) -> set[str]:
    """Everyone who tracked a change, but for the writer.

    The writer created the file; or, if every word was typed with tracking on, typed the first.
    """
    named = [author for author in authors if author]
    writer = named[0] if named and is_all_tracked and creator not in named else creator
    return {author for author in named if author.casefold() != writer.casefold()}


def reviewer_notes(names: Collection[str]) -> Iterator[Note]:
    if names:
        listed = ", ".join(f"“{name}”" for name in sorted(names))
        yield Note(
            f"the changes tracked by {listed} were left out, as someone else's. "
            "If they are yours, accept them and add the file again"
        )


def add_notes(cleaned: CleanedText, notes: Iterable[CleanedText]) -> None:
    """Footnotes and endnotes go after the text, so that they break no sentence."""
    texts = [cleaned.text.rstrip()]
    for note in notes:
        texts.append(note.text.strip())
        cleaned.removed += note.removed
    cleaned.text = "\n\n".join(filter(None, texts))
