import shutil
from contextlib import closing
from pathlib import Path

import pytest
from files import odt, word
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox
from windows import agree, answer, message
from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.drafts.versions import Versions
from ownhand_desktop.messages import Topic
from ownhand_desktop.recovery_key import IS_KEPT, RecoveryDialog


@pytest.fixture
def drafts(stored):
    with closing(Library()) as library:
        yield library.store.drafts


def test_closing_saves_the_last_keystroke_and_the_next_start_has_it(window, open_window, wait):
    window.page.editor.insertPlainText("typed\u00a0just now 😀")
    window.close()
    wait(lambda: not window.isVisible())
    again = open_window()
    wait(lambda: again.page.editor.text() == "typed\u00a0just now 😀")


def test_text_that_was_typed_over_is_an_earlier_version(window, wait, shown):
    window.page.editor.insertPlainText(FORMAL_POST)
    window.page.editor.selectAll()
    window.page.editor.insertPlainText("oops")
    wait(lambda: window.session.autosave.is_saved)
    window.drafts.versions_action.trigger()
    shown(window, Versions).restore_button.click()
    assert window.page.editor.text() == FORMAL_POST
    window.page.editor.undo()
    assert window.page.editor.text() == "oops"


def test_an_older_draft_can_be_opened_or_deleted(window, wait, shown, drafts):
    for text in ("the first", "the second"):
        window.page.editor.insertPlainText(text)
        window.drafts.new_action.trigger()
    wait(lambda: window.session.autosave.is_saved)
    rows = window.draft_list.rows
    wait(lambda: [entry.title for entry in rows.items] == ["", "the second", "the first"])
    rows.choose(1)
    window.draft_list.delete_action.trigger()
    agree(window)
    wait(lambda: len(rows.items) == 2)
    rows.picked.emit(rows.items[1])
    wait(lambda: window.page.editor.text() == "the first")
    assert [draft.text for draft in drafts.openings()] == ["the first"]


def test_search_finds_words_anywhere_in_a_draft_and_enter_opens_it(window, wait, qtbot):
    long = f"{FORMAL_POST} Unfortunately ÉLODIE didn’t pay 100% of it."
    for text in (long, "Élodie is away"):
        window.page.editor.insertPlainText(text)
        window.drafts.new_action.trigger()
    listing = window.draft_list
    wait(lambda: len(listing.rows.items) == 3)
    listing.search.setText("élodie")
    found = [("", "Élodie", " is away"), ("…", "ÉLODIE", " didn’t pay 100% of it.")]
    wait(lambda: [entry.found for entry in listing.rows.items] == found)
    assert listing.rows.texts()[1].startswith(FORMAL_POST[:20])
    listing.search.setText("élodie .*")
    wait(listing.none_found.isVisible)
    listing.search.setText("didn't 100%")
    wait(lambda: listing.rows.items)
    qtbot.keyClick(listing.search, Qt.Key.Key_Return)
    wait(lambda: window.page.editor.text() == long)
    listing.search.clear()
    wait(lambda: len(listing.rows.items) == 2)


DOCUMENTS = {
    "letter.docx": word(
        "<w:p><w:r><w:t>He wrote:</w:t></w:r></w:p>"
        '<w:p><w:pPr><w:pStyle w:val="Quote"/></w:pPr><w:r><w:t>Say nothing.</w:t></w:r></w:p>',
        creator="Ana Ruiz",
        comments="<w:comment><w:p><w:r><w:t>Ana, is this wise?</w:t></w:r></w:p></w:comment>",
    ),
    "letter.odt": odt(
        '<text:p>He wrote:</text:p><text:p text:style-name="Quotations">Say nothing.</text:p>',
        creator="Ana Ruiz",
    ),
    "letter.rtf": rb"{\rtf1{\stylesheet{\s1 Quote;}}{\info{\author Ana Ruiz}}"
    rb"He wrote:\par\s1 Say nothing.\par}",
    "letter.HTML": b"<html><head><title>Ana Ruiz</title></head><body><!-- Ana -->"
    b"<p>He wrote:</p><blockquote>Say nothing.</blockquote></body></html>",
}


def test_a_document_opens_as_its_text_and_is_never_written(window, wait, shown, tmp_path):
    for name, data in DOCUMENTS.items():
        window.drafts.new_action.trigger()
        (path := tmp_path / name).write_bytes(data)
        window.drafts.open_file(path)
        wait(lambda name=name: name in message(window))
        assert window.page.editor.text().split() == ["He", "wrote:", "Say", "nothing."]
        window.drafts.files.save_to(path)
        assert "Nothing was saved" in message(window) and path.read_bytes() == data
    window.drafts.save_action.trigger()
    dialog = shown(window, QFileDialog)
    dialog.selectFile(str(tmp_path / "letter.md"))
    dialog.accept()
    wait(lambda: "Saved" in window.statusBar().currentMessage())
    assert (tmp_path / "letter.md").read_text() == window.page.editor.text()
    (tmp_path / "cut.docx").write_bytes(DOCUMENTS["letter.docx"][:90])
    window.drafts.open_file(tmp_path / "cut.docx")
    wait(lambda: "Cannot read" in message(window))
    assert "Say nothing." in window.page.editor.text()


def test_a_file_keeps_its_manner_and_is_not_saved_over_another_programs_change(
    window, wait, shown, tmp_path
):
    path = tmp_path / "notes.md"
    path.write_bytes("café\r\nline two\r\n".encode("cp1252"))
    window.drafts.open_file(path)
    wait(lambda: window.page.editor.text() == "café\nline two\n")
    window.page.editor.insertPlainText("new\n")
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
    window.page.editor.insertPlainText("not kept yet")
    assert not window.close()
    shown(window, QMessageBox).defaultButton().click()
    assert window.isVisible() and "not being saved" in message(window)
    window.message_bar.answers[0].click()
    answer(shown(window, EntryDialog), "one", "one")
    wait(lambda: window.session.autosave.is_saved and "not being saved" not in message(window))
    with closing(Library("one")) as library:
        assert library.store.drafts.latest().text == "not kept yet"


def test_a_private_draft_has_no_file_and_asks_before_it_goes(window, drafts):
    window.drafts.private_action.trigger()
    window.page.editor.insertPlainText("only here")
    assert not window.drafts.save_action.isEnabled()
    assert not window.close()
    agree(window)
    assert not window.isVisible() and drafts.openings() == []


@pytest.mark.parametrize(
    ("goal", "text", "gone"),
    [("anonymize", CASUAL_POST, "ppl"), ("rewrite", FORMAL_POST, "I do not")],
)
def test_the_clipboard_is_revised_in_a_private_draft_as_the_app_starts(
    stored, open_window, wait, drafts, goal, text, gone
):
    window = open_window()
    window.page.editor.insertPlainText("what was open")
    QApplication.clipboard().setText(text)
    window.drafts.revise_clipboard(goal)
    session = window.session
    wait(lambda: session.reviewing.review and not session.runner.is_running)
    wait(lambda: session.autosave.is_saved)
    assert session.is_private and session.reviewing.review.post.original == text
    assert gone in text and gone not in window.page.editor.text()
    assert [draft.text for draft in drafts.openings()] == ["what was open"]


def test_the_recovery_key_opens_the_store_and_leads_to_a_new_passphrase(
    window, open_window, wait, shown, monkeypatch
):
    window.session.messages.withdraw(Topic.MODELS)
    wait(lambda: "recovery key" in message(window))
    window.message_bar.answers[0].click()
    dialog = shown(window, RecoveryDialog)
    key = dialog.key.text()
    dialog.accept()
    window.close()
    wait(lambda: not window.isVisible())

    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    again = open_window()
    answer(shown(again, EntryDialog), key.lower())
    wait(lambda: len(again.session.profiles.samples) == len(CASUAL))
    answer(shown(again, EntryDialog), "fresh", "fresh")
    assert shown(again, RecoveryDialog).key.text() != key
    assert not again.session.workers.store.backend.library().store.preferences.get(IS_KEPT)
    with closing(Library("fresh")) as library:
        assert len(library.store.samples("me")) == len(CASUAL)


def test_typing_a_passphrase_of_the_first_version_retires_its_key_file(
    open_window, wait, shown, home, monkeypatch
):
    home.mkdir()
    for file in (Path(__file__).parents[1] / "store" / "formats").glob("2.*"):
        shutil.copy(file, home / f"ownhand{file.suffix}")
    with closing(Library("a later passphrase")) as library:
        samples = library.store.samples("Zoë")
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    window = open_window()
    answer(shown(window, EntryDialog), "a later passphrase")
    key = shown(window, RecoveryDialog).key.text()
    assert not (home / "ownhand.key").exists()
    for typed in (key, "a later passphrase"):
        with closing(Library(typed)) as library:
            assert library.store.samples("Zoë") == samples
