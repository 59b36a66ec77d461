"""A newcomer's first visit, with the real engine, store and widgets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QDialogButtonBox
from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.profiles.preview import Preview


def test_samples_in_then_a_suggestion_a_rewrite_and_an_anonymized_post_out(
    qtbot, open_window, wait, tmp_path, model_folders
):
    window = open_window()
    editor, review, profiles = window.editor, window.review, window.profiles

    def click(widget):
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    click(profiles.paste_button)
    dialog = window.findChild(EntryDialog)
    dialog.fields[0].setPlainText(CASUAL[0])
    click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    wait(profiles.samples.count)
    for number, sample in enumerate(CASUAL[1:]):
        (tmp_path / f"{number}.txt").write_text(sample)
    profiles.adding.add_files(sorted(tmp_path.glob("*.txt")))
    wait(lambda: window.findChild(Preview) and window.findChild(Preview).add_button.isEnabled())
    click(window.findChild(Preview).add_button)
    wait(lambda: profiles.samples.count() == len(CASUAL))

    qtbot.keyClicks(editor, "thank you so")
    wait(lambda: editor.ghost)
    assert editor.text() == "thank you so"
    qtbot.keyClick(editor, Qt.Key.Key_Tab)
    assert editor.text().startswith("thank you so much")

    untouched = "I do not want This changed 😀."
    editor.setPlainText(f"{untouched}\n\n{FORMAL_POST}")
    editor.moveCursor(QTextCursor.MoveOperation.End)
    editor.moveCursor(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
    window.rewrite_action.trigger()
    wait(review.isVisible)
    click(review.apply_button)
    assert editor.text().replace("tbh, ", "").startswith(f"{untouched}\n\ni dont think")
    window.undo_action.trigger()
    assert editor.text() == f"{untouched}\n\n{FORMAL_POST}"

    editor.setPlainText(CASUAL_POST)
    window.anonymize_action.trigger()
    wait(review.isVisible)
    (kept,) = (
        item for edit, item in review.edits.rows.items() if edit.span.of(CASUAL_POST) == "ppl"
    )
    assert "people" in review.diff.toPlainText()
    kept.setCheckState(0, Qt.CheckState.Unchecked)
    wait(lambda: "people" not in review.diff.toPlainText())
    click(review.copy_button)
    copied = QApplication.clipboard().text()
    assert copied.startswith("I do") and "ppl" in copied and "idk" not in copied
    assert editor.text() == CASUAL_POST
    click(review.apply_button)
    assert editor.text() == copied
