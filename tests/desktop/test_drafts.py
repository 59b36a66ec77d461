from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox
from windows import agree, answer
from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.drafts.browser import Browser
from ownhand_desktop.recovery import RecoveryDialog


@pytest.fixture
def drafts(stored):
    with closing(Library()) as library:
        yield library.store.drafts


def test_closing_saves_the_last_keystroke_and_the_next_start_has_it(window, open_window, wait):
    window.editor.insertPlainText("typed\u00a0just now 😀")
    window.close()
    wait(lambda: not window.isVisible())
    again = open_window()
    wait(lambda: again.editor.text() == "typed\u00a0just now 😀")


def test_text_that_was_typed_over_is_an_earlier_version(window, wait, shown):
    window.editor.insertPlainText(FORMAL_POST)
    window.editor.selectAll()
    window.editor.insertPlainText("oops")
    wait(lambda: window.drafts.autosave.is_saved)
    window.drafts.versions_action.trigger()
    shown(window, Browser).buttons["Restore"].click()
    assert window.editor.text() == FORMAL_POST
    window.editor.undo()
    assert window.editor.text() == "oops"


def test_an_older_draft_can_be_opened_or_deleted(window, wait, shown, drafts):
    for text in ("the first", "the second"):
        window.editor.insertPlainText(text)
        window.drafts.new_action.trigger()
    wait(lambda: window.drafts.autosave.is_saved)
    window.drafts.list_action.trigger()
    shown(window, Browser).buttons["Delete…"].click()
    agree(window)
    shown(window, Browser).buttons["Open"].click()
    wait(lambda: window.editor.text() == "the first")
    assert [draft.text for draft in drafts.openings()] == ["the first"]


def test_a_file_keeps_its_manner_and_is_not_saved_over_another_programs_change(
    window, wait, shown, tmp_path
):
    path = tmp_path / "notes.md"
    path.write_bytes("café\r\nline two\r\n".encode("cp1252"))
    window.drafts.open_file(path)
    wait(lambda: window.editor.text() == "café\nline two\n")
    window.editor.insertPlainText("new\n")
    window.drafts.save_action.trigger()
    wait(lambda: "Saved" in window.statusBar().currentMessage())
    assert path.read_bytes() == "new\r\ncafé\r\nline two\r\n".encode("cp1252")
    path.write_bytes(b"theirs\r\n")
    window.drafts.save_action.trigger()
    assert "Another program" in shown(window, QMessageBox).text()
    assert path.read_bytes() == b"theirs\r\n"


def test_with_no_place_for_a_key_it_warns_and_saves_once_it_can(
    open_window, wait, shown, monkeypatch
):
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    window = open_window()
    warning = window.drafts.status.warning
    window.editor.insertPlainText("not kept yet")
    assert not window.close()
    shown(window, QMessageBox).defaultButton().click()
    assert window.isVisible() and "not being saved" in warning.message.text()
    warning.offer_button.click()
    answer(shown(window, EntryDialog), "one", "one")
    wait(lambda: window.drafts.autosave.is_saved and not warning.isVisible())
    with closing(Library("one")) as library:
        assert library.store.drafts.latest().text == "not kept yet"


def test_a_private_draft_has_no_file_and_asks_before_it_goes(window, drafts):
    window.drafts.private_action.trigger()
    window.editor.insertPlainText("only here")
    assert not window.drafts.save_action.isEnabled()
    assert not window.close()
    agree(window)
    assert not window.isVisible() and drafts.openings() == []


def test_after_anonymizing_the_original_and_its_history_can_be_purged(window, wait, drafts):
    window.editor.insertPlainText(CASUAL_POST)
    window.anonymize_action.trigger()
    wait(window.review.isVisible)
    window.review.apply_button.click()
    revised, key = window.editor.text(), window.drafts.autosave.draft.key
    wait(lambda: window.drafts.autosave.is_saved)
    assert CASUAL_POST in [version.text for version in drafts.versions(key)]
    window.drafts.offer.offer_button.click()
    wait(lambda: "Purged" in window.statusBar().currentMessage())
    window.editor.undo()
    assert window.drafts.is_private and window.editor.text() == revised
    assert drafts.openings() == drafts.versions(key) == []


def test_the_clipboard_is_anonymized_in_a_private_draft(window, wait, drafts):
    window.editor.insertPlainText("what was open")
    QApplication.clipboard().setText(CASUAL_POST)
    window.drafts.clipboard_action.trigger()
    wait(lambda: window.review.isVisible() and window.drafts.autosave.is_saved)
    assert window.drafts.is_private and window.editor.text() == CASUAL_POST
    assert [draft.text for draft in drafts.openings()] == ["what was open"]


def test_the_recovery_key_opens_the_store_and_leads_to_a_new_passphrase(
    window, open_window, wait, shown, monkeypatch
):
    wait(window.recovery.notice.isVisible)
    window.recovery.notice.offer_button.click()
    dialog = shown(window, RecoveryDialog)
    key = dialog.key.text()
    dialog.accept()
    window.close()

    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    again = open_window()
    answer(shown(again, EntryDialog), key.lower())
    wait(lambda: again.profiles.samples.count() == len(CASUAL))
    answer(shown(again, EntryDialog), "fresh", "fresh")
    wait(lambda: again.store_worker.is_idle)
    assert not again.recovery.notice.isVisible()
    with closing(Library("fresh")) as library:
        assert len(library.store.samples("me")) == len(CASUAL)
