import pytest
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.style.regressor import bundled_regressor
from ownhand.style.style import Source
from ownhand.suggest.guidance import pushes
from ownhand.suggest.limits import Lists


@pytest.fixture(scope="module")
def voices(engine):
    return [engine.suggesting.voice([Source(tuple(own))], Lists()) for own in (CASUAL, FORMAL)]


def agreements(prefix, additions, voice):
    return bundled_regressor().agreements([(prefix, additions)], voice.vector)[0]


def test_a_beginning_foretells_its_writer(voices):
    beginnings = [CASUAL_POST[:60], FORMAL_POST[:60]]
    assert [agreements("", beginnings, voice).argmax() for voice in voices] == [0, 1]


def test_a_batch_gives_what_each_whole_text_gives(voices):
    prefix, additions = "Well, we left early and I don", ["'t", "t", " know", " Lee", "...", "\n"]
    whole = [agreements("", [prefix + added], voices[0])[0] for added in additions]
    assert agreements(prefix, additions, voices[0]) == pytest.approx(whole, abs=1e-2)


def test_guidance_pushes_toward_the_writer_within_bounds(voices):
    questions = [("I", [" dont", " do not"]), ("I", [])]
    casual, formal = (pushes(questions, voice.vector, 1000)[0] for voice in voices)
    assert casual.tolist() == [2.5, -2.5] and formal.tolist() == [-2.5, 2.5]
    assert pushes(questions, None, 1)[0].tolist() == [0, 0]
