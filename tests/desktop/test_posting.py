"""The review of a post, from Anonymize to Copy and the purge."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QMessageBox
from stored_rows import every_row
from windows import agree, answer, copied, select, visible
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from benchmarks.window.driving import settle_review
from ownhand.library import Library
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.review.verdict import Numbers
from ownhand_desktop.rows import Row, Rows

POST = f"{CASUAL_POST}. My boss Denise Okafor knows. Mail jo@example.com abo\u200but nightjar."
SECRETS = "Okafor", "jo@example.com"


@pytest.fixture
def anonymized(window, reviewed):
    reviewed(window, window.commands.anonymize, POST)
    return window


def choices_for(window, words):
    step = window.side.review.details
    step.rows.go_to(next(detail for detail in step.rows.members if words in detail.text))
    return step.choices


def type_at(window, place, text):
    window.page.editor.bring_into_sight(place)
    window.page.editor.insertPlainText(text)


def question(window):
    (box,) = visible(window, QMessageBox)
    return box


@pytest.mark.parametrize("view", ["result", "changes", "original"])
def test_copy_during_a_review_takes_the_result_and_shows_it(anonymized, view):
    window = anonymized
    window.session.reviewing.turn(view)
    assert (window.page.comparison.toPlainText() == POST) == (view == "original")
    assert ("abo¤ut" in window.page.comparison.toPlainText()) == (view == "changes")
    verdict = window.side.review.verdict
    for part in (verdict.headline, verdict.meter, verdict.level):
        assert part.isVisible() == (view == "result")
    assert verdict.caution.isVisible() == (view != "result")
    window.commands.copy.trigger()
    assert window.page.editor.isVisible() and copied() == window.page.editor.text()
    assert not any(gone in copied() for gone in (*SECRETS, "\u200b", "ppl"))
    assert not QApplication.clipboard().mimeData().hasHtml()
    assert window.side.review.copied.isVisible() and window.side.review.ready.isVisible()
    window.session.reviewing.turn(view)
    assert window.side.review.copied.isVisible() == (view == "result")
    assert ("None of the" in window.side.review.ready.rest.text()) == (view == "result")


def test_copy_asks_first_about_an_identifier_but_not_a_detail_that_was_kept(anonymized):
    window = anonymized
    choices_for(window, "Okafor").keep.click()
    window.commands.copy.trigger()
    assert "Okafor" in copied()
    choices_for(window, "jo@").keep.click()
    window.commands.copy.trigger()
    assert "jo@example.com" in question(window).text() and "jo@" not in copied()
    assert "1 more detail that you kept on purpose" in question(window).text()
    agree(window)
    assert "jo@example.com" in copied()
    assert window.side.review.copied.text() == "Copied, but the risk is still high."


def test_copy_asks_before_the_run_has_hidden_anything(window, qtbot):
    window.page.editor.setPlainText("My boss Denise Okafor knows all about it.")
    window.commands.anonymize.trigger()
    window.page.editor.selectAll()
    qtbot.keyClick(window.page.editor, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "has not finished" in question(window).text() and copied() == ""


def test_copy_asks_when_undo_has_brought_the_original_back(anonymized):
    window = anonymized
    window.commands.finish.trigger()
    agree(window, "without purging")
    window.page.editor.undo()
    assert window.page.editor.text() == POST
    window.commands.copy.trigger()
    assert all(secret in question(window).text() for secret in SECRETS) and copied() == ""


@pytest.mark.parametrize("key", [Qt.Key.Key_C, Qt.Key.Key_X])
def test_the_copy_and_cut_keys_ask_too_even_after_the_review(anonymized, qtbot, key):
    window, editor = anonymized, anonymized.page.editor
    window.session.reviewing.finish()
    editor.undo()
    select(editor, start := POST.index("My boss"), end := POST.index(" Mail"))
    qtbot.keyClick(editor, key, Qt.KeyboardModifier.ControlModifier)
    assert "Okafor" in question(window).text() and (copied(), editor.text()) == ("", POST)
    agree(window)
    assert copied() == POST[start:end]
    assert editor.text() == (POST if key == Qt.Key.Key_C else POST[:start] + POST[end:])


def test_the_copy_key_takes_the_result_wherever_the_focus_is(anonymized, qtbot, wait):
    window, rows = anonymized, anonymized.side.review.details.rows
    window.activateWindow()
    wait(window.isActiveWindow)
    rows.choose(0)
    for focused in (rows, window.page.editor, window.page.comparison):
        QApplication.clipboard().setText(POST)
        window.session.reviewing.turn("original" if focused is window.page.comparison else "result")
        focused.setFocus()
        qtbot.keyClick(focused, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
        assert copied() == window.page.editor.text() != POST


def test_making_it_private_after_a_copy_keeps_the_review_and_purges_the_original(anonymized, wait):
    window, result = anonymized, anonymized.page.editor.text()
    window.commands.copy.trigger()
    wait(lambda: window.session.autosave.is_saved)
    assert "jo@example.com" in every_row()
    window.drafts.purge_action.trigger()
    agree(window)
    wait(lambda: "Purged" in window.statusBar().currentMessage())
    assert window.session.is_private and window.page.editor.text() == result
    choices_for(window, "Okafor").keep.click()
    assert "Okafor" in window.page.editor.text() and window.session.autosave.is_saved
    assert not any(word in every_row() for word in (*SECRETS, "nightjar"))


def test_finishing_keeps_the_result_and_purges_the_original(window, reviewed, open_window, wait):
    window.page.editor.setPlainText(POST)
    wait(lambda: window.session.autosave.is_saved)
    result = reviewed(window, window.commands.anonymize).result.text
    wait(lambda: window.session.autosave.is_saved)
    window.session.reviewing.turn("original")
    window.commands.finish.trigger()
    assert window.page.editor.isVisible()
    agree(window, "purge the original")
    wait(lambda: "purged" in window.statusBar().currentMessage())
    window.page.editor.undo()
    assert window.page.editor.text() == result and not window.side.isVisible()
    window.close()
    assert not any(word in every_row() for word in SECRETS)
    again = open_window()
    wait(lambda: again.page.editor.text() == result)
    assert again.session.reviewing.review is None and not again.session.is_private


def test_deleting_a_draft_deletes_its_review(anonymized, wait):
    wait(lambda: anonymized.session.autosave.is_saved)
    anonymized.drafts.delete_action.trigger()
    agree(anonymized)
    wait(lambda: anonymized.session.workers.store.is_idle)
    assert "nightjar" not in every_row()


def test_decisions_survive_typing_a_second_run_and_a_restart(
    anonymized, reviewed, open_window, wait, shown
):
    window, editor = anonymized, anonymized.page.editor
    choices_for(window, "Okafor").own.click()
    answer(shown(window, EntryDialog), "a person upstairs")
    choices_for(window, "jo@").drop.click()
    editor.bring_into_sight(editor.text().index("people") + 1)
    window.page.card.open_at_cursor()
    window.page.card.mine_button.click()
    type_at(window, editor.text().index(" knows"), " surely")
    settle_review(window)
    assert window.side.review.next_button.isEnabled()

    def holds_them(text):
        is_gone = not any(word in text for word in (*SECRETS, "nightjar"))
        return is_gone and "a person upstairs surely knows" in text.lower() and "ppl" in text

    assert holds_them(editor.text())
    reviewed(window, window.commands.anonymize)
    assert holds_them(text := editor.text())
    window.close()
    wait(lambda: not window.isVisible())

    again = open_window()
    wait(again.side.review.isVisible)
    assert again.page.editor.text() == text
    assert again.session.reviewing.review.post.original == POST
    choices_for(again, "jo@").hide.click()
    assert "nightjar" in again.page.editor.text()


def test_a_detail_that_is_typed_in_is_found_and_a_second_run_takes_in_new_sentences(
    anonymized, reviewed
):
    window, editor = anonymized, anonymized.page.editor
    editor.moveCursor(QTextCursor.MoveOperation.End)
    # The run may have dropped the last full stop, and this has to be a sentence of its own.
    gap = " " if editor.text().endswith(".") else "\n\n"
    editor.insertPlainText(f"{gap}idk why ppl dont tell Greta Lindqvist, my landlord.")
    settle_review(window)
    assert "Greta" in editor.text() and window.session.checker.verdict.step == "details"
    window.commands.copy.trigger()
    assert "Greta Lindqvist" in question(window).text()
    question(window).reject()
    reviewed(window, window.commands.anonymize)
    assert "landlord" in editor.text()
    assert not any(word in editor.text() for word in ("Greta", "ppl", *SECRETS))


def test_undo_takes_back_a_choice_and_then_the_run(anonymized):
    window, editor, reviewing = anonymized, anonymized.page.editor, anonymized.session.reviewing
    result = editor.text()
    choices_for(window, "Okafor").keep.click()
    editor.undo()
    assert editor.text() == result and not reviewing.current().decisions.details
    editor.undo()
    assert editor.text() == POST and reviewing.current() is None
    editor.redo()
    assert reviewing.current().result.text == result


def test_locked_words_stay_with_their_draft(window, wait, reviewed):
    editor, rows = window.page.editor, window.draft_list.rows
    editor.setPlainText(CASUAL_POST)
    select(editor, CASUAL_POST.index("ppl"), CASUAL_POST.index("ppl") + 3)
    window.commands.lock.trigger()
    visible(window, EntryDialog)[0].buttons.accepted.emit()
    window.drafts.new_action.trigger()
    assert window.session.options.locked == ()
    wait(lambda: len(rows.items) == 2)
    rows.picked.emit(rows.items[1])
    wait(lambda: editor.text() == CASUAL_POST)
    reviewed(window, window.commands.anonymize)
    assert "ppl" in editor.text() and " bc " not in editor.text()


def test_the_verdict_moves_with_the_choices_and_leads_to_what_matters(anonymized):
    window, panel = anonymized, anonymized.side.review
    panel.details.keep_all.click()
    assert panel.verdict.level.text() == "High risk" and panel.verdict.meter.level == 3
    assert "recognize you" in panel.verdict.headline.text()
    panel.ready.lead_button.click()
    assert [detail.text for detail in panel.details.rows.selected()] == ["jo@example.com"]
    panel.details.hide_all.click()
    panel.wording.mine_button.click()
    assert panel.verdict.level.text() == "Checking…"
    settle_review(window)
    assert "style" in panel.verdict.headline.text()
    panel.ready.lead_button.click()
    assert "Still like you" in window.page.card.reason.text()


def test_a_choice_in_bulk_is_offered_only_if_it_would_change_something(anonymized):
    details, wording = anonymized.side.review.details, anonymized.side.review.wording
    for back, again in (
        (details.keep_all, details.hide_all),
        (wording.mine_button, wording.new_button),
    ):
        assert again.isHidden() and not back.isHidden()
        back.click()
        assert back.isHidden() and not again.isHidden()
        again.click()
        assert again.isHidden() and not back.isHidden()


def test_a_rows_tooltip_is_its_whole_text_as_text(qapp):
    title = "<b>R&D</b> <img src='x'> " + "and so on " * 60 + "to the end"
    rows = Rows[str]("Rows", lambda item: Row(item, "was: a < b"))
    rows.show_items([title])
    tip = rows.model().index(0).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tip).toPlainText() == f"{title}\nwas: a < b"


def test_the_numbers_follow_the_suspects_and_an_earlier_post(window, wait, shown, reviewed):
    with closing(Library()) as library:
        library.store.add_samples("<b>R&D</b>", [(sample, "test") for sample in FORMAL])
    window.session.profiles.reload("me")
    wait(lambda: len(window.session.profiles.names) == 2)
    assert not reviewed(window, window.commands.check, FORMAL_POST).post.wording
    window.side.review.verdict.numbers_button.click()
    numbers, checker = shown(window, Numbers), window.session.checker
    (suspect,) = numbers.suspects.actions()
    suspect.trigger()
    settle_review(window)
    assert (checker.verdict.link.risk.rank, checker.verdict.link.risk.among) == (2, 2)
    numbers.earlier_button.click()
    answer(shown(window, EntryDialog), " ".join(CASUAL[:6]))
    settle_review(window)
    assert "earlier post" in numbers.report.toPlainText()
    window.drafts.new_action.trigger()
    assert not visible(window, Numbers) and checker.earlier == ""


def test_the_users_terms_are_hidden(window, wait, shown, reviewed):
    window.commands.terms.trigger()
    answer(shown(window, EntryDialog), "Nightjar\n\n")
    wait(lambda: window.session.workers.store.is_idle)
    assert "nightjar" not in reviewed(window, window.commands.anonymize, POST).result.text


def test_without_a_profile_the_details_are_hidden_and_the_style_is_not_judged(
    open_window, reviewed
):
    window = open_window()
    assert "jo@" not in reviewed(window, window.commands.anonymize, POST).result.text
    assert window.side.review.verdict.level.text() == "Risk not known"
    window.side.review.ready.lead_button.click()
    assert window.samples.isVisible()
