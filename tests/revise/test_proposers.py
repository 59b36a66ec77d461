"""The proposers that are no habit rules, and where they must and must not fire."""

import pytest

from ownhand.models.parser import read_document
from ownhand.revise.guard import Guard
from ownhand.revise.proposers import models
from ownhand.revise.proposers.ornaments import ornaments
from ownhand.revise.proposers.thesaurus import _entries, synonyms
from ownhand.revise.usage import Usage
from ownhand.style.habits.inflection import noun_forms, verb_forms

CHATTY = Usage(["honestly it was fine lol", "thanks :)"])


@pytest.fixture
def read(parser):
    return lambda text, locked=(): read_document(text, parser, locked)


def results(document, swaps):
    text = document.text
    return [text[: s.span.start] + s.replacement + text[s.span.end :] for s in swaps]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She finished the report.", "She completed the report."),
        ("He has chosen a flat.", "He has selected a flat."),
        ("We ended up walking.", "We wound up walking."),
        ("That was a huge relief.", "That was an enormous relief."),
        ("It was an error.", "It was a mistake."),
        ("I made two mistakes.", "I made two errors."),
        ("Luckily, we left.", "Fortunately, we left."),
        ("Ask if it’s open, as I am not sure.", "Ask whether it’s open, as I am not sure."),
    ],
)
def test_the_thesaurus_must_fire(read, text, expected):
    assert expected in results(read(text), synonyms(read(text)))


@pytest.mark.parametrize(
    "text",
    [
        "She picked up the parcel.",
        "I got a cold.",
        "We crossed the Big Muddy.",
        "It is a hard-won right.",
        "It is not very warm.",
        "It was so cold that we left.",
        "The problem set is due.",
        'He called it "a huge mistake".',
        "Call me if it rains.",
    ],
)
def test_the_thesaurus_must_not_fire(read, text):
    assert results(read(text), synonyms(read(text))) == []


def test_the_guard_allows_every_entry_of_the_thesaurus():
    """An entry that the guard always refused would be dead weight, or a real change of meaning."""
    refused = [
        (entry.form, other)
        for entries in _entries().values()
        for entry in entries
        for other in entry.others
        if entry.tag in ("", "VB", "NN")
        and (after := entry.group.get("before", "things").split()[0])
        and Guard().objection(f"so {entry.form} {after} can go", f"so {other} {after} can go")
    ]
    assert refused == []


def test_inflection():
    assert list(verb_forms("try").values()) == ["try", "try", "tries", "trying", "tried", "tried"]
    assert [verb_forms(verb)["VBG"] for verb in ("begin", "see", "use")] == [
        "beginning",
        "seeing",
        "using",
    ]
    assert [noun_forms(noun)["NNS"] for noun in ("class", "child")] == ["classes", "children"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thanks for the lift.", {"Thanks for the lift!", "Thanks for the lift :)"}),
        (
            "I burnt the toast again.",
            {"I burnt the toast again lol", "Honestly, I burnt the toast again."},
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


def test_no_laugh_is_offered_to_a_writer_who_never_laughs(read):
    assert ornaments(read("I burnt the toast again."), Usage(["Quite so."])) == []


def test_the_masked_model_picks_the_sense_and_leaves_nouns_and_locked_words(engine, read):
    def offered(text, locked=()):
        swaps = models.masked_words(read(text, locked), engine.models.masked)
        return {(swap.old, swap.new) for swap in swaps}

    text = "It is unfair, and I could not convince the manager."
    assert offered(text) == {("unfair", "unjust"), ("convince", "persuade")}
    assert offered(text, ["unfair"]) == {("convince", "persuade")}
    assert ("left", "departed") not in offered("She left the keys on the table.")


def test_infills_replace_two_tokens_and_no_noun(engine, read):
    document = read("The garden is very big and the gate is shut.")
    swaps = models.infills(document, engine.models.infill)
    assert swaps and all(len(swap.old.split()) == 2 for swap in swaps)
    assert not any(noun in swap.old for swap in swaps for noun in ("garden", "gate"))


def test_paraphrases_skip_sentences_with_protected_text(engine, read):
    plain = "I think that we should begin the work as soon as we can."
    document = read(f'{plain} He wrote "do not begin the work" on the door.')
    swaps = models.paraphrases(document, engine.models.paraphrase)
    assert swaps and all(swap.span.end <= len(plain) for swap in swaps)
