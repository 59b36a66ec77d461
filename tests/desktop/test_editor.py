import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.offsets import from_qt, to_qt
from ownhand_desktop.widgets import row


@pytest.fixture
def editor(qtbot):
    widget = Editor(DraftText())
    qtbot.addWidget(widget)
    widget.show()
    qtbot.keyClicks(widget, "see you")
    widget.show_ghost(" later")
    return widget


def test_ghost_text_is_painted_and_is_not_in_the_document(editor):
    with_ghost = editor.grab().toImage()
    assert editor.text() == "see you"
    editor.dismiss()
    assert editor.grab().toImage() != with_ghost


def test_tab_takes_the_ghost_as_one_step_of_undo(editor, qtbot):
    qtbot.keyClick(editor, Qt.Key.Key_Tab)
    assert (editor.text(), editor.ghost) == ("see you later", "")
    editor.undo()
    assert editor.text() == "see you"


def test_tab_with_no_ghost_is_typed_and_only_shift_tab_leaves(qtbot, wait):
    qtbot.addWidget(page := QWidget())
    page.setLayout(row(editor := Editor(DraftText()), other := QLineEdit()))
    page.show()
    page.activateWindow()
    wait(editor.hasFocus)
    for key in "a\tb":
        qtbot.keyClicks(page.focusWidget(), key)
    assert (editor.text(), other.text()) == ("a\tb", "")
    qtbot.keyClick(editor, Qt.Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    assert other.hasFocus()


def test_a_word_is_taken_and_the_rest_stays(editor, qtbot):
    editor.show_ghost(" later, won't we")
    for _ in range(2):
        qtbot.keyClick(editor, Qt.Key.Key_Right, Qt.KeyboardModifier.ControlModifier)
    assert (editor.text(), editor.ghost) == ("see you later, won't", " we")


def test_a_ghost_is_in_no_copy_and_no_step_of_undo(editor):
    steps = editor.document().availableUndoSteps()
    editor.show_ghost(" there")
    assert editor.document().availableUndoSteps() == steps
    editor.selectAll()
    assert editor.createMimeDataFromSelection().text() == "see you"


def test_a_new_editor_has_nothing_to_undo(qapp):
    editor = Editor(DraftText())
    assert not editor.document().isUndoAvailable()


def test_typing_along_keeps_the_rest(editor, qtbot):
    qtbot.keyClicks(editor, " la")
    assert (editor.text(), editor.ghost) == ("see you la", "ter")


@pytest.mark.parametrize(
    "key", [Qt.Key.Key_Escape, Qt.Key.Key_Left, Qt.Key.Key_X, Qt.Key.Key_Backspace]
)
def test_other_keys_dismiss_it(editor, qtbot, key):
    qtbot.keyClick(editor, key)
    assert editor.ghost == ""


def test_nothing_is_suggested_while_an_input_method_composes(editor):
    assert editor.can_suggest()
    editor.inputMethodEvent(QInputMethodEvent("ni", []))
    assert editor.ghost == "" and not editor.can_suggest()


def test_a_copy_is_exact_and_plain(editor):
    editor.setPlainText("a\u00a0b\nc")
    editor.selectAll()
    data = editor.createMimeDataFromSelection()
    assert data.text() == editor.text() == "a\u00a0b\nc"
    plain, *hints = data.formats()
    assert plain == "text/plain" and hints
    assert {bytes(data.data(hint)) for hint in hints} <= {b"secret", bytes(4)}


@given(st.text("a😀é\n"), st.data())
def test_offsets_round_trip(text, data):
    offset = data.draw(st.integers(0, len(text)))
    assert to_qt(text, offset) == offset + text[:offset].count("😀")
    assert from_qt(text, to_qt(text, offset)) == offset
