"""What Anonymize does to the details of posts that were labelled beforehand."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import regex

from ownhand import Engine
from ownhand.privacy.leaks.clue import listed
from ownhand.privacy.post import Post
from ownhand.privacy.tags import NAMES
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.lexicon import entry
from ownhand.text.sentences import sentences
from research.posts import Mark, MarkedPost, read_posts

_WORD = regex.compile(r"\p{L}+|\d+")


def report(file: Path, corpora: Path | None, output: Path | None) -> None:
    """`output` gets the changed sentences, for a reader to say which are broken or false."""
    engine, posts = Engine(), [*read_posts(file, corpora)]
    results = [Post(post.text, tuple(engine.leaks(post.text))).result().edits for post in posts]
    print(summary(posts, results))
    if output:
        rows = (
            {
                "post": post.text,
                "result": apply_edits(post.text, own),
                "changed": changed(post, own),
            }
            for post, own in zip(posts, results, strict=True)
        )
        output.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def summary(posts: Sequence[MarkedPost], results: Iterable[Sequence[Edit]]) -> str:
    counts = Counter[str]()
    for post, edits in zip(posts, results, strict=True):
        marks = [mark for mark in post.marks if mark.label != "point"]
        left = [mark for mark in marks if is_left(post.text, mark, edits)]
        for prefix, own in (("", marks), ("left ", left)):
            counts[f"{prefix}details"] += len(own)
            counts[f"{prefix}names"] += sum(bool(_names(post.text, mark)) for mark in own)
        counts["named"] += any(m.label in ("self", "person") and _names(post.text, m) for m in left)
        every = (Span(*word.span()) for word in _WORD.finditer(post.text))
        others = [word for word in every if not any(m.span.overlaps(word) for m in post.marks)]
        counts.update(words=len(others), lost=sum(not _stays(post.text, w, edits) for w in others))
    shares = (
        (f"{name} gone", counts[name] - counts[f"left {name}"], counts[name])
        for name in ("details", "names")
    )
    rows = (
        *shares,
        ("other words lost", counts["lost"], counts["words"]),
        ("posts that still name a person", counts["named"], len(posts)),
    )
    return "; ".join(f"{name} {n / max(of, 1):.1%} ({n} of {of})" for name, n, of in rows)


def is_left(text: str, mark: Mark, edits: Sequence[Edit]) -> bool:
    """A name is gone if none of its words is left, and another detail if at most half are."""
    if names := _names(text, mark):
        return any(_stays(text, word, edits) for word in names)
    words = _words(text, mark)
    return sum(_stays(text, word, edits) for word in words) > len(words) / 2


def changed(post: MarkedPost, edits: Sequence[Edit]) -> list[tuple[str, str]]:
    """Each sentence that the edits touch, before and after."""
    spans: list[Span] = []
    for sentence in sentences(post.text):
        if own := [edit.span for edit in edits if edit.span.overlaps(sentence)]:
            span = Span(min(sentence.start, own[0].start), max(sentence.end, own[-1].end))
            is_joined = spans and spans[-1].overlaps(span)
            spans.append(Span(spans.pop().start, span.end) if is_joined else span)
    return [
        (
            span.of(post.text),
            apply_edits(
                span.of(post.text), [e.shifted(-span.start) for e in edits if e.span.overlaps(span)]
            ),
        )
        for span in spans
    ]


def _words(text: str, mark: Mark) -> list[Span]:
    """Those that tell: neither small words, nor what the label's own stand-in keeps."""
    spared = {*_WORD.findall((mark.stand_in or "").lower()), "s"}
    found = [Span(*word.span()) for word in _WORD.finditer(text, mark.span.start, mark.span.end)]
    found = [word for word in found if word.of(text).lower() not in spared] or found
    return [word for word in found if word.of(text).lower() not in listed("small_words")] or found


def _names(text: str, mark: Mark) -> list[Span]:
    if mark.label not in NAMES:
        return []
    words = [word for word in _words(text, mark) if word.of(text).isalpha()]
    names = [w for w in words if w.of(text)[0].isupper() or not entry(w.of(text)).is_ordinary]
    return names or (words if mark.label in ("self", "person") else [])


def _stays(text: str, word: Span, edits: Sequence[Edit]) -> bool:
    edit = next((edit for edit in edits if edit.span.overlaps(word)), None)
    return edit is None or word.of(text).lower() in _WORD.findall(edit.replacement.lower())
