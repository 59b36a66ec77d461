import pytest
from PySide6.QtCore import Qt
from writers import CASUAL

from ownhand.style.style import Source
from ownhand.suggest.limits import Lists
from ownhand_desktop.editor.proofreader import Proofreader


@pytest.fixture(scope="module")
def mistakes(engine):
    proofreader = Proofreader()

    def find(text, samples=()):
        found = proofreader.mistakes(text, engine.suggesting.voice([Source(samples, 1.0)], Lists()))
        return {mistake.span.of(text): mistake.corrections[0] for mistake in found}

    return find


def test_spelling_and_grammar_are_corrected(mistakes):
    text = "\tTheir going to recieve the the parcel in a hour. We waited untill noon."
    assert mistakes(text) == {
        "Their": "They're",
        "recieve": "receive",
        "the the": "the",
        "a": "an",
        "untill": "until",
    }


@pytest.mark.parametrize(
    "text",
    [
        "The colour of the center isn’t what we organised.",
        "Ask @qzxv about #qzxv, `qzxv`, https://qzxv.org, QZXV or qzxv@example.org.",
        "It is very good...  Damn it, send all of the forms asap -- today.",
        "Run this:\n```\nteh the the\n```",
    ],
)
def test_dialect_names_code_and_taste_are_no_mistakes(mistakes, text):
    assert mistakes(text) == {}


def test_the_writers_habits_are_no_mistakes(mistakes):
    text = "today i dont want a apple or the brocoli, idk why it is so."
    assert mistakes(text).keys() == {"today", "i", "dont", "a", "brocoli", "idk"}
    assert mistakes(text, CASUAL).keys() == {"a", "brocoli"}


def marked(window):
    return [at.selectedText() for at, _ in window.page.proofreading.marks]


def test_a_click_or_f8_opens_a_card_that_corrects_or_keeps(window, wait, qtbot):
    editor, card = window.page.editor, window.page.mistake_card
    text = "😀 We recieve a apple from Zorblat, idk. Thank Zorblat."
    editor.insertPlainText(text)
    wait(lambda: marked(window) == ["recieve", "a", "Zorblat", "Zorblat"])
    inside = editor.cursorRect(editor.cursor_over(8, 8)).center()
    qtbot.mouseClick(editor.viewport(), Qt.MouseButton.LeftButton, pos=inside)
    assert card.isVisible() and card.wordings.texts()[0] == "receive"
    qtbot.keyClick(card.wordings, Qt.Key.Key_Return)
    assert editor.text() == text.replace("recieve", "receive") and not card.isVisible()
    forward, back, _ = window.page.mark_actions
    for step, words in ((forward, "a"), (forward, "Zorblat"), (back, "a"), (back, "Zorblat")):
        step.trigger()
        assert card.was.text() == f"You wrote: {words}"
    card.ignore_button.click()
    wait(lambda: marked(window) == ["a"])
    editor.undo()
    assert editor.text() == text


def test_no_marks_in_a_review_or_when_turned_off(window, wait, reviewed):
    window.drafts.private_action.trigger()
    window.page.editor.insertPlainText("It is late, idk why.")
    wait(lambda: marked(window) == ["idk"])  # A private draft knows no habits.
    reviewed(window, window.commands.check)
    assert marked(window) == []
    window.commands.finish.trigger()
    wait(lambda: marked(window) == ["idk"])
    window.session.choices["spelling"] = "off"
    assert marked(window) == []


def test_only_what_is_in_sight_is_marked_and_a_code_block_stays_code(window, wait):
    editor = window.page.editor
    editor.setPlainText("A frist line.\n```\n" + "teh\n" * 200 + "```\nA lasst line.")
    wait(lambda: marked(window) == ["frist"])
    editor.bring_into_sight(len(editor.text()))
    wait(lambda: marked(window) == ["lasst"])
