"""What the models propose: single words, infills of two-token windows, and whole sentences.

A model is only a source of guesses. The guard lets through those that keep every word, or put a
listed synonym for it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from ownhand.models.masked_model import MaskedModel
from ownhand.models.writer_model import GAP, WriterModel
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.proposers.swap import Swap, swap_at
from ownhand.revise.synonyms import synonyms_of
from ownhand.text.document import END, START, Document
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.sentences import count_words, passages
from ownhand.text.surrogates import without_surrogates
from ownhand.text.tokens import Token

_OWN_WORD = regex.compile(rf"{START}\p{{Ll}}+{END}")
_PLAIN_SENTENCE = regex.compile(r"[\p{Latin}\d ,'’-]+[.?!]?")
_FROZEN_TAGS = ("NN", "CD", "PRP", "MD")
_INFILL_TOKENS = 7
_SENTENCE_WORDS = range(6, 36)
_PARAPHRASE = "Rewrite this sentence in other words: "


def masked_words(
    document: Document, model: MaskedModel, checkpoint: Checkpoint = unwatched
) -> list[Swap]:
    """A synonym is proposed only if the model ranks it high here, which tells the sense."""
    swaps, parts = [], passages(document.text)
    for done, piece in enumerate(parts):
        tokens = [
            document.tokens[i] for i in document.token_range(piece) if _has_synonym(document, i)
        ]
        if not tokens:
            continue
        spans = [Span(token.start, token.end) for token in tokens]
        found = model.alternatives(
            _straight(piece.of(document.text)),
            [s.shifted(-piece.start) for s in spans],
            part(checkpoint, done / len(parts), (done + 1) / len(parts)),
        )
        for token, span, likely in zip(tokens, spans, found, strict=True):
            fitting = [word for word in likely if word in synonyms_of(token.text, token.tag)]
            swaps += [swap_at(document, span, word, "masked") for word in dict.fromkeys(fitting)]
    return swaps


def infills(
    document: Document, model: WriterModel, checkpoint: Checkpoint = unwatched
) -> list[Swap]:
    windows = [(s, window) for s in _plain_sentences(document) for window in _windows(document, s)]
    prompts = [
        _straight(document.text[s.start : window.start] + GAP + document.text[window.end : s.end])
        for s, window in windows
    ]
    answers = model.answers(prompts, _INFILL_TOKENS, batch=3, checkpoint=checkpoint)
    return [
        swap_at(document, window, answer, "infill")
        for (_, window), own in zip(windows, answers, strict=True)
        for answer in dict.fromkeys(own)
        if _PLAIN_SENTENCE.fullmatch(answer) and plain(answer) != plain(window.of(document.text))
    ]


def paraphrases(
    document: Document, model: WriterModel, checkpoint: Checkpoint = unwatched
) -> list[Swap]:
    sentences = [
        s for s in _plain_sentences(document) if count_words(s.of(document.text)) in _SENTENCE_WORDS
    ]
    swaps = []
    for done, sentence in enumerate(sentences):
        text = _straight(sentence.of(document.text))
        (answers,) = model.answers(
            [_PARAPHRASE + text],
            2 * count_words(text) + 8,
            batch=1,
            checkpoint=part(checkpoint, done / len(sentences), (done + 1) / len(sentences)),
        )
        for answer in filter(_PLAIN_SENTENCE.fullmatch, dict.fromkeys(answers)):
            span, new = _differing_words(text, answer)
            if new and span.end > span.start:
                swaps.append(swap_at(document, span.shifted(sentence.start), new, "paraphrase"))
    return swaps


def _straight(text: str) -> str:
    """With the same offsets, and as the models saw most of their text."""
    return without_surrogates(text.replace("’", "'"))


def _has_synonym(document: Document, index: int) -> bool:
    token = document.tokens[index]
    # A particle or a preposition belongs to its verb: "look after" is no kind of searching.
    is_bound = any(child.role in ("prt", "dative") for child in document.children(index))
    return bool(synonyms_of(token.text, token.tag)) and _is_free(document, token) and not is_bound


def _is_free(document: Document, token: Token) -> bool:
    word = _OWN_WORD.match(document.text, token.start)
    is_whole = word is not None and word.end() == token.end
    return (
        is_whole
        and not token.tag.startswith(_FROZEN_TAGS)
        and token.role not in ("aux", "auxpass", "neg")
        and not document.is_protected(Span(token.start, token.end))
    )


def _plain_sentences(document: Document) -> Sequence[Span]:
    return [
        sentence
        for sentence in document.sentences
        if _PLAIN_SENTENCE.fullmatch(sentence.of(document.text))
        and document.is_prose(sentence.start)
        and not document.is_protected(sentence)
        and count_words(sentence.of(document.text)) < _SENTENCE_WORDS.stop
    ]


def _windows(document: Document, sentence: Span) -> Iterator[Span]:
    """Two free tokens, at least one of which the guard could let change."""
    for indices in pairwise(document.token_range(sentence)):
        first, second = (document.tokens[index] for index in indices)
        is_free = _is_free(document, first) and _is_free(document, second)
        if is_free and any(_has_synonym(document, index) for index in indices):
            yield Span(first.start, second.end)


def _differing_words(old: str, new: str) -> tuple[Span, str]:
    """The span of `old` between the words that both share at each end, and `new`'s words there."""
    before, after = old.split(" "), new.split(" ")
    start = 0
    while min(len(before), len(after)) > 1 and before[0] == after[0]:
        start += len(before.pop(0)) + 1
        after.pop(0)
    while min(len(before), len(after)) > 1 and before[-1] == after[-1]:
        del before[-1], after[-1]
    changed = " ".join(after) if before != after else ""
    return Span(start, start + len(" ".join(before))), changed
