"""Commas, dashes, brackets and semicolons at the writer's rates."""

from random import Random

import pytest

from ownhand.models.parser import read_document
from ownhand.revise.proposers.own_marks import OwnMarks
from ownhand.text.edits import apply_edits

COMMAS = ["Well, yes, we baked, we sold, we left, and so on."] * 40
NO_COMMAS = ["We baked the pies and then we sold them all at the fair in town."] * 40
DASHES = ["We baked -- and sold -- all of it -- in a day."] * 40
BRACKETS = ["We baked (a lot) and sold (a little) at the fair (in town)."] * 40
SEMICOLONS = ["We baked; we sold; we left the fair."] * 40


@pytest.fixture
def marked(parser):
    def mark(text, samples, seed=0):
        edits = OwnMarks(samples, (), Random(seed), 1.0).edits(read_document(text, parser))
        return apply_edits(text, edits)

    return mark


@pytest.mark.parametrize(
    "text",
    [
        "If the rain stops, we will walk home.",
        "After the meeting, I went home.",
        "I like the flat, but the rent is high.",
        "The bus was late, so I walked home.",
        "I walked to the station, because the bus was late.",
        "We bought apples, pears, and plums.",
    ],
)
def test_a_comma_of_taste_comes_and_goes(marked, text):
    head, _, tail = text.rpartition(",")
    assert marked(text, NO_COMMAS) == head + tail and marked(head + tail, COMMAS) == text


@pytest.mark.parametrize(
    "text",
    [
        "I did not leave the firm, because the pay was low.",
        "I left the party early, so I could sleep.",
        "We sold the vans, which were broken.",
        "He said the pump failed, and we lost a day.",
        "If the pump fails, and we lose a day we stop.",
        "When the manager calls, the nurses stop.",
        "I have been ill, since I left the firm.",
        "We thanked the cook, the driver and his wife, and the band.",
        'She wrote "I like the flat, but the rent is high" on it.',
    ],
)
def test_a_comma_that_decides_the_meaning_neither_comes_nor_goes(marked, text):
    head, _, tail = text.rpartition(",")
    assert marked(text, NO_COMMAS) == text and marked(head + tail, COMMAS) == head + tail


@pytest.mark.parametrize(
    ("text", "samples", "expected"),
    [
        ("I like the flat, but it is dear.", DASHES, "I like the flat -- but it is dear."),
        ("We sold the van, which was a relief.", BRACKETS, "We sold the van (which was a relief)."),
        (
            "We sold the van (which was old) in May.",
            COMMAS,
            "We sold the van, which was old, in May.",
        ),
        (
            "We sold the old van. It was a relief.",
            SEMICOLONS,
            "We sold the old van; it was a relief.",
        ),
        ("We met my boss (Dana) and a nurse.", COMMAS, None),
        ("We can stay the night, as long as we pay.", BRACKETS, None),
        ("We sold the van, which was old, and we left.", BRACKETS, None),
    ],
)
def test_the_other_marks_come_as_the_writer_types_them(marked, text, samples, expected):
    assert marked(text, samples) == (expected or text)


def test_a_long_text_comes_to_the_writers_rate_and_no_further(marked):
    samples = [*["We baked - and sold."] * 40, *NO_COMMAS * 3]  # A dash in 46 words.
    text = "\n\n".join(["I like the old flat but the rent is high."] * 100)
    assert 18 <= marked(text, samples).count(" - ") <= 24


def test_rewrite_brings_no_mark_that_is_turned_off(engine):
    me, text = engine.style(DASHES), "I like the flat, but it is dear."
    assert "--" in engine.rewrite(text, me, "quick", 0).text
    assert "--" not in engine.rewrite(text, me.without("habit:join_clauses=dash"), "quick", 0).text
