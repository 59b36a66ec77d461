import datetime
from contextlib import closing

import pytest
from PySide6.QtCore import QDate, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget
from windows import agree, answer, visible
from writers import CASUAL

from ownhand.library import Library
from ownhand.store.records import NewSample
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.profiles.preview import Preview

CHAT = """\
13/02/2024, 09:15 - Ana: are we still on for the walk tomorrow
13/02/2024, 09:16 - <b>Ben</b>: yes!! bring the <i>good</i> flask
13/02/2024, 09:17 - Ana: i will try to remember it this time
13/02/2024, 09:18 - <b>Ben</b>: <Media omitted>
"""
MACHINE = "As an AI language model, I cannot have opinions about your landlord."


@pytest.fixture
def library(stored):
    with closing(Library()) as opened:
        yield opened


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    keys = Qt.KeyboardModifier.ShiftModifier
    event = QDropEvent(QPointF(5, 5), actions, data, Qt.MouseButton.LeftButton, keys)
    widget.dropEvent(event)
    assert event.dropAction() == Qt.DropAction.CopyAction


def texts(table):
    return [row.text for row in getattr(table, "rows", table)]


def assert_no_markup_is_read(window, mark):
    labels = [label for label in window.findChildren(QLabel) if mark in label.text()]
    assert labels and all(label.textFormat() == Qt.TextFormat.PlainText for label in labels)
    assert not any(mark in widget.toolTip() for widget in window.findChildren(QWidget))


def test_a_dropped_chat_waits_for_its_speaker_and_adds_only_their_words(
    window, wait, shown, tmp_path
):
    (tmp_path / "chat.txt").write_text(CHAT)
    (tmp_path / "<u>photo.txt").write_bytes(bytes(range(32)) * 9)
    drop(window.samples, tmp_path / "chat.txt", tmp_path / "<u>photo.txt")
    preview = shown(window, Preview)
    wait(preview.summary.text)
    assert not preview.add_button.isEnabled() and "<u>photo.txt" in preview.problems.toPlainText()
    (ben,) = preview.speakers.findItems("<b>Ben</b>", Qt.MatchFlag.MatchStartsWith)
    ben.setCheckState(Qt.CheckState.Checked)
    wait(preview.add_button.isEnabled)
    assert preview.text.toPlainText() == "yes!! bring the <i>good</i> flask"
    assert "someone else wrote it (2)" in preview.summary.text()
    assert len(window.session.profiles.samples) == len(CASUAL)
    preview.add_button.click()
    wait(lambda: len(window.session.profiles.samples) > len(CASUAL))
    assert texts(window.session.profiles.samples) == [*CASUAL, "yes!! bring the <i>good</i> flask"]


def test_the_preview_knows_what_the_profile_has_and_cancel_adds_nothing(
    window, wait, shown, tmp_path, library
):
    (tmp_path / "old.txt").write_text(CASUAL[0])
    (tmp_path / "new.txt").write_text("Something that is new to the profile.")
    drop(window.samples, *tmp_path.glob("*.txt"))
    preview = shown(window, Preview)
    wait(preview.add_button.isEnabled)
    assert [piece.reason for piece in preview.dropped.rows] == ["already in the profile"]
    preview.reject()
    wait(lambda: window.session.workers.store.is_idle)
    assert len(library.store.samples("me")) == len(CASUAL)


def test_reading_can_be_cancelled(window, wait, tmp_path):
    (tmp_path / "new.txt").write_text("Something that is new to the profile.")
    window.samples.adding.add_files([tmp_path / "new.txt"])
    window.samples.adding.progress.cancel_button.click()
    wait(lambda: all(worker.is_idle for worker in window.session.workers.all))
    assert not window.findChildren(Preview)


def test_create_rename_duplicate_merge_and_delete(window, wait, shown):
    keeper, managing = window.session.profiles, window.samples.managing
    window.samples.action.trigger()

    def do(action, value, names):
        action.trigger()
        answer(shown(window, EntryDialog), value)
        wait(lambda: keeper.names == names and keeper.contents)
        assert window.toolbar.profile.text() == f"Writing as: {value}"

    managing.new.trigger()
    dialog = shown(window, EntryDialog)
    answer(dialog, "me")
    wait(lambda: "already" in dialog.problem.text())
    dialog.reject()
    do(managing.duplicate, "copy", ["me", "copy"])
    do(managing.new, "work", ["me", "copy", "work"])
    assert not keeper.samples and not window.samples.meter.isVisible()
    do(managing.rename, "<b>work</b>", ["me", "copy", "<b>work</b>"])
    window.toolbar.profile.menu().actions()[1].trigger()
    do(managing.merge, "<b>work</b>", ["me", "<b>work</b>"])
    assert texts(keeper.samples) == CASUAL and keeper.profile == "<b>work</b>"
    managing.delete.trigger()
    assert_no_markup_is_read(window, "<b>work")
    agree(window)
    wait(lambda: keeper.names == ["me"] and keeper.profile == "me")


def test_search_filter_edit_exclude_and_remove(library, open_window, wait, shown):
    dated = NewSample("A <b>Mail</b> from March.", "<i>sent.mbox", datetime.date(2020, 3, 5))
    library.store.add_samples("me", [dated, NewSample(MACHINE, "pasted")])
    window = open_window()
    panel = window.samples
    wait(lambda: window.session.profiles.samples)
    full_strength = panel.meter.value()
    panel.action.trigger()
    manager = panel.browser
    filters = manager.filters

    def expect(*wanted):
        wait(lambda: texts(manager.table) == [*wanted])

    filters.flagged.setChecked(True)
    wait(lambda: MACHINE in texts(manager.table) and dated.text not in texts(manager.table))
    filters.flagged.setChecked(False)
    filters.search.setText("language MODEL")
    expect(MACHINE)
    filters.search.clear()
    filters.until.is_used.setChecked(True)
    expect(dated.text)
    filters.until.date.setDate(QDate(2020, 3, 4))
    expect()
    filters.until.is_used.setChecked(False)
    filters.source.setCurrentText("<i>sent.mbox")
    expect(dated.text)

    manager.table.selectRow(0)
    assert manager.text.toPlainText() == dated.text
    manager.edit_button.click()
    answer(shown(manager, EntryDialog), "A mail,  edited.")
    expect("A mail,  edited.")
    manager.remove_button.click()
    agree(manager)
    expect(*CASUAL, MACHINE)

    manager.table.selectAll()
    manager.exclude_button.click()
    wait(lambda: panel.meter.value() == 0 < full_strength)
    assert library.store.selection("me").texts == []
    manager.table.selectRow(0)
    assert manager.exclude_button.text() == "Include"
    manager.exclude_button.click()
    wait(lambda: library.store.selection("me").texts == CASUAL[:1])


def test_an_export_is_encrypted_and_comes_back_by_a_drop(window, wait, shown, tmp_path):
    path, panel = tmp_path / "me.ownhand", window.samples
    panel.managing.exports.export(path)
    dialog = shown(window, EntryDialog)
    answer(dialog, "", "")
    shown(dialog, QMessageBox).defaultButton().click()
    assert not path.exists()
    answer(dialog, "sesame", "sesame")
    wait(lambda: not visible(window, EntryDialog))
    assert CASUAL[0].encode() not in path.read_bytes()

    drop(panel, path)
    dialog = shown(window, EntryDialog)
    answer(dialog, "wrong")
    wait(lambda: "does not open" in dialog.problem.text())
    answer(dialog, "sesame")
    wait(lambda: any(each.values() == ["me"] for each in visible(window, EntryDialog)))
    answer(shown(window, EntryDialog), "back")
    wait(
        lambda: (
            window.session.profile == "back" and texts(window.session.profiles.samples) == CASUAL
        )
    )
