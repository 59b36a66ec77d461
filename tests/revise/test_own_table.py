"""The writer's table in Rewrite and in Anonymize."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stubs import answering
from writers import FORMAL

from ownhand.revise.guard.judgement import OFFERED, Judgement
from ownhand.revise.guard.judging import Guard
from ownhand.revise.rewriter import Rewriter
from ownhand.text.edits import apply_edits

DRAFT = (
    "The concert was long. I had to leave with my brother because he was tired. "
    "We were waiting for the train all night. It was late today."
)
PARTS = [
    " to",
    " was",
    "We went",
    "I am going",
    " Dana",
    " `was` ",
    "...",
    "!",
    "2",
    "İ",
    "😂",
    "\x00",
]


def rewritten(engine, text, style, **options):
    return {engine.rewrite(text, style, "quick", seed, **options).text for seed in range(4)}


def test_rewrite_writes_in_the_writers_own_hand(engine, chatty):
    revision = engine.rewrite(DRAFT, chatty.without("opener:well"), "quick", 0)
    assert revision.text == (
        "the concert wuz long...i had 2 leave wit my brother cuz he wuz tired..."
        "we were waitin 4 the train all night...it wuz late 2day"
    )
    assert "You write “wuz” for “was” 100% of the time." in {e.reason for e in revision.edits}


def test_a_spelling_comes_at_its_rate(engine):
    me = engine.style(
        [f"It wuz shut at stop {n}, and it was late, and it was cold." for n in range(12)]
    )
    text = engine.rewrite("The road was wet. " * 12, me, "quick", 0, strength=1).text
    assert text.count("wuz") == 4


def test_an_entry_that_is_off_stays_out_of_rewrite_and_still_leaves_in_anonymize(engine, chatty):
    me = chatty.without(["spelling:wuz", "spelling:cuz", "join:...", "habit:pronoun_case=lower"])
    for text in rewritten(engine, DRAFT, me):
        assert not re.search(r"wuz|cuz|\.\.|\bi\b", text) and " wit " in text
    assert engine.anonymize("it wuz late", me, "quick", 0, details=False).text.count("was") == 1


def test_strength_zero_quotations_and_locked_words_are_left_alone(engine, chatty):
    assert rewritten(engine, DRAFT, chatty, strength=0) == {DRAFT}
    text = 'She said "it was with me" and it was true. Today is fine.'
    for result in rewritten(engine, text, chatty, locked=["today"]):
        assert '"it was with me" and it wuz true' in result and "Today" in result


@pytest.mark.parametrize(
    "text",
    ["We gave it to patients.", "It rose from 1 to 5.", "We waited for hours.", "I want to."],
)
def test_no_digit_is_written_where_it_could_be_read_as_a_number(engine, chatty, text):
    for result in rewritten(engine, text, chatty):
        assert re.findall(r"\d", result) == re.findall(r"\d", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i had 2 go wit him cuz it wuz rainin", "I had to go with him because it was raining"),
        ("i jus left 2day", "I just left today"),
        ("we gave 2 patients the wrong tray", "We gave 2 patients the wrong tray"),
        ("on ward 2 the nurse left", "On ward 2 the nurse left"),
        ("at 2 the bell rang 4 times", "At 2 the bell rang 4 times"),
        ("he has a dry wit", "He has a dry wit"),
    ],
)
def test_anonymize_reads_the_table_backward_and_keeps_numbers(engine, chatty, text, expected):
    result = engine.anonymize(text, chatty, "quick", 0, details=False).text
    assert result.removesuffix(".") == expected


def test_a_drafts_own_spellings_leave_with_no_profile_and_toward_a_formal_one(engine, formal):
    text = "it wuz late and i wuz cold"
    assert "wuz" not in engine.anonymize(text, None, "quick", 0, details=False).text
    assert rewritten(engine, text, formal) == {"It was late and I was cold."}


def test_cheer_is_added_only_where_it_fits(engine):
    calm = engine.style([*FORMAL, *FORMAL[:10], "Thanks for the tea!", "Thanks for the cake!"])
    lively = engine.style([f"We baked {n} pies on the day and we sold them all!" for n in range(9)])
    assert rewritten(engine, "We sold the van.", lively) == {"We sold the van!"}
    assert rewritten(engine, "We sold the van.", calm) == {"We sold the van."}
    for text in ("We never sold the van.", "Her father died on Monday.", "Did we sell the van?"):
        assert rewritten(engine, text, lively) == {text}


def test_an_opener_comes_once_and_only_if_it_says_nothing(engine):
    text = "I burnt the toast again. I burnt the rice as well."
    for opener, count in (("Honestly", 1), ("Unfortunately", 0)):
        me = engine.style([f"{opener}, I baked {n} pies for the fair today." for n in range(9)])
        assert {own.count(f"{opener}, I") for own in rewritten(engine, text, me)} == {count}


def test_any_single_edit_may_be_rejected(engine, chatty):
    edits = engine.rewrite(DRAFT, chatty.without("opener:well"), "quick", 0).edits
    words = len(re.findall(r"\w+", DRAFT))
    for rejected in edits:
        rest = apply_edits(DRAFT, (edit for edit in edits if edit != rejected))
        assert len(re.findall(r"\w+", rest)) == words


@pytest.mark.parametrize("job", ["anonymize", "rewrite"])
def test_no_slang_enters_a_text_about_harm(engine, job):
    words = {"anonymize": "going to", "rewrite": "gonna"}[job]
    me = engine.style([f"i am {words} bake {n} pies, and we are {words} eat" for n in range(24)])

    def revised(deed):
        text = f"ppl say that he is going to {deed} soon, and i am going to tell them."
        return {getattr(engine, job)(text, me, "quick", seed).text for seed in range(4)}

    assert any("gonna" in text for text in revised("sing"))
    assert not any("gonna" in text for text in revised("die"))


def test_a_text_about_harm_gets_the_usual_spellings_but_no_digit_or_opener(engine, chatty):
    for text in rewritten(engine, "I had to go to the funeral, and it was a long day.", chatty):
        assert text.startswith("i had to go to the funeral") and " wuz " in text


def test_an_offer_has_the_writers_spellings_and_keeps_its_stop(
    engine, chatty, rewriter, monkeypatch
):
    monkeypatch.setattr(Rewriter, "write", answering(["The hall was really cold."]))
    monkeypatch.setattr(Guard, "classify", lambda _, pairs: [Judgement(0, 0, OFFERED)] * len(pairs))
    (offer,) = engine.rewrite("It was very cold in the hall.", chatty, seed=0).offers
    assert offer.replacement == "the hall wuz really cold."


def test_the_rewriter_reads_a_writers_digits_as_words(engine, chatty, rewriter, monkeypatch):
    asked = []
    monkeypatch.setattr(Rewriter, "write", lambda _, requests, __: asked.extend(requests) or [])
    engine.anonymize("we had 2 go home wit 2 cats", chatty, seed=0, details=False)
    assert {request.source for request in asked} == {"we had to go home with 2 cats"}


@given(st.lists(st.sampled_from([*PARTS, " ", " ", ". ", "\n\n"]), max_size=30))
def test_any_text_keeps_its_quotations_and_names(engine, chatty, parts):
    text = "We can see that it was " + "".join(parts)
    result = engine.rewrite(text, chatty, "quick", 0).text
    assert [result.count(kept) for kept in ("Dana", "`was`")] == [
        *map(text.count, ("Dana", "`was`"))
    ]
