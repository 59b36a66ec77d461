import pytest

from ownhand.models.surprisal import Surprisal

PASSAGE = "We made a big mistake."
VARIANTS = ["We made a big error.", "We made a big purple mistake.", "We made a big."]
LONG = "We made a big mistake, " + "and then it rained all through the night, " * 8 + "so we left."
# The last edit comes first, so that the answers are not in the order in which they are read.
LONG_VARIANTS = [LONG.replace("we left", "we went"), LONG.replace("mistake", "error")]


@pytest.fixture
def model(exact_model):
    return exact_model


def test_the_tree_agrees_with_reading_each_variant_whole(model):
    context = (model.start, *model.encode("It rained all day."))
    stem = [*context, *model.encode("\n")]
    whole = [model.encode(text + "\n") for text in (PASSAGE, *VARIANTS)]
    passage, *variants = model.log_likelihoods(stem, whole)
    expected = [passage - variant for variant in variants]
    assert Surprisal(model).rises(context, PASSAGE, VARIANTS) == pytest.approx(expected, abs=0.01)


def test_a_long_passage_is_read_in_chunks_to_the_same_answer(model):
    stem = [model.start, *model.encode("\n")]
    old, new = (model.encode(text + "\n") for text in (LONG, LONG_VARIANTS[0]))
    passage, variant = model.log_likelihoods(stem, [old, new])
    surprisal = Surprisal(model)
    surprisal.rises((model.start,), PASSAGE, VARIANTS)
    late, early = surprisal.rises((model.start,), LONG, LONG_VARIANTS)
    assert len(old) > model.chunk
    assert late == pytest.approx(passage - variant, abs=0.01)
    (alone,) = Surprisal(model).rises((model.start,), LONG, LONG_VARIANTS[1:])
    assert early == pytest.approx(alone, abs=0.01)


def test_the_writers_samples_make_their_own_words_less_surprising(model):
    surprisal, samples = Surprisal(model), "We made an error. That error was my error.\n\n"
    plain, adapted = (
        surprisal.rises((model.start, *model.encode(text)), PASSAGE, VARIANTS[:1])[0]
        for text in ("", samples)
    )
    assert adapted < plain - 1
