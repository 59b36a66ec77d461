"""A newcomer's first visit, with the real engine, store and widgets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialogButtonBox
from windows import copied
from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.profiles.preview import Preview


def test_samples_in_then_a_suggestion_a_rewrite_and_an_anonymized_post_out(
    qtbot, open_window, wait, tmp_path, model_folders, reviewed
):
    window = open_window()
    editor, review, profiles = window.page.editor, window.side.review, window.samples

    def click(widget):
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    profiles.action.trigger()
    click(profiles.paste_button)
    dialog = window.findChild(EntryDialog)
    dialog.fields[0].setPlainText(CASUAL[0])
    click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    wait(lambda: window.session.profiles.samples)
    for number, sample in enumerate(CASUAL[1:]):
        (tmp_path / f"{number}.txt").write_text(sample)
    profiles.adding.add_files(sorted(tmp_path.glob("*.txt")))
    wait(lambda: window.findChild(Preview) and window.findChild(Preview).add_button.isEnabled())
    click(window.findChild(Preview).add_button)
    wait(lambda: len(window.session.profiles.samples) == len(CASUAL))
    click(profiles.back_button)

    qtbot.keyClicks(editor, "thank you so")
    wait(lambda: editor.ghost)
    assert editor.text() == "thank you so"
    qtbot.keyClick(editor, Qt.Key.Key_Tab)
    assert editor.text().startswith("thank you so much")

    untouched = "I do not want This changed 😀."
    editor.setPlainText(f"{untouched}\n\n{FORMAL_POST}")
    editor.moveCursor(QTextCursor.MoveOperation.End)
    editor.moveCursor(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
    reviewed(window, window.commands.rewrite)
    click(review.next_button)
    assert editor.text().replace("tbh, ", "").startswith(f"{untouched}\n\ni dont think")
    assert not review.isVisible()
    editor.undo()
    assert editor.text() == f"{untouched}\n\n{FORMAL_POST}"

    reviewed(window, window.commands.anonymize, CASUAL_POST)
    start = editor.text().index("people") + 2
    spot = editor.cursorRect(editor.cursor_over(start, start)).center()
    qtbot.mouseClick(editor.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert "ppl" in window.page.card.was.text()
    click(window.page.card.mine_button)
    for _ in range(3):
        click(review.next_button)
    assert copied() == editor.text() and "ppl" in copied() and "idk" not in copied()
