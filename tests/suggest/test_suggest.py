import pytest
import torch
from writers import CASUAL, FORMAL

import ownhand
from ownhand.jobs import run
from ownhand.suggest.prompt import build_prompt
from ownhand.suggest.ranking import ranked


@pytest.fixture
def model(engine):
    return engine._tasks.shelf.language


@pytest.mark.parametrize(
    ("prefix", "start"),
    [
        ("Thank you very", " much"),
        ("Thank you very ", "much"),
        ("Thank you very mu", "ch"),
        ("The President of the United Sta", "tes"),
    ],
)
def test_a_suggestion_is_what_to_append(engine, prefix, start):
    assert engine.suggest(prefix, None)[0].text.startswith(start)


def test_suggestions_differ_and_come_best_first(engine, casual):
    found = engine.suggest("i dont think the", casual)
    assert len({suggestion.text for suggestion in found}) == 3
    assert 1 >= found[0].confidence >= found[1].confidence >= found[2].confidence > 0


def test_the_samples_change_what_is_suggested(engine):
    me = engine.style([f"{sample} Cheers from the allotment." for sample in FORMAL[:5]])
    prefix = "The beans are up. Cheers from the"
    assert engine.suggest(prefix, me)[0].text.startswith(" allotment")
    assert not engine.suggest(prefix, None)[0].text.startswith(" allotment")


def test_addresses_and_long_numbers_stay_out_of_the_context(model):
    prompt = build_prompt(model, ["Ring 07700 900123 or mail jo@example.org, please."], "")
    assert model.decode(prompt.tokens[1:]) == "Ring  or mail , please.\n\n"


def test_a_special_token_in_the_text_stays_text(model):
    assert not set(build_prompt(model, [], "a <|endoftext|> b.").tokens[1:]) & set(model.special)


def test_the_cache_is_reused_and_gives_what_a_fresh_pass_gives(model):
    context = build_prompt(model, CASUAL, "").tokens
    run(model.next_probabilities([*context, *model.encode("something else entirely")]))
    tokens = [*context, *model.encode("i dont")]
    steps = []
    cached = run(model.next_probabilities(tokens), steps.append)
    assert steps == [1.0, 1.0]
    with torch.inference_mode():
        logits = model._model(torch.tensor([tokens], device=model._device.target)).logits
    assert torch.allclose(cached, logits[0, -1].float().softmax(0).cpu(), atol=5e-3)


def test_two_jobs_may_take_turns_on_the_cache(model):
    first, second = (build_prompt(model, samples, "").tokens for samples in (CASUAL, FORMAL[:2]))
    expected = run(model.next_probabilities(first))
    run(model.next_probabilities(second))
    interrupted = model.next_probabilities(first)
    next(interrupted)
    run(model.next_probabilities(second))
    assert torch.allclose(run(interrupted), expected, atol=5e-3)


def test_a_draft_longer_than_the_window_is_read_from_its_end(engine):
    prefix = "It rained all day. " * 5000 + "Thank you very"
    assert engine.suggest(prefix, None, count=1)[0].text.startswith(" much")


def test_continuing_finishes_a_sentence_and_repeats_with_a_seed(engine, formal):
    added = engine.continue_text("I do not believe that the", formal, seed=1)
    assert added.startswith(" ") and added.endswith(".")
    assert added == engine.continue_text("I do not believe that the", formal, seed=1)


def test_branches_give_what_separate_passes_give_and_leave_the_cache(model):
    stem = build_prompt(model, FORMAL[:1], "It rained.").tokens
    endings = [model.encode(text) for text in (" We stayed indoors all day.", " So it goes.")]
    run(model.next_probabilities(stem[:9]))
    found = model.log_likelihoods(stem, endings)
    assert model._cached == stem[:9]
    for ending, likelihood in zip(endings, found, strict=True):
        inputs = torch.tensor([[*stem, *ending[:-1]]], device=model._device.target)
        with torch.inference_mode():
            following = model._model(inputs).logits[0, -len(ending) :].float().log_softmax(1).cpu()
        expected = float(following[range(len(ending)), ending].sum())
        assert likelihood == pytest.approx(expected, rel=0.01)

    branches = model.fork(stem)
    branches.extend([endings[0][:1], endings[1][:2]])
    _, later = branches.extend([[], endings[1][2:3]])
    expected = run(model.next_probabilities([*stem, *endings[1][:3]]))
    assert torch.allclose(later[0].exp(), expected, atol=5e-3)


def test_an_ending_that_belongs_beats_a_likelier_one_and_a_copy(model):
    prompt = build_prompt(model, [], "The violinist tuned her strings before the concert.")
    copy, bland = " The violinist tuned her strings.", " It was a good day."
    apt = " The orchestra waited for the conductor."
    likelihoods = model.log_likelihoods(prompt.tokens, [model.encode(bland), model.encode(apt)])
    assert likelihoods[0] > likelihoods[1]
    assert run(ranked(model, prompt, [copy, bland, apt])) == [apt, bland, copy]


def test_continuing_completes_the_word_being_typed(engine):
    assert engine.continue_text("The President of the United Sta", seed=0).startswith("tes")


def test_a_missing_model_says_how_to_get_it(no_models):
    with pytest.raises(ownhand.ModelError, match=r"271 MB.*ownhand models download suggest"):
        ownhand.Engine().suggest("Thank you", None)
