"""The words that a review is told in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ownhand.privacy.finding import HIDDEN_MARK, REMOVED
from ownhand.privacy.post import Detail
from ownhand.privacy.result import Mark
from ownhand.privacy.verdict import Assessment
from ownhand.text.edits import Span
from ownhand_desktop.review.diff import visible, widened
from ownhand_desktop.review.review import Review
from ownhand_desktop.rows import Row
from ownhand_resources import table

if TYPE_CHECKING:
    from ownhand.style.register.drift import Drift

UNFINISHED = "The rewording stopped before the end, so some of the text is as you wrote it."
DOUBTFUL = "Ownhand is not sure that these mean the same. Take one only if it does."


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 55:
        return f"about {max(10, 10 * round(seconds / 10))} seconds left"
    if seconds < 90 * 60:
        return f"about {counted(round(seconds / 60), 'minute')} left"
    return f"about {round(seconds / 3600)} hours left"


def advice(verdict: Assessment) -> str:
    return f"{verdict.details if verdict.step == 'details' else ''} {verdict.advice}".strip()


def tone(drift: "Drift") -> str:
    return f"Beside the original: {drift.summary[0].lower()}{drift.summary[1:]}"


def detail_name(detail: Detail) -> str:
    first = detail.findings[0]
    name = "A hidden character" if first.kind == HIDDEN_MARK else _bare(detail.text)
    return name + f"  ({len(detail.findings)} times)" * (len(detail.findings) > 1)


def heading(detail: Detail) -> str:
    return str(table("leak_kinds")[detail.findings[0].kind]["heading"])


def tally(review: Review, details: Sequence[Detail]) -> tuple[str, str]:
    """How many are replaced, need the user, or are only worth a look; and the colour for that."""
    kept = [detail.is_telling for detail in details if detail.key in review.kept]
    replaced, needed, minor = len(details) - len(kept), sum(kept), len(kept) - sum(kept)
    parts = [counted(needed, "needs you", "need you")] * bool(needed)
    parts += [f"{replaced:,} replaced"] * bool(replaced) + [f"{minor:,} worth a look"] * bool(minor)
    return ", ".join(parts), "warning" if needed else "muted"


def detail_row(review: Review, detail: Detail) -> Row:
    title, choice = detail_name(detail), review.decisions.choice(detail.findings[0])
    if detail.key in review.kept:
        tone = "warning" if detail.is_telling else "muted"
        if choice.action == "own":
            return Row(title, f"→ {choice.words}, which is telling too", "warning")
        if detail.key not in review.waiting:
            return Row(title, "You kept this: still in the text", tone)
        other = REMOVED if detail.proposal is None else _bare(detail.proposal)
        state = "Needs you" if detail.is_telling else "Worth a look"
        return Row(title, f"{state}. Could be {f'“{other}”' if other else 'left out'}", tone)
    if choice.action == "drop":
        return Row(title, "→ its sentence is dropped", "good")
    edit = choice.edit(detail.findings[0])
    words = detail.proposal if choice.action == "proposal" else None
    words = (edit.replacement if edit else "") if words is None else words
    return Row(title, f"→ {_bare(words) or 'left out'}", "good")


def _bare(words: str) -> str:
    """A detail that was set off by commas takes them along, which a list need not show."""
    return " ".join(words.split()).strip(", ")


def is_small(review: Review, mark: Mark) -> bool:
    """Whether it changes a spelling, a capital or a mark, as against a whole passage."""
    edit = review.edits.get(mark.source)
    return mark.kind == "wording" and edit is not None and edit.kind != "rewording"


def wording_row(review: Review, mark: Mark) -> Row:
    was = in_words(review.post.original, mark.source)
    now = in_words(review.result.text, mark.span) or "(deleted)"
    if mark.kind == "typed":
        return Row(now, "You typed this")
    if is_small(review, mark) and not mark.is_kept:
        return Row(f"{was} → {now}", review.edits[mark.source].reason)
    return Row(now, "Kept as you wrote it" if mark.is_kept else f"was: {was}")


def in_words(text: str, span: Span) -> str:
    """A change of one letter or mark is shown in its word."""
    return visible(widened(text, span).of(text))


def wording_summary(review: Review) -> str:
    changed = [mark for mark in review.wordings if mark.kind == "wording" and not mark.is_kept]
    if not changed:
        return "The wording is as you wrote it."
    whole = sum(not is_small(review, mark) for mark in changed)
    parts = [f"{counted(whole, 'passage')} reworded"] * bool(whole)
    parts += [counted(len(changed) - whole, "small change")] * (len(changed) > whole)
    return f"{' and '.join(parts)}."
