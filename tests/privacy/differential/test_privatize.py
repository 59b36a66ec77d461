"""With the real models."""

import math
from random import Random
from threading import Event

import numpy as np
import pytest
import regex
import torch
import transformers

import ownhand
from ownhand.models.catalogue import lookup, require
from ownhand.privacy.differential import masked, paraphrase
from ownhand.privacy.differential.sampler import Sampler

TEXT = "I called my landlord twice last week, but he never came. Should I stop paying the rent?"


@pytest.fixture(scope="module")
def engine(model_folders):
    """Its own, so that a gigabyte is freed afterwards."""
    return ownhand.Engine()


@pytest.fixture(scope="module")
def masked_model(engine):
    return engine.models.masked


@pytest.fixture(scope="module")
def paraphrase_model(engine):
    return engine.models.paraphrase


def kept(text):
    """The share of the original's words that `text` has."""
    before, after = (set(regex.findall(r"\w+", side.lower())) for side in (TEXT, text))
    return len(before & after) / len(before)


def by_mask(model, text, epsilon, **options):
    return masked.rewrite(model, text, Sampler(epsilon, masked.BOUNDS, Random(0)), **options)


def test_the_engine_charges_every_token_and_draws_afresh_each_time(engine):
    first, second = (engine.privatize(TEXT, epsilon=1, mechanism="mlm") for _ in range(2))
    assert first.text != second.text
    assert (first.tokens, first.epsilon_total) == (20, 20)
    assert first.unprotected == ("The text's exact length in tokens.",)
    assert first.text not in repr(first)


def test_a_tight_budget_keeps_nothing_and_a_large_one_nearly_all(masked_model):
    tight = by_mask(masked_model, TEXT, 1).text
    assert kept(tight) == 0 and tight.isprintable() and "\ufffd" not in tight
    assert kept(by_mask(masked_model, TEXT, 250).text) > 0.7


def test_the_loose_form_lets_through_what_it_says_and_charges_for_the_rest(masked_model):
    result = by_mask(masked_model, TEXT, 1, loose=True)
    assert regex.fullmatch(r"I.+ my.+, but he never.+\. Should I.+ the.+\?", result.text)
    assert "landlord" not in result.text and result.tokens == 9
    assert "Function words and punctuation" in result.unprotected[1]


def test_no_token_of_a_long_or_odd_text_escapes_the_sampler(masked_model):
    text = "Mail zq@example.org 😀 <mask> </s> `code` " * 4
    result = by_mask(masked_model, text, 0.01)
    assert result.tokens > 64
    assert not regex.search(r"example|😀|<mask>|</s>|`code`", result.text)


def test_batched_logits_are_those_of_the_whole_model(masked_model):
    tokens, _ = masked_model.vocabulary.encode(TEXT)
    groups = masked.mask_groups(range(len(tokens)))
    batched = masked_model.logits(tokens, groups)[-len(groups[-1]) :]
    network = transformers.RobertaForMaskedLM.from_pretrained(require(lookup("masked")))
    with torch.inference_mode():
        whole = network(torch.tensor([masked_model.pair(tokens, groups[-1])])).logits[0].numpy()
    rows = [len(tokens) + 3 + at for at in groups[-1]]
    assert np.abs(batched - whole[rows][:, masked_model.vocabulary.writable]).mean() < 0.2


def test_texts_that_share_a_batch_each_get_their_own_paraphrase(paraphrase_model):
    texts = [TEXT, "The bridge was closed.", "Bananas are cheap at the market on Fridays."]
    sampler = Sampler(250, paraphrase.BOUNDS, Random(0))
    rent, bridge, fruit = paraphrase.rewrite(paraphrase_model, texts, sampler)
    assert kept(rent.text) > 0.3 and "bridge" in bridge.text and "anana" in fruit.text
    assert rent.epsilon_total == bridge.epsilon_total == 250 * 48


def test_a_tight_paraphrase_runs_to_the_same_limit_whatever_the_length(engine):
    result = engine.privatize("Hello there.", epsilon=1, mechanism="paraphrase")
    assert result.epsilon_total == 48 and "Hello there" not in result.text


@pytest.mark.parametrize(
    "epsilon", [0, -1, math.nan, math.inf, -math.inf, 10**400, "5", None, True]
)
def test_an_epsilon_that_is_not_a_positive_finite_number_is_refused(engine, epsilon):
    with pytest.raises(ownhand.InputError, match="above 0"):
        engine.privatize(TEXT, epsilon)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \u200b\n", {}, "empty"),
        (b"bytes", {}, "string"),
        ("Der Vermieter hat die Heizung immer noch nicht repariert.", {}, "English"),
        (TEXT, {"mechanism": "gpt"}, "mlm, paraphrase"),
        (TEXT, {"mechanism": "paraphrase", "loose": True}, "loose"),
    ],
)
def test_other_bad_input_is_refused(engine, text, options, cause):
    with pytest.raises(ownhand.InputError, match=cause):
        engine.privatize(text, **options)


def test_it_can_be_cancelled_half_way(engine):
    stop = Event()
    with pytest.raises(ownhand.Cancelled):
        engine.privatize(f"{TEXT} " * 40, progress=lambda done: done and stop.set(), cancel=stop)
