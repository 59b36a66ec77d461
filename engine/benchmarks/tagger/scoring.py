"""The whole content check, on invented posts that the tagger was not trained on."""

from statistics import median

from benchmarks.tagger.examples import DATA, read_marked
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.leaks.tagger import KINDS
from ownhand.text.sentences import count_words


def report() -> None:
    total, touched, fitting, stray, lengths = 0, 0, 0, 0, []
    for text, labels in read_marked(DATA / "disclosures-dev.txt"):
        found = [finding for finding in find_leaks(text) if finding.kind in KINDS]
        lengths += [count_words(finding.span.of(text)) for finding in found]
        stray += sum(not any(f.span.overlaps(span) for span, _ in labels) for f in found)
        for span, kind in labels:
            kinds = {finding.kind for finding in found if finding.span.overlaps(span)}
            total, touched, fitting = total + 1, touched + bool(kinds), fitting + (kind in kinds)
    print(f"{touched} of {total} labels found: {touched / total:.1%}; {fitting} with their kind")
    print(f"{len(lengths)} findings, {stray} beside any label; median {median(lengths)} words")
