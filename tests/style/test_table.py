"""What is learned of a writer's own spellings, marks, openers and words, and what is not."""

import pytest
from writers import CHATTY, FORMAL

import ownhand
from ownhand.style.habits.table import learn_table


def by_key(samples):
    return {entry.key: entry for entry in learn_table(samples)}


def spellings(samples):
    return {e.form: e.plain for e in learn_table(samples) if e.kind == "spelling"}


def test_spellings_that_are_on_no_list_are_found_with_their_plain_words():
    assert spellings(CHATTY) == {
        "wuz": "was",
        "2": "to",
        "4": "for",
        "2day": "today",
        "jus": "just",
        "wit": "with",
        "-in": "-ing",
    }


def test_a_rate_is_the_share_of_the_places_where_the_form_could_stand():
    entry = by_key(["it wuz late and i wuz cold", "she wuz here", "it was fine"])["spelling:wuz"]
    assert (entry.uses, entry.rate) == (3, 0.75)
    assert str(entry) == "You write “wuz” for “was” 75% of the time."


@pytest.mark.parametrize(
    "samples",
    [
        ["I did not recieve the letter.", "We receive one a week."],
        ["it wuz late", "it wuz cold", *["it was fine"] * 60],
        ["We have 2 cats and 4 dogs.", "It took 2 hours, then 4 more.", "I am on ward 2 now."],
        ["the cod was fresh", "we fried the cod in oil", "i like her wit", "his wit is dry"],
        ["I told Wuz about it.", "Then I saw Wuz again.", "i met becca and then becca left"],
        ['He wrote "it wuz late" to me.', 'She wrote "i wuz cold" back.', "See `it wuz` there."],
        ["she starts chemo today", "the chemo is hard", "he takes a statin", "the statin helps"],
        ["i am a carer for my dad", "a carer is paid less", "my carer is late", "the carers left"],
        ["i wore a hat", "i wore my coat", "i rode a bus", "i rode the train", "hehe", "so hehe"],
        ["it is a mile away", "about a mile from here", "I´ll go", "I´ll see", "we may sue him"],
        ["put 2 cups of rice in", "add 3 cups of water", "i root for them", "i root for the reds"],
        FORMAL,
    ],
)
def test_slips_numbers_names_quotations_and_jargon_are_no_spellings(samples):
    assert spellings(samples) == {}


def test_marks_openers_and_favourite_words():
    table = by_key(CHATTY)
    assert table["join:..."].rate > 0.9 and table["join:..."].form == "..."
    assert str(table["opener:well"]).startswith("You start ")
    assert "far more than most people: once in " in str(table["word:awesome"])
    assert not any(key.startswith(("join", "ending", "opener")) for key in by_key(FORMAL))


def test_an_ending_counts_the_paragraphs_that_have_no_mark_too():
    table = by_key(["We won!!", "We won again!!", "We lost", "We drew.", "Did we?"])
    assert table["ending:!!"].rate == 0.5


def test_the_table_grows_with_new_samples():
    assert "spelling:nite" not in by_key([*CHATTY, "see you last nite"])
    assert "spelling:nite" in by_key([*CHATTY, "we left last nite", "it rained last nite"])


def test_the_shown_table_opens_with_what_a_friend_would_notice(engine, chatty):
    entries = engine.table(chatty)
    first = {entry.key for entry in entries[:7]}
    assert {"join:...", "spelling:wuz", "spelling:2", "habit:pronoun_case=lower"} <= first
    assert "You write “cuz” for “because” 100% of the time." in map(str, entries)
    text = "\n".join(CHATTY)
    assert all(e.example.match in text and e.form not in repr(e).split() for e in entries)


def test_an_entry_stays_off_in_a_saved_style_and_in_a_blend(engine, chatty, formal):
    saved = ownhand.Style.from_bytes(chatty.without(["spelling:wuz"]).to_bytes())
    for style in (saved, engine.blend(formal, saved, 0.5)):
        assert [entry.key for entry in engine.table(style) if not entry.is_on] == ["spelling:wuz"]


def test_in_a_blend_a_rate_counts_by_its_writers_share(engine, chatty, formal):
    (entry,) = (e for e in engine.table(engine.blend(formal, chatty, 0.25)) if e.form == "wuz")
    assert str(entry) == "You write “wuz” for “was” 25% of the time."


def test_an_entry_is_turned_off_by_its_key_and_not_by_its_word(chatty):
    with pytest.raises(ownhand.InputError, match="key"):
        chatty.without(["wuz"])
