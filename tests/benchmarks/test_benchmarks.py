from functools import partial

import numpy as np
import pytest
import torch
from corpora import write_corpus
from scipy.special import expit

from benchmarks.attackers import Attackers
from benchmarks.likeness import log_odds
from benchmarks.metrics import equal_error_rate
from benchmarks.protocol import Study, across_topics, load_study, shortened
from benchmarks.suggesting import typist
from benchmarks.suggesting.batched import Batched
from benchmarks.suggesting.writers import adapted_to
from ownhand.models.device import choose_device


@pytest.fixture
def study(tmp_path):
    write_corpus(tmp_path, "made-up", authors=200)
    return load_study(tmp_path, "made-up")


def test_the_equal_error_rate_of_known_distributions():
    noise = np.random.default_rng(0).normal(size=(1000, 1000))
    assert equal_error_rate(noise) == pytest.approx(0.5, abs=0.03)
    # Two unit normals, two deviations apart, cross at 0.159; reversed scores count the same.
    for shift in (2, -2):
        assert equal_error_rate(noise + shift * np.eye(1000)) == pytest.approx(0.159, abs=0.02)


def test_posts_are_cut_to_whole_sentences_within_forty_words():
    sentence = "One two three four five six seven eight nine ten eleven twelve."
    assert shortened(" ".join([sentence] * 5)) == " ".join([sentence] * 3)
    assert shortened("word " * 99) == " ".join(["word"] * 40)


def test_the_attacker_and_the_unseen_profile_share_no_post(study, tmp_path):
    assert (len(study.scored), len(study.background)) == (180, 20)
    for subject in (study.scored[0], across_topics(tmp_path, "made-up").scored[0]):
        posts = [*subject.known, *subject.targets, *subject.others]
        assert (len(subject.known), len(subject.targets), len(set(posts))) == (8, 8, len(posts))


def test_each_attacker_links_own_posts_and_not_shuffled_ones(study):
    small = Study(study.scored[:30], study.background)
    attackers, targets = Attackers(small), [subject.targets for subject in small.scored]
    assert max(map(equal_error_rate, attackers.scores(targets).values())) < 0.15
    assert min(map(equal_error_rate, attackers.scores(targets[1:] + targets[:1]).values())) > 0.3


def test_the_likeness_benchmark_measures_what_the_engine_returns(study, engine):
    first, second = study.scored[:2]
    odds = log_odds(engine, Study([first, second], []))
    expected = engine.likeness(first.targets, engine.style(second.known))
    assert expit(odds[0, 1]) == pytest.approx(expected, rel=1e-3)


@pytest.mark.models
def test_the_key_that_accepts_is_counted():
    adapted, text = adapted_to(["Zqux wonderful."] * 9), "Zqux wonderful."
    assert typist.hits(adapted, [text]) == 1
    # One letter, and Tab.
    assert typist.typed(adapted, [text]) == (len(text) - 2, 1, 1, 1, len(text) - 1, len(text) - 1)


def test_searches_that_share_a_pass_get_their_own_answers(exact_model, model_folders):
    model = Batched(model_folders["suggest"], choose_device("cpu"), torch.float32)
    stem = [model.start, *model.encode("It rained, so")]
    texts = [[*stem, *model.encode(rest)] for rest in (" we stayed in", " we left", " I read")]
    found = model.run_all(stem, [partial(model.next_probabilities, text) for text in texts])
    expected = [exact_model.next_probabilities(text) for text in texts]
    assert np.array(found) == pytest.approx(np.array(expected), abs=1e-4)
