"""What the user is asked about: the best doubtful wordings of each piece that kept its own."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from ownhand.revise.candidate import REWORDING, Candidate, same_words
from ownhand.revise.proposers.rules import Conventions
from ownhand.text.edits import Edit, overlapping
from ownhand.text.revision import Revision

_MOST_OFFERED = 3


def reworded_sites(
    texts: Sequence[str], wordings: Sequence[Candidate], edits: Sequence[Sequence[Edit]]
) -> set[int]:
    """The pieces of `wordings` that `edits` put in other words, and do not only tidy."""
    spans = [
        [
            edit.span
            for edit in own
            if edit.kind == REWORDING
            and same_words(edit.replacement) != same_words(edit.span.of(text))
        ]
        for text, own in zip(texts, edits, strict=True)
    ]
    return {own.site for own in wordings if overlapping(spans[own.text], own.edits[0].span)}


def offers(
    revision: Revision,
    wordings: Sequence[Candidate],
    finished: Callable[[Candidate], str],
    locked: Sequence[str],
) -> tuple[Edit, ...]:
    """One Edit for each piece of `wordings`, the surest first, in the conventions of the result."""
    by_site: defaultdict[int, dict[str, Candidate]] = defaultdict(dict)
    for wording in sorted(wordings, key=lambda own: (own.site, own.judgement.doubt)):
        if wording.has_other_words:
            by_site[wording.site].setdefault(same_words(wording.new), wording)
    if not by_site:
        return ()
    conventions, found = Conventions(revision.text, locked), []
    for distinct in by_site.values():
        best = [*distinct.values()][:_MOST_OFFERED]
        first, *others = dict.fromkeys(conventions.dress(finished(own)) for own in best)
        found.append(replace(best[0].edits[0], replacement=first, alternatives=tuple(others)))
    return tuple(found)
