"""How Rewrite weighs wordings, and splices the best of them."""

import re
from random import Random

from writers import CHATTY, FORMAL

from ownhand.revise.aims import Toward
from ownhand.revise.proposers.splicing import splice
from ownhand.revise.usage import Usage, plain_forms
from ownhand.revise.voices import plan_toward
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


def test_a_splice_takes_the_good_changes_of_several_wordings():
    aim = Toward(HabitRates({}, {}), usage(FORMAL * 3), Random(0))
    old = "I don't like the red van, but maybe we can sell it."
    wordings = [
        "I do not like the red van, but maybe we can sell them.",
        "I don't like my red van, but perhaps we can sell it.",
    ]
    assert splice(old, wordings, aim) == "I do not like the red van, but perhaps we can sell it."


def test_words_that_have_moved_are_never_half_taken():
    aim = Toward(HabitRates({}, {}), usage(["We left the hall."] * 20), Random(0))
    old, new = (
        "On Monday we left the hall with the keys.",
        "We left the hall with the keys on Monday.",
    )
    assert splice(old, [new], aim) in (old, new)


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
