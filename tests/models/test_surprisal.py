import pytest

from ownhand.jobs import run
from ownhand.models.surprisal import Surprisal

PASSAGE = "We made a big mistake."
VARIANTS = ["We made a big error.", "We made a big purple mistake.", "We made a big."]


@pytest.fixture
def model(exact_model):
    return exact_model


def test_the_tree_agrees_with_reading_each_variant_whole(model):
    context = (model.start, *model.encode("It rained all day."))
    stem = [*context, *model.encode("\n")]
    whole = [model.encode(text + "\n") for text in (PASSAGE, *VARIANTS)]
    passage, *variants = model.log_likelihoods(stem, whole)
    expected = [passage - variant for variant in variants]
    assert run(Surprisal(model).rises(context, PASSAGE, VARIANTS)) == pytest.approx(
        expected, abs=0.01
    )


def test_the_writers_samples_make_their_own_words_less_surprising(model):
    surprisal, samples = Surprisal(model), "We made an error. That error was my error.\n\n"
    plain, adapted = (
        run(surprisal.rises((model.start, *model.encode(text)), PASSAGE, VARIANTS[:1]))[0]
        for text in ("", samples)
    )
    assert adapted < plain - 1
