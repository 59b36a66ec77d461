"""Typing in a result, and picking out words to hide."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from posts import DETAILS, OFFERED, RESULT, TEXT, built_post, finder, finding, span_of

from ownhand import Span
from ownhand.privacy.decisions import DROP, KEEP, PROPOSAL, Choice, Decisions
from ownhand.privacy.post import dumps, loads
from ownhand.privacy.rechecking import hide, recheck
from ownhand.progress import unwatched

POST = built_post()
# Like a tagger that errs toward finding too much, it finds the stand-ins as well.
FIND = finder(
    {
        **{stand_in: (kind, "something") for kind, stand_in in DETAILS.values()},
        "Greta": ("person", "someone"),
        "My manager": ("role", "someone"),
        "a care home in Leeds": ("place", "a home"),
    }
)


def checked(decisions):
    def longest_only(text):
        return sorted(FIND(text), key=lambda found: found.span.start - found.span.end)

    return POST.result(recheck(POST, decisions, longest_only, unwatched))


def typed(result, before, words):
    place = result.text.index(before) + len(before)
    return checked(result.typed(Span(place, place), words))


def hidden(result, words, stand_in):
    chosen = finding(span_of(words, result.text), result.text, "chosen", stand_in)
    return POST.result(hide(POST, result.decisions, result.text, chosen))


def decided(result, key, choice):
    return POST.result(POST.decided(result.decisions, [key], choice))


def marked(result):
    return [m.span.of(result.text) for m in result.marks if m.kind != "typed"]


def test_typing_keeps_the_other_marks_of_its_sentence():
    result = typed(POST.result(), "hid the", " old")
    assert result.text == RESULT.replace("the log", "the old log") and result.is_checked
    assert marked(result) == marked(POST.result()) and not result.exposed


@pytest.mark.parametrize(
    ("choice", "words"),
    [(KEEP, "Sandra"), (Choice("own", "the boss"), "The boss"), (PROPOSAL, "My manager")],
)
def test_a_detail_follows_its_choices_after_its_wording_was_typed_in(choice, words):
    result = decided(POST.result(), "person:sandra", Choice("own", "a nurse"))
    result = typed(typed(result, "heard it", " all"), "from me", " too")
    assert "A nurse heard it all from me too one day." in result.text and not result.exposed
    result = decided(decided(result, "person:sandra", choice), "date:on monday", KEEP)
    assert f"{words} heard it all from me too on Monday." in result.text
    assert len(result.exposed) == 1 + (choice == KEEP)


def test_our_stand_ins_are_not_flagged_but_what_is_added_to_them_is():
    assert not typed(POST.result(), "saw it.", " I asked a colleague one day.").exposed
    result = typed(POST.result(), "a care home", " in Leeds")
    assert [found.key for found in result.exposed] == ["place:a care home in leeds"]
    assert "log at a home, and" in decided(result, result.exposed[0].key, PROPOSAL).text


def test_a_name_that_is_typed_again_stays_as_typed_and_is_exposed():
    result = typed(POST.result(), "saw it.", " Priya and Greta left.")
    result = typed(result, "Greta", " soon")
    assert {found.key for found in result.exposed} == {"person:priya", "person:greta"}
    replaced = decided(result, "person:priya", PROPOSAL).text
    assert "saw it. A colleague and Greta soon left." in replaced


@pytest.mark.parametrize(("words", "is_telling"), [("Greta", True), ("priya", True), ("X", False)])
def test_ones_own_words_for_a_detail_are_checked(words, is_telling):
    result = decided(POST.result(), "person:sandra", Choice("own", words))
    assert not result.is_checked
    result = checked(result.decisions)
    assert result.is_checked and bool(result.exposed) == is_telling


@pytest.mark.parametrize(("before", "words"), [("hid the", " old"), ("saw it.", " So it goes.")])
def test_dropping_a_sentence_takes_its_typed_words_and_no_others(before, words):
    result = typed(POST.result(), before, words)
    dropped = decided(result, "person:priya", DROP)
    rest = RESULT[RESULT.index("My manager") :]
    assert dropped.text == "So it goes. " * ("goes" in words) + rest
    assert decided(dropped, "person:priya", PROPOSAL).text == result.text


@pytest.mark.parametrize(
    ("words", "stand_in", "expected"),
    [
        ("the log", "a record", "my manager hid a record at"),
        ("the limp", "my looks", "Everyone knows me by my looks. My looks is new"),
        ("Everyone", "Staff", "way. Staff knows me"),
        ("at a care home, and", "and", "hid the log and a colleague"),
        ("his hip", "a bone", "He broke a bone, by the way."),
        ("green", "plain", "the plain door"),
    ],
)
def test_any_selection_can_be_hidden_and_put_back(words, stand_in, expected):
    before = typed(POST.result(), "saw it.", " It was behind the green door.")
    result = hidden(before, words, stand_in)
    assert expected in result.text and words.lower() not in result.text.lower()
    assert result.is_checked and not result.exposed
    assert loads(dumps(POST, result.decisions)) == (POST, result.decisions)
    back = decided(result, key := f"chosen:{words.lower()}", KEEP)
    assert back.text == before.text and [found.key for found in back.exposed] == [key]


def test_no_other_wording_brings_hidden_words_back():
    decisions, offer = hidden(POST.result(), "the limp", "my looks").decisions, POST.offers[1]
    taken = POST.result(decisions.with_wording(offer.span, OFFERED[0]))
    assert taken.text.endswith("A fall has left me with my looks.")
    other = replace(POST.wording[3], replacement="My limping gives me away.")
    assert "limp" not in replace(POST, wording=(other,)).result(decisions).text


def test_an_offer_is_no_part_of_the_text_and_declining_it_leaves_the_small_changes():
    span = POST.offers[1].span
    assert POST.text == RESULT
    assert POST.result().place(span).of(RESULT) == "The limp is new, because of a fall."
    declined = Decisions().with_wording(span, OFFERED[1]).without_offer(span)
    assert POST.result(declined).text == RESULT
    assert loads(dumps(POST, declined)) == (POST, declined)


@given(st.data())
def test_whatever_is_typed_chosen_and_hidden_the_text_is_what_was_typed(data):
    result, keys = POST.result(), [found.key for found in POST.findings]
    for _ in range(data.draw(st.integers(1, 12))):
        text, act = result.text, data.draw(st.sampled_from("tttdh"))
        start = data.draw(st.integers(0, len(text)))
        end = min(len(text), start + data.draw(st.sampled_from([0, 0, 1, 5, 30])))
        if act == "d":
            choice = data.draw(st.sampled_from([KEEP, PROPOSAL, DROP, Choice("own", "")]))
            result = decided(result, data.draw(st.sampled_from(keys)), choice)
        elif act == "h" and (words := text[start:].split()[1:2]):
            result = hidden(result, words[0], "it")
        else:
            new = data.draw(st.sampled_from(["", "a", " ", ". ", "\n\n", " Greta "]))
            result = POST.result(result.typed(Span(start, end), new))
            assert result.text == text[:start] + new + text[end:]
            result = checked(result.decisions)
        assert all(0 <= m.span.start <= m.span.end <= len(result.text) for m in result.marks)
    assert result.original == TEXT
