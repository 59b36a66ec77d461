"""What the rewriter is shown of a text, and how its answer goes back in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from ownhand.models.catalogue import lookup, require
from ownhand.models.t5 import UNKNOWN
from ownhand.revise.pieces import cut

RUN_ON = (
    "i went all the way to the office again on my day off to ask about the lost overtime and they "
    "kept me waiting in the corridor for most of the morning... nobody would tell me who had "
    "signed the sheet or why my hours had been changed on it"
)


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("Oh no. The van broke down again.", ["Oh no. The van broke down again."]),
        (
            "Thanks!\n\n1. Turn the water off first.\n# Not this long heading",
            ["Turn the water off first."],
        ),
        (
            "Dear team and all our friends\nWe are moving next week",
            ["Dear team and all our friends", "We are moving next week"],
        ),
        ("> Someone else wrote all of this.\n\n```\nprint it out for me now\n```", []),
        ("In the end she told us “It is over. Go home now.”", ['In the end she told us "Z1"']),
        (
            "This line was wrapped by a mail program that likes short\r\nlines of text.",
            ["This line was wrapped by a mail program that likes short lines of text."],
        ),
        ("We paid ~40 to Łukasz for the Z1 form.", ["We paid Z2 to Z3 for the Z1 form."]),
        ("It’s the *only* way to do it 😂 :)", ["It's the Z1 way to do it"]),
        (
            "i just want to give it up 😪 but you have done far more",
            ["i just want to give it up", "but you have done far more"],
        ),
        ("Je ne sais pas si c'est vraiment une bonne idée.", []),
    ],
)
def test_pieces_hold_the_writers_prose_and_none_of_the_layout(text, sources):
    pieces = cut(text)
    assert [piece.source for piece in pieces] == sources
    assert all(p.restored(p.source).split() == p.span.of(text).split() for p in pieces)


def test_a_run_on_is_cut_at_its_clauses_and_stays_one_sentence():
    first, second, third = cut(RUN_ON)
    assert first.source.endswith("overtime") and second.source.startswith("they kept")
    assert third.source.startswith("nobody") and third.span.end == len(RUN_ON)
    assert first.restored("I asked about it.") == "I asked about it"
    assert second.restored("They made me wait.") == "they made me wait"
    assert third.restored("Dana would not say.") == "Dana would not say."


def test_a_condition_is_not_cut_from_what_depends_on_it():
    text = (
        "If " + "the very old pump in the yard fails and " * 3 + "so on, we will all go home now."
    )
    assert [piece.source for piece in cut(text)] == [text]


def test_a_quotation_that_ends_a_sentence_gains_no_second_stop():
    (piece,) = cut("Then she turned and said “Go home.”")
    assert piece.restored('She then turned and said "Z1".') == "She then turned and said “Go home.”"


def test_a_wording_without_its_stop_does_not_run_into_the_next_sentence():
    first, _ = cut("The pump failed on us again. We had to go home.")
    assert first.restored("The pump broke on us again") == "The pump broke on us again."


def test_a_quotation_that_ends_in_a_comma_gains_no_second_one():
    (piece,) = cut("She called it “fine,” and then she left.")
    assert piece.restored('She called it "Z1", then left.') == "She called it “fine,” then left."


@pytest.mark.parametrize(
    ("wording", "fits"),
    [
        ("As a colleague was cold, we bought Z1 heaters from Z2.", True),
        ("As a coworker was cold, we bought Z1 heaters from Z2.", False),
        ("As a colleague was cold, we bought Z1 heaters.", False),
        ("As a colleague was cold, we bought Z1 heaters from Z2 and Z3.", False),
        ("As a colleague was cold, we bought *Z1* heaters from Z2.", False),
        ("As a colleague was cold (we bought Z1 heaters from Z2.", False),
        ("- As a colleague was cold, we bought Z1 heaters from Z2.", False),
    ],
)
def test_locked_words_links_and_markup_must_come_back_exactly(wording, fits):
    text = "We bought *new* heaters from https://example.org/shop because a colleague was cold."
    (piece,) = cut(text, ["a colleague"])
    assert piece.fits(wording) == fits


@pytest.fixture(scope="module")
def tokenizer(model_folders):
    return Tokenizer.from_file(str(require(lookup("writer")) / "tokenizer.json"))


WORDS = ["we", "saw the van", "it's", "Z1", '"', "“", "”", ". ", "\n", "*", "😀", "£5", "\ud83d"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14).map(" ".join))
def test_the_rewriter_can_read_any_piece(tokenizer, text):
    for piece in cut(f"We know that {text}"):
        assert UNKNOWN not in tokenizer.encode(piece.source).ids and piece.fits(piece.source)
