"""The marks and the three steps of a review, on a post that is built by hand."""

from dataclasses import replace

import pytest
from posts import OFFERED, RESULT, TEXT, built_post, finder, finding, span_of
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox
from windows import copied, select, visible

from benchmarks.window.driving import settle_review
from ownhand import Revision
from ownhand.privacy.decisions import KEEP, Decisions
from ownhand.privacy.post import Post
from ownhand.privacy.rechecking import hide
from ownhand.revising import Revising
from ownhand_desktop.review.marks import mark_at, marked, shown_span
from ownhand_desktop.review.review import Review


@pytest.fixture
def showing(window, wait):
    def show(post):
        window.activateWindow()
        wait(window.isActiveWindow)
        window.session.document.load(post.original)
        window.session.reviewing.show(Review("anonymize", post))
        return window.side.review

    return show


@pytest.fixture
def press(window, qtbot):
    return lambda keys: [qtbot.keyClick(window.focusWidget(), key) for key in keys]


def marks(window):
    text = window.page.editor.text()
    return {state: [s.of(text) for s in own] for state, own in marked(window.session).items()}


def test_each_step_shows_its_own_marks_and_only_what_counts_needs_the_user(window, showing):
    panel, reviewing = showing(built_post()), window.session.reviewing
    reviewing.decide(reviewing.review.decisions.with_details(["person:priya"], KEEP))
    assert marks(window) == {
        "replaced": ["my manager", "a care home", "My manager", "one day"],
        "worth a look": ["broke his hip"],
        "needs you": ["Priya"],
    }
    panel.next_button.click()
    assert marks(window)["replaced"][:2] == ["People", "My manager heard it from me one day."]
    assert marks(window)["needs you"][:2] == ["Priya", "He broke his hip, by the way."]


def test_a_whole_word_bears_the_mark_of_what_was_left_out():
    text = "It went off in our warehouse in Leeds and nobody came."
    review = Review("anonymize", Post(text, tuple(finder({" in Leeds": ("place", "")})(text))))
    (mark,) = review.marks
    word = shown_span(review.result.text, mark.span)
    assert word.of(review.result.text) == "warehouse" and mark_at(review, word.start + 1) == mark


def test_a_long_list_is_grouped_and_keys_go_through_it(window, showing, press):
    sums = {f"{number:03} pounds": ("point", "a sum") for number in range(200)}
    text = " ".join(f"Sandra took {words}." for words in sums)
    found = finder({"Sandra": ("person", "She"), **sums})(text)
    step = showing(Post(text, tuple(found))).details
    assert step.rows.texts() == ["People\n1 replaced", "What the post is about\n200 worth a look"]
    step.walk_button.click()
    press("rkr")
    assert window.page.editor.text().startswith("She took a sum. She took 001 pounds. She took a s")
    assert [detail.text for detail in step.rows.selected()] == ["003 pounds"]
    step.rows.choose(0)
    press("k")
    assert "She" not in window.page.editor.text() and "1 needs you" in step.summary.text()
    step.hide_all.click()
    assert "pounds" in window.page.editor.text()
    step.hide_rest.click()
    assert window.page.editor.text() == " ".join(["She took a sum."] * 200)


def test_one_key_answers_each_doubtful_wording(window, showing, press):
    panel, editor = showing(built_post()), window.page.editor
    panel.next_button.click()
    question = panel.wording.question
    assert editor.text() == RESULT and "1 of 2" in question.count.text()
    assert panel.wording.rows.texts() == ["Passages\n2", "Small changes\n3"]
    press("n")
    assert [text.split("\n")[0] for text in question.answers.texts()[1:]] == [*OFFERED]
    press("cbk")
    assert editor.text() == RESULT.replace("The limp is new, because of a fall.", OFFERED[1])
    assert question.isHidden() and not marks(window)["needs you"]
    editor.bring_into_sight(len(editor.text()) - 3)
    window.page.card.open_at_cursor()
    window.page.card.mine_button.click()
    assert editor.text() == RESULT and question.isHidden()


def test_a_passage_that_was_typed_in_is_not_asked_about():
    review = Review("anonymize", built_post()).typed(RESULT.replace("is new", "is old"))
    assert [mark.source.of(TEXT) for mark in review.questions] == ["He broke his hip, btw."]


def test_other_wordings_are_shown_for_a_sentence_that_was_typed_in(window, showing, monkeypatch):
    monkeypatch.setattr(Revising, "more_wordings", lambda *_, **__: [OFFERED[1]])
    showing(built_post())
    editor, card = window.page.editor, window.page.card
    editor.bring_into_sight(RESULT.index("new,"))
    editor.insertPlainText("very ")
    window.commands.rephrase.trigger()
    settle_review(window)
    assert card.wordings.texts() == [OFFERED[1]] and "very new" in editor.text()


def test_a_hidden_passage_stays_hidden_in_a_second_run():
    text = " ".join(f"Sandra said {number}." for number in "abcdef").replace(".", "!")
    find = finder({"Sandra": ("person", "She"), "She": ("person", "One")})
    post = Post(text, tuple(find(text)))
    chosen = finding(span_of(post.text, post.text), post.text, "chosen", "Things were said.")
    review = Review("anonymize", post, hide(post, Decisions(), post.text, chosen))
    original, decisions = review.for_second_run()
    assert Post(original, tuple(find(original))).result(decisions).text == "Things were said."


def test_a_rewrite_of_a_selection_asks_about_its_offers(window, reviewed, monkeypatch):
    def rewrite(story, goal, texts, *_):
        (text,) = texts
        offer = replace(built_post().offers[1], span=span_of(text, text))
        return [Revision(text, (), offers=(offer,))]

    monkeypatch.setattr(Revising, "revise", rewrite)
    window.page.editor.setPlainText(TEXT)
    select(window.page.editor, len(TEXT) - 9, len(TEXT))
    reviewed(window, window.commands.rewrite)
    answers = window.side.review.wording.question.answers
    assert answers.isVisible() and window.page.editor.text() == TEXT
    answers.picked.emit(answers.items[1])
    assert window.page.editor.text() == TEXT.replace("The limp is new, cos of a fall.", OFFERED[0])


def test_hide_this_replaces_the_selected_words_everywhere(window, showing, wait, qtbot):
    showing(built_post())
    editor, hiding, card = window.page.editor, window.commands.hiding, window.page.card
    assert not hiding.button.isVisible() and not hiding.action.isEnabled()
    select(editor, start := RESULT.index("the limp") + 1, start + 5)
    qtbot.mouseClick(hiding.button, Qt.MouseButton.LeftButton)
    window.commands.copy.trigger()
    (question,) = visible(window, QMessageBox)
    assert "the limp" in question.text() and copied() == ""
    question.reject()
    wait(card.isVisible)
    assert "limp" not in editor.text() and "the limp  (2 times)" in card.was.text()
    editor.undo()
    assert editor.text() == RESULT and not window.session.reviewing.current().decisions.chosen


def test_hiding_a_part_of_a_kept_name_replaces_all_of_it(window, showing):
    showing(built_post()).details.keep_all.click()
    select(editor := window.page.editor, start := editor.text().index("Elm"), start + 3)
    window.commands.hiding.action.trigger()
    assert "at a care home, and" in editor.text()


def test_the_last_step_says_what_to_do_and_folds_the_rest(window, showing):
    panel = showing(built_post())
    window.session.reviewing.turn(step="ready")
    settle_review(window)
    panel.details.keep_all.click()
    ready = panel.ready
    assert ready.advice.text().startswith("4 details") and not ready.rest.isVisible()
    ready.more_button.click()
    assert ready.rest.isVisible() and "•  Elm House" in ready.advice.text()
    ready.lead_button.click()
    assert [detail.text for detail in panel.details.rows.selected()] == ["Sandra"]


def test_adding_ones_own_writing_leads_to_a_profile_of_ones_own(window, wait):
    profiles = window.session.profiles
    assert window.samples.own.isChecked()
    window.welcome.own_button.click()
    wait(lambda: profiles.profile == "Me" and profiles.contents)
    assert profiles.contents.is_own and window.samples.isVisible()
