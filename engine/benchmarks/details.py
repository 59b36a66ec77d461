"""What Anonymize does to details by default: on labelled posts, and on ordinary ones."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import regex

from ownhand import Engine, InputError
from ownhand.privacy.finding import HIDDEN_MARK
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post
from ownhand.privacy.result import places
from ownhand.text.sentences import count_words, sentences
from ownhand.training.corpus import read_corpus

_DETAIL, _FACT = regex.compile(r"\{([^}]*)\}"), regex.compile(r"<([^>]*)>")
_FILLER = regex.compile(r"(?i)^(?:(?:an?|the|my|our|his|her|in|on|at|of|for|to|from|and) )+")
_POSTS_EACH = 3
_CONTEXT = 60


def labelled(file: Path, effort: str, output: Path | None) -> None:
    """A detail is gone if its words no longer stand together, and a fact stays if they all do.

    `output` gets each post's result and its changed sentences, for a reader to say which are
    broken or false, and which details were only half removed.
    """
    engine, counts, rows = Engine(), Counter[str](), []
    for text, details, facts in _posts(file):
        post = engine.anonymize_post(text, effort=effort, seed=0, strength=0)
        left = [words for words in details if places(_core(words), post.text)]
        lost = [words for words in facts if not places(words, post.text)]
        counts.update(details=len(details), left=len(left), facts=len(facts), lost=len(lost))
        counts.update(sentences=len(sentences(text)))
        rows.append({"text": post.text, "left": left, "lost": lost})
    print(f"{len(rows)} posts, {counts['sentences']} sentences")
    for name, total, missed in (
        ("details gone", "details", "left"),
        ("facts kept", "facts", "lost"),
    ):
        if counts[total]:
            done = counts[total] - counts[missed]
            print(f"  {name}: {done} of {counts[total]}, {done / counts[total]:.1%}")
    _write(output, rows)


def ordinary(corpora: Path, corpus: str, authors: int, output: Path | None) -> None:
    """The last authors' first posts. Every change counts, harmless or not, so this is a ceiling."""
    words, kinds, rows = 0, Counter[str](), []
    for author in read_corpus(corpora, corpus)[-authors:]:
        for text in (" ".join(post.rows) for post in author.posts[:_POSTS_EACH]):
            words += count_words(text)
            for edit in Post(text, tuple(find_leaks(text))).result().edits:
                if edit.kind != HIDDEN_MARK:
                    kinds[edit.kind] += 1
                    before = text[max(0, edit.span.start - _CONTEXT) : edit.span.start]
                    rows.append(
                        {"before": before, "old": edit.span.of(text), "new": edit.replacement}
                    )
    rate = 100 * kinds.total() / words
    print(f"{corpus}: {kinds.total()} changes in {words} words, {rate:.2f} in 100")
    print("  " + ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    _write(output, rows)


def _posts(file: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """From lines that are marked in place, or from the JSON Lines of `leaks.recall`."""
    try:
        lines = file.read_text(encoding="utf-8").splitlines()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    for line in lines:
        if file.suffix == ".jsonl":
            post = json.loads(line)
            labels = (label for label in post["labels"] if label["group"] != "identifier")
            yield post["text"], [label["text"] for label in labels], []
        else:
            yield regex.sub(r"[{}<>]", "", line), _DETAIL.findall(line), _FACT.findall(line)


def _core(words: str) -> str:
    """Without its first small words, so that a new article does not count as a change."""
    return _FILLER.sub("", words).strip('"')


def _write(output: Path | None, rows: Sequence[Mapping[str, object]]) -> None:
    if output:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        output.write_text("".join(lines), encoding="utf-8")
