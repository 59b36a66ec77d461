"""A review as a value: typing, a second run and the two other views."""

from random import Random

import pytest
import regex

from ownhand.privacy.decisions import DROP, KEEP, PROPOSAL, Choice
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post
from ownhand.text.edits import Edit, Span
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.review.comparison import Comparison
from ownhand_desktop.review.describing import time_left
from ownhand_desktop.review.review import Review
from ownhand_desktop.review.reviewing import Reviewing

TEXT = "The bus was late. Mail jo@example.com 🙂 today.\n\nSome ppl left. It rained a lot. We went."


def post_of(text):
    def edit(words, replacement, kind, *others):
        start = text.index(words)
        return Edit(Span(start, start + len(words)), replacement, kind, "Why.", others)

    edits = (
        edit("The bus was late.", "The bus ran late.", "rewording", "Late came the bus."),
        edit("ppl", "people", "wording"),
        edit("It rained a lot.", "Much rain fell.", "rewording"),
    )
    return Post(text, tuple(find_leaks(text)), edits)


@pytest.fixture
def review():
    return Review("anonymize", post_of(TEXT))


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_typed_and_chosen_the_result_is_the_text_on_the_screen(review, seed):
    random = Random(seed)
    for _ in range(25):
        text, decisions = review.result.text, review.decisions
        start = random.randint(0, len(text))
        end = min(start + random.choice([0, 0, 0, 1, 1, 6, 25]), len(text))
        if random.random() < 0.2 and review.details:
            choice = random.choice([KEEP, PROPOSAL, DROP, Choice("own", "me")])
            review = review.decided(decisions.with_details([review.details[0].key], choice))
            continue
        typed = (
            text[:start] + random.choice(["", "a", " ", ". ", "\n\n", " New one. "]) + text[end:]
        )
        if (review := review.typed(typed)) is None:
            return
        assert review.result.text == typed


def test_replace_all_leaves_the_decisions_between_its_matches(review):
    typed = review.typed(review.result.text.replace("The bus", "A bus").replace("We", "They"))
    assert [mark.kind for mark in typed.result.marks] == [
        *("typed", "detail", "wording", "wording", "typed")
    ]


def test_a_word_that_is_put_into_a_sentence_stays_out_of_the_original(review):
    review = review.typed(review.result.text.replace("people left", "people soon left"))
    original, decisions = review.for_second_run()
    assert original == TEXT and review.post.result(decisions).text == review.result.text


def test_another_text_in_its_place_ends_the_review(review):
    assert review.typed("Nothing of this is like what stood here before, is it") is None


def test_a_second_run_takes_in_added_sentences_and_leaves_reworded_ones(review):
    rained = review.post.wording[2].span
    review = review.decided(review.decisions.with_wording(rained, None))
    review = review.typed(review.result.text.replace("ran late.", "ran so late. I swore."))
    original, decisions = review.for_second_run()
    assert original == TEXT.replace("late.", "late. I swore.")
    again = Review("anonymize", post_of(original), decisions)
    assert again.result.text == review.result.text and "It rained a lot." in again.result.text


def test_a_place_in_the_result_leads_to_its_sentence_in_the_original(review):
    text = review.result.text
    sources = {
        word: review.source_of(Span(place := text.index(word) + 1, place)).of(TEXT)
        for word in ("ran", "today", "left", "fell", "went")
    }
    assert " ".join(sources.values()) == " ".join(TEXT.split())


def test_the_changes_of_a_long_text_are_shown_as_whole_words(qtbot):
    text = "\n".join(f"line {number} 🙂 so it's late" for number in range(300))
    edits = [
        Edit(Span(match.start() + at, match.start() + at + 1), new, "case", "Why.")
        for match in regex.finditer("it's", text)
        for at, new in ((0, "I"), (2, "’"))
    ]
    (document := DraftText()).load(text)
    reviewing = Reviewing(document)
    qtbot.addWidget(view := Comparison(reviewing))
    reviewing.show(Review("rewrite", Post(text, (), tuple(edits))))
    reviewing.turn("changes")
    qtbot.waitUntil(lambda: view.toPlainText() == text.replace("it's", "it's It’s"))
    assert document.text() == text.replace("it's", "It’s")


def test_the_time_left_is_rounded_to_what_can_be_known():
    assert [*map(time_left, [None, 2, 44, 70, 200])] == [
        *("", "about 10 seconds left", "about 40 seconds left"),
        *("about 1 minute left", "about 3 minutes left"),
    ]


def test_the_marks_follow_a_jump_through_a_long_text(no_models, open_window, wait):
    window, text = (
        open_window(),
        ("The bus was late, and the driver did not care. " * 8 + "\n\n") * 300,
    )
    edits = (Edit(Span(*m.span()), "one", "wording", "Why.") for m in regex.finditer("the", text))
    editor = window.page.editor
    window.session.document.load(text)
    window.session.reviewing.show(Review("rewrite", Post(text, (), tuple(edits))))
    wait(editor.extraSelections)
    editor.bring_into_sight(len(text) // 2)
    wait(lambda: min(m.cursor.position() for m in editor.extraSelections()) > len(text) // 3)
    marked = [mark.cursor.selectedText() for mark in editor.extraSelections()]
    assert set(marked) == {"one"} and len(marked) < 200
