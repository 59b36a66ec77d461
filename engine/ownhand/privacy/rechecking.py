"""Checks what the user has typed during a review, without reading the rest again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ownhand.privacy.decisions import Decisions, Typed
from ownhand.privacy.finding import HIDDEN_MARK, Finding
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post
from ownhand.privacy.result import places, reach
from ownhand.progress import Checkpoint, part
from ownhand.text.edits import Edit


def recheck(
    post: Post,
    decisions: Decisions,
    samples: Sequence[str],
    terms: Iterable[str],
    checkpoint: Checkpoint,
) -> Decisions:
    is_account = any(f.default == "generalize" for f in post.findings)

    def checked(number: int, typed: Typed) -> Typed:
        share = part(checkpoint, number / len(decisions.typed), (number + 1) / len(decisions.typed))
        fresh = find_leaks(typed.text, samples, terms, checkpoint=share, is_account=is_account)
        found: list[Finding] = []
        # An identifier that holds a known name goes whole, so it comes first.
        identifiers = (finding for finding in fresh if finding.default == "remove")
        for finding in (*identifiers, *_known(post, typed.text), *fresh):
            is_mark = finding.kind == HIDDEN_MARK
            clashes = (o for o in found if (o.kind == HIDDEN_MARK) == is_mark)
            if not any(reach(other).overlaps(reach(finding)) for other in clashes):
                found.append(finding)
        return replace(typed, findings=tuple(sorted(found, key=lambda finding: finding.span)))

    pieces = enumerate(decisions.typed)
    return replace(
        decisions, typed=tuple(checked(n, t) if t.findings is None else t for n, t in pieces)
    )


def _known(post: Post, text: str) -> Iterator[Finding]:
    """The post's telling details, wherever they have been typed again."""
    telling = [f for f in post.findings if f.default != "keep" and f.kind != HIDDEN_MARK]
    for finding in sorted(telling, key=lambda finding: finding.span.start - finding.span.end):
        proposal, name = finding.proposal or finding._removal, finding.span.of(post.original)
        mentions = [(proposal.span.of(post.original), proposal.replacement)]
        if finding.kind == "person":
            parts = [name, *(word for word in name.split() if len(word) > 3 and word.istitle())]
            mentions += [(words, proposal.replacement.rstrip(",")) for words in parts]
        elif finding.kind in ("employer", "place", "name"):
            mentions.append((name, finding._removal.replacement))
        for words, general in mentions:
            for span in places(words, text):
                edit = Edit(span, general, finding.kind, finding.reason)
                removal = replace(finding._removal, span=span)
                yield replace(finding, span=span, _general=edit, _removal=removal)
