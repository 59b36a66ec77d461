"""The content check: its recall on labelled posts, and how often it speaks up on ordinary ones."""

import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import regex

from ownhand.privacy.finding import Finding
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.text.edits import Span
from ownhand.text.sentences import count_words
from ownhand.training.corpus import read_corpus

_DISCLOSURES = {"age", "role", "tenure", "health", "family", "situation"}
# A finding that is about wording or a figure does not tell the writer that a name is there.
_NOT_IDENTIFYING = {*_DISCLOSURES, "date", "amount", "regional", "misspelling", "rare_phrase"}
_CASES: dict[str, Callable[[str], str]] = {
    "as written": str,
    "lower": str.lower,
    "upper": str.upper,
}
_POSTS_EACH = 4
_CONTEXT = 40


def recall(file: Path) -> None:
    """Totals only, so that running it does not show the held-out posts."""
    posts = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    for case, change in _CASES.items():
        labels, touched, whole = Counter[str](), Counter[str](), Counter[str]()
        for post in posts:
            text = change(post["text"])
            findings = find_leaks(text)
            for label in post["labels"]:
                share = found_share(text, change(label["text"]), label["group"], findings)
                labels[label["group"]] += 1
                touched[label["group"]] += share > 0
                whole[label["group"]] += share == 1
        print(f"{len(posts)} posts, {case}")
        for group, total in sorted(labels.items()):
            entire = "" if group == "disclosure" else f"; in full {whole[group] / total:.1%}"
            print(f"  {group:11} {touched[group]} of {total}: {touched[group] / total:.1%}{entire}")


def found_share(text: str, label: str, group: str, findings: Sequence[Finding]) -> float:
    """The share of the label's letters and digits that lie in a finding of a fitting kind."""
    alone = regex.search(rf"(?<!\w){regex.escape(label)}(?!\w)", text)
    start = alone.start() if alone else text.index(label)
    is_disclosure = group == "disclosure"
    spans = [
        finding.span
        for finding in findings
        if (finding.kind in _DISCLOSURES if is_disclosure else finding.kind not in _NOT_IDENTIFYING)
    ]
    places = [Span(i, i + 1) for i in range(start, start + len(label)) if text[i].isalnum()]
    return sum(any(map(place.overlaps, spans)) for place in places) / len(places)


def alarms(corpora: Path, corpus: str, authors: int, outputs: Path | None) -> None:
    """Each writer's first posts, with the later ones as samples. `outputs` gets every finding in
    its context and in random order, for a reader to say which are false.
    """
    words, kinds, changed, rows = 0, Counter[str](), 0, []
    for author in read_corpus(corpora, "reddit-train" if corpus == "tuning" else corpus)[:authors]:
        posts = [" ".join(post.rows) for post in author.posts]
        for text in posts[:_POSTS_EACH]:
            words += count_words(text)
            for finding in find_leaks(text, posts[_POSTS_EACH:]):
                kinds[finding.kind] += 1
                changed += finding.default != "keep" and finding.kind != "hidden_mark"
                start, end = finding.span.start, finding.span.end
                before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                rows.append([finding.kind, finding.default, before, text[start:end], after])
    print(f"{kinds.total()} findings in {words} words: {100 * kinds.total() / words:.2f} in 100")
    print(f"  changed by default, hidden marks aside: {changed}")
    for kind, count in kinds.most_common():
        print(f"  {kind:12} {100 * count / words:.2f}")
    if outputs is not None:
        random.Random(0).shuffle(rows)
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        outputs.write_text("".join(lines), encoding="utf-8")
