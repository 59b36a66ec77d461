import numpy as np
import pytest
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.style.regressor import bundled_regressor
from ownhand.style.style import Source
from ownhand.suggest.limits import Lists


@pytest.fixture(scope="module")
def voices(engine):
    return [engine.voice([Source(tuple(own))], Lists()) for own in (CASUAL, FORMAL)]


def likelihoods(prefix, additions, voice):
    return bundled_regressor().log_likelihoods([(prefix, additions)], voice.vector)[0]


def test_a_beginning_foretells_its_writer(voices):
    beginnings = [CASUAL_POST[:60], FORMAL_POST[:60]]
    assert [likelihoods("", beginnings, voice).argmax() for voice in voices] == [0, 1]


def test_a_batch_gives_what_each_whole_text_gives(voices):
    prefix, additions = "Well, we left early and I don", ["'t", "t", " know", " Lee", "...", "\n"]
    whole = [likelihoods("", [prefix + added], voices[0])[0] for added in additions]
    assert likelihoods(prefix, additions, voices[0]) == pytest.approx(whole, abs=1e-2)


def test_guidance_shares_out_the_same_chance_toward_the_writer(engine, voices):
    model = engine.models.language
    tokens, even = np.array(model.encode(" i I")), np.array([0.2, 0.2])
    casual, formal = (
        engine.adapted(voice).guided(["so then"], [tokens], [even], 0.15)[0] for voice in voices
    )
    assert casual[0] > 0.2 > formal[0]
    assert [casual.sum(), formal.sum()] == pytest.approx([0.4, 0.4])
