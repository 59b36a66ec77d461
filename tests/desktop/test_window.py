from contextlib import closing

import pytest
from network import serving
from PySide6.QtGui import QTextCursor
from windows import answer, visible
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.dialogs import EntryDialog

SHOWN_FIRST = """
import sys
from PySide6.QtWidgets import QApplication
from ownhand_desktop.app import Window
application = QApplication([])
window = Window()
window.show()
print(window.isVisible(), {"torch", "transformers", "spacy"} & {*sys.modules})
window.close()
"""


def select(editor, start, end):
    cursor = editor.textCursor()
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)


def test_the_window_shows_before_torch_is_imported(python):
    assert python(SHOWN_FIRST) == "True set()"


def test_a_result_for_text_that_has_changed_cannot_be_applied(window, wait):
    window.editor.setPlainText(CASUAL_POST)
    window.anonymize_action.trigger()
    window.editor.insertPlainText("typed meanwhile ")
    wait(window.review.isVisible)
    assert not window.review.apply_button.isEnabled() and not window.review.copy_button.isEnabled()
    assert "Run it again" in window.review.notes.text()
    window.editor.undo()
    assert window.review.apply_button.isEnabled()


def test_a_rewrite_changes_only_the_selection_and_not_code_around_it(window, wait):
    draft = f"{FORMAL_POST}\n\n```\n\nI do not run.\n\n```"
    window.editor.setPlainText(draft)
    start = draft.index("I do not know")
    select(window.editor, start, draft.index("run."))
    window.rewrite_action.trigger()
    wait(window.review.isVisible)
    window.review.apply_button.click()
    text = window.editor.text()
    assert text.replace("tbh, ", "").startswith(draft[:start] + "i") and text.endswith(
        "I do not run.\n\n```"
    )


def test_anonymize_takes_the_whole_draft_whatever_is_selected(window, wait):
    window.editor.setPlainText(CASUAL_POST)
    select(window.editor, 0, 5)
    window.anonymize_action.trigger()
    wait(window.review.isVisible)
    window.review.apply_button.click()
    assert "ppl" not in window.editor.text()


def test_cancel(window, wait):
    window.editor.setPlainText(CASUAL_POST)
    window.anonymize_action.trigger()
    window.cancel_button.click()
    wait(lambda: window.worker.is_idle)
    assert not window.review.isVisible() and not window.cancel_button.isVisible()


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("Это не английский текст.", "English")]
)
def test_bad_text_gets_a_message_and_stays(window, wait, text, cause):
    window.editor.setPlainText(text)
    window.anonymize_action.trigger()
    wait(window.notice.isVisible)
    assert cause in window.notice.message.text() and window.editor.text() == text


def test_without_a_keyring_the_first_sample_asks_for_a_passphrase(open_window, wait, monkeypatch):
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    window = open_window()
    window.profiles.paste_button.click()
    (paste,) = visible(window, EntryDialog)
    answer(paste, CASUAL[0])
    wait(lambda: visible(paste, EntryDialog))
    visible(paste, EntryDialog)[0].reject()
    assert paste.isVisible() and paste.values() == [CASUAL[0]]

    answer(paste, CASUAL[0])
    wait(lambda: visible(paste, EntryDialog))
    (asking,) = visible(paste, EntryDialog)
    answer(asking, "one", "another")
    assert "differ" in asking.problem.text()
    answer(asking, "one", "one")
    wait(window.profiles.samples.count)
    with closing(Library("one")) as library:
        assert [sample.text for sample in library.store.samples("Me")] == [CASUAL[0]]


def test_a_locked_store_asks_until_the_passphrase_is_right(stored, open_window, wait, monkeypatch):
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    window = open_window()
    wait(lambda: visible(window, EntryDialog))
    (dialog,) = visible(window, EntryDialog)
    answer(dialog, "wrong")
    wait(lambda: "does not open" in dialog.problem.text())
    answer(dialog, "a test passphrase")
    wait(lambda: window.profiles.samples.count() == len(CASUAL))


def test_with_no_models_the_window_says_so_and_still_anonymizes(
    model_folders, no_models, window, wait
):
    assert "705 MB" in window.models_notice.message.text()
    window.editor.setPlainText(CASUAL_POST)
    window.anonymize_action.trigger()
    wait(window.review.isVisible)
    assert "parser is not installed" in window.review.notes.text()

    row = window.models.rows["parser"]
    row.install(model_folders["parser"])
    wait(lambda: row.state.text() == "Installed.")
    window.anonymize_action.trigger()
    wait(window.review.isVisible)
    assert "parser" not in window.review.notes.text()


def test_a_failed_download_is_reported_and_can_be_tried_again(no_models, window, wait, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    row = window.models.rows["suggest"]
    with serving({}) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        assert row.download_button.text() == "Download 271 MB"
        row.download_button.click()
        wait(lambda: "Could not download" in row.state.text())
    assert row.download_button.isEnabled()


def test_rephrase_offers_wordings_of_the_sentence_at_the_cursor(window, wait):
    first, second = "It rained.", "I think we should start the project soon because it is hard."
    window.editor.setPlainText(f"{first} {second} {first}")
    select(window.editor, 20, 20)
    window.revising.rephrase_action.trigger()
    wait(window.review.isVisible)
    shown = []
    for index in range(window.review.wordings.count()):
        window.review.wordings.setCurrentIndex(index)
        shown.append(window.review.diff.toPlainText())
    assert len(set(shown)) == 3
    window.review.apply_button.click()
    text = window.editor.text()
    assert text.startswith(first) and text.endswith(f". {first}") and second not in text


def test_locked_words_stay_and_review_now_cuts_the_search_short(window, wait):
    window.editor.setPlainText(CASUAL_POST)
    select(window.editor, CASUAL_POST.index("ppl"), CASUAL_POST.index("ppl") + 3)
    window.revising.options.lock_action.trigger()
    (dialog,) = visible(window, EntryDialog)
    dialog.buttons.accepted.emit()
    window.anonymize_action.trigger()
    window.revising.hurry_button.click()
    wait(window.review.isVisible)
    assert "stopped early" in window.review.notes.text()
    window.review.apply_button.click()
    assert "ppl" in window.editor.text() and " bc " not in window.editor.text()


def test_a_pseudonym_holds_for_one_draft(window, wait):
    window.editor.setPlainText(CASUAL[0])
    window.revising.options.pseudonym_action.trigger()
    answer(*visible(window, EntryDialog), "Heron")
    window.anonymize_action.trigger()
    wait(window.review.isVisible)
    assert "one pseudonym" in window.review.notes.text()
    window.drafts.private_action.trigger()
    wait(lambda: window.drafts.is_private)
    assert window.revising.options.settings(None).pseudonym is None


def test_a_blend_aims_at_the_other_profile_too(stored, open_window, wait):
    with closing(Library()) as library:
        library.store.add_samples("prim", [(sample, "test") for sample in FORMAL])
    window = open_window()
    wait(window.revising.options.blend_action.isEnabled)
    window.editor.setPlainText("we left early. it was cold")
    window.revising.options.blend_action.trigger()
    answer(*visible(window, EntryDialog), "prim", 75)
    window.rewrite_action.trigger()
    wait(window.review.isVisible)
    window.review.apply_button.click()
    assert window.editor.text().startswith("We ")
