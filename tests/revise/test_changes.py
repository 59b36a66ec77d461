"""A doubtful wording still gives its sound changes."""

import pytest

from ownhand.revise.changes import changes, commonest, only_change, spliced
from ownhand.revise.guard.changes import grouped
from ownhand.revise.guard.facts import loses_rare_word

OLD = "we got the form last week, but nobody has looked at it"


def alone(old, new):
    return [spliced(old, [edit]) for edit in changes(old, new)]


def test_each_change_stands_alone_and_case_is_none():
    assert alone(OLD, "We received the form last week, but nobody has read it") == [
        "we received the form last week, but nobody has looked at it",
        "we got the form last week, but nobody has read it",
    ]


def test_a_capital_goes_with_the_stop_before_it():
    assert alone("It broke, we left early.", "It broke. We left early.") == [
        "It broke. We left early."
    ]


def test_words_that_moved_are_not_taken_apart():
    assert changes("The pump failed during the night.", "During the night the pump failed.") == []
    assert changes("At some point we had a nurse.", "We had a nurse at some point.") == []


def test_changes_that_touch_are_not_made_together():
    wordings = [
        "we received the form last week, but nobody has read it",
        "we obtained the form last week, but nobody has read it",
    ]
    edits = commonest(OLD, wordings, 3)
    assert [edit.replacement for edit in edits] == [" read", " received", " obtained"]
    assert spliced(OLD, edits) == wordings[0]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("got", "gathered", (" got", " gathered")),
        ("week,", "week", (",", "")),
        ("has", "has really", ("", " really")),
        (", but nobody", ". Nobody", (", but nobody", ". Nobody")),
        (" at it", " at it it", ("", " it")),
    ],
)
def test_the_only_change_is_of_whole_words(old, new, expected):
    change = only_change(OLD, OLD.replace(old, new))
    assert (change.span.of(OLD), change.replacement) == expected


def test_changes_are_read_together_only_if_they_stand_apart():
    swaps = ("looked", "glanced"), ("got", "received"), ("got", "had"), ("form", "sheet")
    groups = grouped(OLD, [only_change(OLD, OLD.replace(*swap)) for swap in swaps])
    assert [[change.replacement for change in own] for _, own in groups] == [
        [" received", " glanced"],
        [" had"],
        [" sheet"],
    ]


@pytest.mark.parametrize(
    ("wording", "is_lost"),
    [
        ("That isn't suited to sleep.", True),
        ("That is not conducive to sleeping.", False),
        ("It isn't conducive to sleep.", False),
    ],
)
def test_only_a_rare_word_counts_as_lost(wording, is_lost):
    assert loses_rare_word("That isn't conducive to sleep.", wording) == is_lost
