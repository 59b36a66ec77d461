"""How Rewrite weighs wordings."""

import re

import pytest
from stubs import answering
from writers import CHATTY, FORMAL

from ownhand.revise.branching import Branching
from ownhand.revise.guard.judgement import Judgement
from ownhand.revise.guard.judging import Guard
from ownhand.revise.rewriter import Rewriter
from ownhand.revise.usage import Usage, plain_forms
from ownhand.revise.voices import plan_toward
from ownhand.style.habits.contractions import nouns_uncontracted
from ownhand.style.habits.rates import HabitRates
from ownhand.style.habits.table import learn_table

STIFF = "It is worth noting that we purchased numerous photographs."


def usage(samples, draft="", off=()):
    return Usage(samples, [draft], plain_forms(learn_table(samples), off))


def test_padding_and_long_words_lead_away_from_a_plain_writer():
    plain = usage(CHATTY, STIFF)
    unpadded = "We purchased numerous photographs."
    assert plain.nearer(STIFF, unpadded) > 2
    assert plain.nearer(unpadded, "We bought many photos.") > 2


def test_a_formal_writer_is_nearer_to_formal_words():
    casual = "i don't think we can get it done"
    assert usage(FORMAL, casual).nearer(casual, "I do not believe that we can complete it.") > 2


def test_a_spelling_does_not_count_against_its_plain_word():
    pair = "It is late.", "It was late."
    assert usage(CHATTY).nearer(*pair) > Usage(CHATTY).nearer(*pair) + 2


def test_a_word_that_is_turned_off_no_longer_draws_a_wording():
    pair = "It was great.", "It was awesome."
    assert usage(CHATTY).nearer(*pair) > usage(CHATTY, off=["word:awesome"]).nearer(*pair) + 0.5


def test_only_a_great_gain_is_worth_a_whole_wording(engine, chatty, rewriter, monkeypatch):
    def is_applied(text, wording):
        monkeypatch.setattr(Rewriter, "write", answering([wording]))
        return any(e.kind == "rewording" for e in engine.rewrite(text, chatty, seed=0).edits)

    monkeypatch.setattr(Branching, "write", answering([]))
    monkeypatch.setattr(Guard, "classify", lambda _, pairs: [Judgement(0, 0, 0.03)] * len(pairs))
    assert is_applied(STIFF, "We got a lot of photos.")
    assert not is_applied("We sat by the lake.", "We sat at the lake.")


@pytest.mark.parametrize(
    ("source", "wording", "expected"),
    [
        ("The advice is poor.", "The advice's bad.", "The advice is bad."),
        ("Every town has a hall.", "Each town's got a hall.", "Each town has a hall."),
        ("Dana is in Dana's van.", "Dana is inside Dana's van.", None),
        ("It is cold, and that is bad.", "It's cold, and that's bad.", None),
    ],
)
def test_a_noun_gets_no_contraction(source, wording, expected):
    assert nouns_uncontracted(source, wording) == (expected or wording)


def test_have_got_is_not_written_out(engine, formal):
    result = engine.rewrite("I've got a van, and I've seen the hall.", formal, "quick", 0).text
    assert "I've got" in result and "I have seen" in result


def test_most_draws_are_in_the_voices_nearest_the_writer(engine, casual, formal):
    def voices(style):
        rates = HabitRates(style.embeddings["search"].habits, engine.panel.usual_habits)
        return [draw.voice for draw in plan_toward(rates, "balanced")[0].draws[:4]]

    assert set(voices(casual)) == {"casual", "relaxed"}
    assert set(voices(formal)) == {"careful", "edited"}


def test_the_models_take_the_padding_out_and_make_a_casual_draft_formal(
    engine, chatty, formal, rewriter
):
    stiff = "Additionally, it is worth noting that the soup was excellent."
    text = engine.rewrite(stiff, chatty, seed=0).text
    assert "soup wuz" in text and "worth" not in text and "dditionally" not in text
    text = engine.rewrite("yeah we gotta leave early cuz its snowing", formal, seed=0).text
    assert text[0].isupper() and not re.search("gotta|cuz|yeah|its", text, re.IGNORECASE)
