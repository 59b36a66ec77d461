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


def test_no_sentence_is_joined_to_both_of_its_neighbours(read):
    document = read("I find the work hard. I have not finished it. It is worth another post.")
    breaks = sorted((*bare_joins(document), *sentence_breaks(document)), key=lambda c: c.span)
    assert [{"dash", "semicolon"} & set(c.others) for c in breaks] == [{"dash", "semicolon"}, set()]


@pytest.mark.parametrize("job", ["anonymize", "rewrite"])
def test_no_slang_enters_a_text_about_harm(engine, job):
    words = {"anonymize": "going to", "rewrite": "gonna"}[job]
    me = engine.style([f"i am {words} bake {n} pies, and we are {words} eat" for n in range(24)])

    def revised(deed):
        text = f"ppl say that he is going to {deed} soon, and i am going to tell them."
        return {getattr(engine, job)(text, me, "quick", seed).text for seed in range(4)}

    assert any("gonna" in text for text in revised("sing"))
    assert not any("gonna" in text for text in revised("die"))
