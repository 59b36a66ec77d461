import re
import threading
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit
from writers import CASUAL, CASUAL_POST, FORMAL_POST

import ownhand
from ownhand.revise.guard.exact import ExactGuard
from ownhand.revise.guard.last_check import allowed
from ownhand.text.edits import Edit, Span, apply_edits

PROTECTED = [
    "`i dont  know`",
    "https://example.org/i-dont?u=1",
    "[idk lol](page.html)",
    "i'm not gonna sign it lol",
    "```\nif u dont: pass\n```",
    "> idk what ppl want",
    "| i dont | tbh |",
    "👩🏽‍💻",
    "je ne sais pas si c'est vraiment une bonne idée.",
]
MARKDOWN = (
    'i dont like {} tbh. ive seen {} and {} too. he said "{}" and left lol\n\n{}\n\n{}\n\n'
    "{}\n\nim working {} bc i have to. {} idk what that means tho"
).format(*PROTECTED)


@pytest.mark.parametrize(("post", "writer"), [(CASUAL_POST, "casual"), (FORMAL_POST, "formal")])
def test_anonymizing_moves_away_from_the_writer(engine, post, writer, request):
    me = request.getfixturevalue(writer)
    revision = engine.anonymize(post, me, "quick", seed=0, details=False)
    before, after = (logit(engine.likeness([text], me)) for text in (post, revision.text))
    assert after < before - 2
    assert all(edit.reason and edit.kind for edit in revision.edits)
    assert any("does not prevent" in note for note in revision.notes)


def test_anonymizing_removes_habits_and_keeps_facts(engine, casual):
    text = engine.anonymize(CASUAL_POST, casual, "quick", seed=0, details=False).text
    assert not re.search(r"\b(i|idk|ppl|bc|lol|dont|tho|tbh)\b", text)
    assert "3 times" in text and "Mr Okafor" in text


def test_anonymizing_never_adds_mistakes(engine, formal):
    for seed in range(5):
        text = engine.anonymize(FORMAL_POST, formal, seed=seed, strength=1, details=False).text
        assert not re.search(r"\b(i|dont|im|ppl|bc|gonna|idk)\b|(^|\. +)[a-z]| [,.]", text)


def test_anonymizing_without_a_profile_says_that_it_knows_less(engine):
    revision = engine.anonymize(CASUAL_POST, None, "quick", details=False)
    assert "ppl" not in revision.text
    assert revision.verdict is None
    assert any("no profile" in note for note in revision.notes)


def test_the_verdict_needs_enough_text(engine):
    me = engine.style([*CASUAL, *(sample.replace("the", "a") for sample in CASUAL)])
    verdict = engine.anonymize(CASUAL_POST, me, seed=0, details=False).verdict
    assert verdict.after < verdict.before
    assert engine.anonymize(CASUAL[0], me, seed=0, details=False).verdict is None


def test_rewriting_takes_on_the_target(engine, casual, formal):
    to_casual = engine.rewrite(FORMAL_POST, casual, "quick", seed=0).text
    assert to_casual.startswith("i dont think")
    assert engine.likeness([to_casual], casual) > engine.likeness([FORMAL_POST], casual) + 0.3
    to_formal = engine.rewrite(CASUAL_POST, formal, "quick", seed=0).text
    assert to_formal.startswith("I do not think") and ".  " in to_formal


def test_rewriting_stops_at_the_writers_own_rate(engine):
    me = engine.style(
        [f"I saw ppl at stop {n}, and people saw me, and people left." for n in range(12)]
    )
    text = engine.rewrite("We met people there. " * 12, me, seed=0, strength=1).text
    assert 2 <= text.count("ppl") <= 5


def test_protected_text_and_locked_words_come_through(engine, casual, formal):
    for revision in (
        engine.anonymize(MARKDOWN, casual, seed=0, strength=1, locked=["BC"], details=False),
        engine.rewrite(MARKDOWN, formal, seed=0, strength=1, locked=["BC"]),
    ):
        assert revision.text.startswith("I do")
        assert [part for part in [*PROTECTED, " bc "] if part not in revision.text] == []


def test_any_single_edit_may_be_rejected(engine, casual):
    revision = engine.anonymize(CASUAL_POST, casual, seed=0, details=False)
    for rejected in revision.edits:
        rest = apply_edits(CASUAL_POST, (edit for edit in revision.edits if edit != rejected))
        assert ExactGuard().objection(CASUAL_POST, rest) is None


def test_the_guard_removes_only_the_edit_that_it_objects_to():
    text = "i dont have 3 cats tho"
    edits = [
        Edit(Span(*span), new, "", "")
        for span, new in [((0, 1), "I"), ((12, 13), "4"), ((19, 22), "though")]
    ]
    kept = allowed(ExactGuard(), text, edits)
    assert apply_edits(text, kept) == "I dont have 3 cats though"


def test_a_long_text_loses_only_the_bad_edits_and_is_read_whole_only_twice():
    line, whole = "We have 3 cats, tho.\n", []
    text = line * 300

    class Counting(ExactGuard):
        def objection(self, original, revised):
            whole.append(original == text)
            return super().objection(original, revised)

    good = [Edit(Span(16, 19).shifted(n * len(line)), "though", "", "") for n in range(300)]
    bad = [Edit(Span(8, 9).shifted(n * len(line)), "4", "", "") for n in (0, 63, 150, 299)]
    edits = sorted(good + bad, key=lambda edit: edit.span)
    assert allowed(Counting(), text, edits) == good
    assert sum(whole) == 2


def test_a_seed_repeats_and_strength_zero_changes_nothing(engine, casual):
    assert engine.anonymize(CASUAL_POST, casual, seed=7, details=False) == engine.anonymize(
        CASUAL_POST, casual, seed=7, details=False
    )
    assert engine.anonymize(CASUAL_POST, casual, strength=0, details=False).text == CASUAL_POST


def test_posts_together_keep_their_order_even_with_an_empty_one(engine, casual, formal):
    posts = [CASUAL[0], "", CASUAL[1]]
    for revisions in (
        engine.anonymize_all(posts, casual, details=False),
        engine.rewrite_all(posts, formal),
    ):
        assert [revision.original for revision in revisions] == posts
        assert [bool(revision.edits) for revision in revisions] == [True, False, True]


def test_a_long_text_is_revised_to_its_end_and_keeps_its_line_ends(engine, casual):
    text = engine.anonymize("\r\n\r\n".join([CASUAL_POST] * 25), casual, seed=0, details=False).text
    assert text.count("\r\n\r\n") == text.count("\n") / 2 == 24
    assert "ppl" not in text and text.count("Okafor") == 25


def test_progress_rises_to_one_and_cancel_stops(engine, casual):
    seen, cancel = [], threading.Event()
    engine.anonymize(CASUAL_POST, casual, progress=seen.append, details=False)
    assert 0 <= min(seen) < max(seen) == seen[-1] == 1
    with pytest.raises(ownhand.Cancelled):
        engine.anonymize(
            CASUAL_POST, casual, progress=lambda _: cancel.set(), cancel=cancel, details=False
        )


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", {}, "empty"),
        ("Der Vermieter hat die Heizung nicht repariert.", {}, "English"),
        ("Fine.", {"effort": "heroic"}, "effort"),
        ("Fine.", {"strength": float("nan")}, "Strength"),
    ],
)
def test_bad_input_names_its_cause(engine, casual, text, options, cause):
    with pytest.raises(ownhand.InputError, match=cause):
        engine.anonymize(text, casual, **options, details=False)


PIECES = [
    *["i", "I", "dont", "it's", "is", "not", "the", "The", "lol", "idk", "but", "and", "so", "we"],
    *["12", "Dana", "…", "...", ".", "!", "??", ",", '"', "“", "`", "(", ")", "-", ":)", "😂"],
    *["\n", "\n\n", "\r\n", "\u00a0", "\t", "İ", "ß", "\ud83d", "\x00", "e\u0301"],
]


@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " ", "  "])), max_size=25)
)
def test_any_text_keeps_its_numbers_and_names(engine, casual, formal, pieces):
    text = "we can see that it was " + "".join(piece + gap for piece, gap in pieces)
    effort = "balanced" if len(text) % 4 == 0 else "quick"
    for revise, style in (
        (partial(engine.anonymize, details=False), casual),
        (engine.rewrite, formal),
    ):
        revision = revise(text, style, effort, 0)
        assert list(revision.edits) == sorted(revision.edits, key=lambda edit: edit.span)
        assert re.findall(r"\d+|Dana", revision.text) == re.findall(r"\d+|Dana", text)
