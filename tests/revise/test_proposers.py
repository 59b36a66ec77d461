"""Where a face, an opener or a dash may be added, and where not."""

import pytest

from ownhand.models.parser import read_document
from ownhand.revise.proposers.ornaments import ornaments
from ownhand.revise.usage import Usage
from ownhand.style.habits.clauses import bare_joins, sentence_breaks

CHATTY = Usage(["honestly it was fine lol", "thanks :)"])


@pytest.fixture
def read(parser):
    return lambda text, locked=(): read_document(text, parser, locked)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thanks for the lift.", {"Thanks for the lift!", "Thanks for the lift :)"}),
        (
            "I burnt the toast again.",
            {"Honestly, I burnt the toast again."},
        ),
        ("I think you burnt it.", {"Honestly, I think you burnt it."}),
        ("Thanks for coming to the funeral.", set()),
        ("I was fired on Monday morning.", set()),
        ("Thanks, but we will walk.", set()),
        ("I wonder who burnt the toast?", set()),
    ],
)
def test_ornaments_suit_the_tone(read, text, expected):
    found = ornaments(read(text), CHATTY)
    assert {
        text[: c.span.start] + other + text[c.span.end :]
        for c in found
        for other in c.others.values()
    } == expected


def test_nothing_is_offered_that_the_writer_never_writes(read):
    assert ornaments(read("I burnt the toast again."), Usage(["Quite so."])) == []


def test_no_sentence_can_end_up_between_two_dashes(read):
    document = read("I find the work hard. I have not finished it. It is worth another post.")
    breaks = sorted((*bare_joins(document), *sentence_breaks(document)), key=lambda c: c.span)
    assert ["dash" in choice.others for choice in breaks] == [True, False]
