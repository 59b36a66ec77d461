"""Details that join a post during its review: those that the user types, or picks out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from ownhand.privacy.decisions import PROPOSAL, Decisions, Excerpt
from ownhand.privacy.finding import HIDDEN_MARK, Finding
from ownhand.privacy.post import Post
from ownhand.privacy.repeats import repeats
from ownhand.privacy.result import Mark, Result, mention_of, places, reach
from ownhand.progress import Checkpoint
from ownhand.text.edits import Span, enclosing
from ownhand.text.sentences import sentences


def recheck(
    post: Post, decisions: Decisions, find: Callable[[str], list[Finding]], checkpoint: Checkpoint
) -> Decisions:
    """With the details of what has been typed. Only its own sentences are read again."""
    mentions, find = post.mentions(decisions), cache(find)
    known = [m for m in mentions if m.finding.is_telling and m.finding.kind != HIDDEN_MARK]
    known = sorted([*decisions.chosen, *known], key=lambda mention: -len(mention.source.text))
    stand_ins = {e.replacement.strip(" ,") for m in mentions if (e := m.finding.proposal)}

    def found_at(result: Result, span: Span) -> list[Finding]:
        around = enclosing([span, *filter(span.touches, sentences(result.text))])
        text, span = around.of(result.text), span.shifted(-around.start)
        fresh = [finding for finding in find(text) if finding.span.touches(span)]
        again = [finding for mention in known for finding in repeats(mention, text)]
        # An identifier that holds a known name goes whole, so it comes first.
        found = [*(f for f in fresh if f.default == "remove" and f.kind != HIDDEN_MARK), *again]
        found += sorted(fresh, key=lambda f: (not f.is_telling, f.kind == HIDDEN_MARK))
        ours = [place for words in stand_ins for place in places(words, text)]
        return [_shifted(f, around.start) for f in found if not _is_within(f.span, ours, text)]

    most = len(decisions.typed)
    while unread := [typed for typed in decisions.typed if not typed.is_checked]:
        checkpoint(max(0.0, 1 - len(unread) / most))
        pieces = (replace(t, is_checked=True) if t is unread[0] else t for t in decisions.typed)
        result = post.result(decisions := replace(decisions, typed=tuple(pieces)))
        span = next(m.span for m in result.marks if (m.kind, m.source) == ("typed", unread[0].span))
        if new := _unmarked(result, found_at(result, span)):
            decisions = result.noted(enclosing([*map(reach, new)]), new)
    result = post.result(decisions)
    for key, choice in decisions.details.items():
        if not choice.is_checked:
            own = [m.span for m in result.marks if m.finding and m.finding.key == key][:1]
            found = (f for span in own for f in found_at(result, span) if f.span.overlaps(span))
            is_telling = any(finding.is_telling for finding in found)
            decisions = decisions.with_details([key], replace(choice, is_telling=is_telling))
    return decisions


def hide(post: Post, decisions: Decisions, text: str, finding: Finding) -> Decisions:
    """With `finding`, which `Engine.stand_in` gave for `text`, replaced wherever its words are."""
    # The wording was proposed with these words in it, as if they were kept by default.
    finding = replace(finding, default="keep", _general=finding.proposal)
    mention = mention_of(finding, Excerpt(text))
    others = (other for other in decisions.chosen if other.finding.key != finding.key)
    decisions = replace(decisions, chosen=(*others, mention)).with_details([finding.key], PROPOSAL)
    result = post.result(decisions)
    # Those that are left are not in the original: they are in a new wording, or were typed.
    left = _unmarked(result, repeats(mention, result.text))
    for other in sorted(left, key=lambda other: other.span, reverse=True):
        decisions = post.result(decisions).noted(other.span, [other])
    return decisions


def _unmarked(result: Result, found: Iterable[Finding]) -> list[Finding]:
    """Those that add to the marks, and cut no telling detail in two. The earlier of two stays."""
    marks, new = [mark for mark in result.marks if mark.finding], list[Finding]()

    def is_firm(mark: Mark) -> bool:
        return not mark.is_kept or bool(mark.finding and mark.finding.is_telling)

    for finding in found:
        whole = reach(finding)
        met = [mark for mark in marks if mark.span.overlaps(whole)]
        firm = [mark for mark in met if is_firm(mark)]
        is_known = any(_is_within(finding.span, [mark.span], result.text) for mark in firm)
        cuts = any(mark.is_kept and enclosing([whole, mark.span]) != whole for mark in firm)
        is_free = not any(whole.overlaps(reach(other)) for other in new)
        if is_free and not (is_known or cuts) and (finding.is_telling or not met):
            new.append(finding)
    return new


def _is_within(span: Span, covers: Sequence[Span], text: str) -> bool:
    """Whether `covers` meet `span`, and leave none of its letters and digits out."""
    covers = [cover for cover in covers if cover.overlaps(span)]
    letters = (place for place in range(span.start, span.end) if text[place].isalnum())
    return bool(covers) and all(any(c.start <= at < c.end for c in covers) for at in letters)


def _shifted(finding: Finding, offset: int) -> Finding:
    return replace(
        finding,
        span=finding.span.shifted(offset),
        _general=finding._general and finding._general.shifted(offset),
        _removal=finding._removal.shifted(offset),
    )
