"""The exact distribution of each mechanism's outputs, through its real code, on a toy model."""

import math
from collections import defaultdict
from random import Random

import numpy as np
import pytest

from ownhand.privacy.differential import masked, paraphrase
from ownhand.privacy.differential.sampler import Sampler
from ownhand.text.edits import Span

BOUNDS = (-1.0, 3.0)
PIECES = [" the", " cat", " dog", "", ""]
END, START = 3, 4


class ToyVocabulary:
    pieces, writable = PIECES, (0, 1, 2)

    def encode(self, text):
        found = [word for word in text.split() if f" {word}" in PIECES]
        spans = [Span(4 * at, 4 * at + 3) for at in range(len(found))]
        return [PIECES.index(f" {word}") for word in found], spans


def favouring(token, size):
    """Far outside the bounds, as a model that is sure of the original would be."""
    return np.where(np.arange(size) == token, 40.0, -40.0).astype(np.float32)


class ToyMasked:
    vocabulary = ToyVocabulary()

    def logits(self, tokens, groups):
        return [favouring(tokens[at], 3) for group in groups for at in group]


class ToyParaphraser:
    """Copies its one prompt, and stops."""

    vocabulary, start, end, choices = ToyVocabulary(), START, END, (0, 1, 2, END)

    def read(self, prompts, longest):
        rest = iter([*prompts[0][1:], *[END] * longest])
        return lambda last: [favouring(next(rest), 4)]


class Unfinished(Exception):
    pass


class Scripted(Sampler):
    """Takes a given path, and multiplies the probabilities that `weights` gives its steps."""

    def follow(self, path):
        self._path, self.probability = list(path), 1.0

    def draw(self, logits):
        if not self._path:
            raise Unfinished(len(logits))
        weights = self.weights(logits)
        self.probability *= weights[self._path[0]] / weights.sum()
        return self._path.pop(0)


class TopTwo(Scripted):
    def weights(self, logits):
        weights = super().weights(logits)
        weights[np.argsort(weights, kind="stable")[:-2]] = 0
        return weights


class Unclipped(Scripted):
    def weights(self, logits):
        return np.exp(logits.astype(np.float64) * self.epsilon / (2 * (BOUNDS[1] - BOUNDS[0])))


def by_mask(text, sampler):
    return masked.rewrite(ToyMasked(), text, sampler)


def by_paraphrase(text, sampler):
    return paraphrase.rewrite(ToyParaphraser(), [text], sampler)[0]


def distribution(mechanism, text, sampler):
    """Of all that is returned: the text, and the budget that is stated with it."""
    found, paths = defaultdict(float), [()]
    while paths:
        sampler.follow(path := paths.pop())
        try:
            result = mechanism(text, sampler)
        except Unfinished as fork:
            paths += [(*path, choice) for choice in range(fork.args[0])]
        else:
            found[result] += sampler.probability
    assert sum(found.values()) == pytest.approx(1)
    return found


def share_of_budget(mechanism, texts, sampler):
    """The largest log ratio of an output's two probabilities, over the ε that was promised."""
    first, second = (distribution(mechanism, text, sampler) for text in texts)
    pairs = [(first[out], second[out], out.epsilon_total) for out in {*first, *second}]
    return max(
        abs(math.log(a / b)) / total if a and b else math.inf for a, b, total in pairs if a or b
    )


CASES = [
    pytest.param(by_mask, ("the", "dog"), id="mlm, one token"),
    pytest.param(by_mask, ("the cat cat", "dog dog the"), id="mlm"),
    pytest.param(by_paraphrase, ("the cat cat", "dog"), id="paraphrase, unequal lengths"),
]


@pytest.fixture(autouse=True)
def few_tokens(monkeypatch):
    monkeypatch.setattr(paraphrase, "MOST_TOKENS", 3)


@pytest.mark.parametrize("epsilon", [0.1, 2, 250])
@pytest.mark.parametrize(("mechanism", "texts"), CASES)
def test_no_output_is_more_than_exp_epsilon_times_likelier_for_one_text(mechanism, texts, epsilon):
    assert 0.25 < share_of_budget(mechanism, texts, Scripted(epsilon, BOUNDS)) <= 1


@pytest.mark.parametrize("flawed", [TopTwo, Unclipped])
@pytest.mark.parametrize(("mechanism", "texts"), CASES)
def test_the_bound_breaks_with_top_k_or_without_clipping(mechanism, texts, flawed):
    assert share_of_budget(mechanism, texts, flawed(2, BOUNDS)) > 1


@pytest.mark.parametrize("epsilon", [0.1, 2, 250])
def test_the_worst_logits_use_nearly_all_of_a_tokens_budget_and_no_more(epsilon):
    logits, sampler = favouring(0, 1000), Sampler(epsilon, BOUNDS)
    first, second = sampler.weights(logits), sampler.weights(-logits)
    loss = math.log(first[0] / first.sum()) - math.log(second[0] / second.sum())
    assert 0.5 * epsilon < loss <= epsilon


def test_the_loose_form_has_no_bound_between_texts_with_other_function_words():
    def loosely(text, sampler):
        return masked.rewrite(ToyMasked(), text, sampler, loose=True)

    assert share_of_budget(loosely, ("the cat", "the dog"), Scripted(2, BOUNDS)) <= 1
    assert share_of_budget(loosely, ("the cat", "cat the"), Scripted(2, BOUNDS)) == math.inf


def test_real_draws_follow_the_computed_distribution():
    exact = distribution(by_mask, "the cat", Scripted(3, BOUNDS))
    sampler = Sampler(3, BOUNDS, Random(0))
    drawn = [by_mask("the cat", sampler) for _ in range(3000)]
    for output, probability in exact.items():
        assert abs(drawn.count(output) - 3000 * probability) < 4 * math.sqrt(3000 * probability)
