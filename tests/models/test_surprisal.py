from itertools import zip_longest

import pytest

from ownhand.jobs import run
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
    assert run(Surprisal(model).rises(context, PASSAGE, VARIANTS)) == pytest.approx(
        expected, abs=0.01
    )


def test_a_long_passage_is_read_with_pauses_and_to_the_same_answer(model):
    stem = [model.start, *model.encode("\n")]
    old, new = (model.encode(text + "\n") for text in (LONG, LONG_VARIANTS[0]))
    passage, variant = model.log_likelihoods(stem, [old, new])
    surprisal, pauses = Surprisal(model), []
    run(surprisal.rises((model.start,), PASSAGE, VARIANTS))
    late, early = run(surprisal.rises((model.start,), LONG, LONG_VARIANTS), pauses.append)
    assert len(pauses) > len(old) / 32 + 1
    assert late == pytest.approx(passage - variant, abs=0.01)
    (alone,) = run(Surprisal(model).rises((model.start,), LONG, LONG_VARIANTS[1:]))
    assert early == pytest.approx(alone, abs=0.01)


def test_two_jobs_that_take_turns_get_their_own_answers(model):
    other = LONG.replace("it rained", "the dog barked")
    questions = [
        ((model.start,), LONG, LONG_VARIANTS),
        ((model.start, *model.encode("Hello.")), other, [other.replace("we left", "we went")]),
    ]
    shared, found = Surprisal(model), {}

    def ask(number):
        found[number] = yield from shared.rises(*questions[number])

    list(zip_longest(ask(0), ask(1)))
    for number, question in enumerate(questions):
        assert found[number] == pytest.approx(run(Surprisal(model).rises(*question)), abs=0.01)


def test_the_writers_samples_make_their_own_words_less_surprising(model):
    surprisal, samples = Surprisal(model), "We made an error. That error was my error.\n\n"
    plain, adapted = (
        run(surprisal.rises((model.start, *model.encode(text)), PASSAGE, VARIANTS[:1]))[0]
        for text in ("", samples)
    )
    assert adapted < plain - 1
