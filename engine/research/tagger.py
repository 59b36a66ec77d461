"""Trains the tagger: `python -m research.tagger OUTPUT CORPORA`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import regex
import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.deberta import Deberta
from ownhand.models.network import Adapter
from ownhand.privacy.tagger import windows
from ownhand.privacy.tags import LABELS, NAMES, words_of
from ownhand.text.edits import Edit, apply_edits
from ownhand.text.lexicon import entry
from research.fitting import Task, arguments, fit, trainable, with_head
from research.posts import Mark, MarkedPost, training_posts

Example = tuple[Sequence[int], list[int]]
"""Tokens, and their labels."""
_IGNORED = -100


def labelled_words(post: MarkedPost) -> list[tuple[str, str]]:
    return [
        (word.of(post.text), next((m.label for m in post.marks if m.span.overlaps(word)), "none"))
        for word in words_of(post.text)
    ]


def partly_hidden(post: MarkedPost, random: Random) -> MarkedPost:
    """Now and then with most stand-ins in place, so that it does not flag our own results."""
    if random.random() > 0.12:
        return post
    edits, marks = list[Edit](), list[Mark]()
    for mark in post.marks:
        if mark.stand_in is not None and mark.label != "point" and random.random() < 0.8:
            edits.append(Edit(mark.span, mark.stand_in, "", ""))
        else:
            marks.append(replace(mark, span=mark.span.shifted(sum(e.growth for e in edits))))
    return replace(post, text=apply_edits(post.text, edits), marks=marks)


def is_name(word: str, label: str) -> bool:
    is_long = word.isalpha() and len(word) > 2 and word.lower() != "mrs"
    return label in ("person", "self") and is_long and not entry(word).is_ordinary


def mistyped(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 1)
    head, letter, rest = word[:at], word[at], word[at + 1 :]
    clipped = word[0] + regex.sub("[aeiou]", "", word[1:])
    slips = head + rest, head + letter * 2 + rest, head + rest[0] + letter + rest[1:], clipped
    return random.choice(slips)


def varied(words: Sequence[tuple[str, str]], names: Sequence[str], random: Random) -> list[str]:
    """With other names, letter case and slips now and then, so that it learns from the context."""
    swaps = {word.lower(): random.choice(names) for word, label in words if is_name(word, label)}
    is_swapped, (case,) = (
        random.random() < 0.5,
        random.choices((str, str.lower, str.upper), (77, 20, 3)),
    )
    found, slips = [], random.choice((0, 0, 0.06))
    for word, label in words:
        if word.isalpha() and len(word) > 3 and random.random() < slips and label not in NAMES:
            word = mistyped(word, random)
        if is_swapped and is_name(word, label):
            name = swaps[word.lower()]
            is_upper = word.isupper() or random.random() < 0.05
            word = name.upper() if is_upper else name if word.islower() else name.title()
        found.append(case(word))
    return found


def examples(network: Deberta, posts: Sequence[MarkedPost], random: Random) -> Iterator[Example]:
    labelled = [labelled_words(partly_hidden(post, random)) for post in posts]
    names = sorted({word.lower() for own in labelled for word, kind in own if is_name(word, kind)})
    for words in labelled:
        for window in windows(network, varied(words, names, random)):
            labels = [_IGNORED if n < 0 else LABELS.index(words[n][1]) for n in window.words]
            yield window.tokens, labels


def main() -> None:
    parser = arguments(passes=5, tokens=4000, rate=1.2e-3, rank=32)
    parser.add_argument("corpora", type=Path)
    options = parser.parse_args()
    network, posts = trainable(Deberta, "entailment"), training_posts(options.corpora)

    def one_pass(is_held_out: bool, random: Random) -> list[Example]:
        own = [post for post in posts if post.is_for_tuning == is_held_out]
        return [*examples(network, own, random)]

    def loss(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        logits = network.tag([tokens for tokens, _ in batch], adapter)
        wanted = torch.tensor([label for _, own in batch for label in own], device=logits.device)
        return functional.cross_entropy(logits, wanted, ignore_index=_IGNORED)

    task = Task(one_pass, lambda one: len(one[0]), loss)
    fit(network, task, with_head(network, len(LABELS), options.rank), options)


if __name__ == "__main__":
    main()
