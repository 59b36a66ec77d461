import pytest
from PySide6.QtGui import QFont

from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.find_bar import FindBar
from ownhand_desktop.editor.word_count import WordCount


@pytest.fixture
def editor(qtbot):
    qtbot.addWidget(widget := Editor(DraftText()))
    return widget


@pytest.fixture
def bar(editor, qtbot):
    qtbot.addWidget(widget := FindBar(editor))
    return widget


def test_find_goes_both_ways_and_round_the_ends(editor, bar):
    editor.document().load("😀 a.c abc A.C")
    bar.wanted.setText("a.c")
    starts = [editor.selection().start]
    for step in (bar.find_next, bar.find_next, bar.find_previous):
        step()
        starts.append(editor.selection().start)
    assert starts == [2, 10, 2, 10] and "from the end" in bar.outcome.text()
    bar.wanted.setText("<b>")
    assert bar.outcome.text() == "Not found."


def test_replace_all_is_one_step_of_undo_and_does_not_feed_on_itself(editor, bar):
    editor.document().load("cat Cat\ncat")
    bar.wanted.setText("cat")
    bar.replacement.setText(r"\0 cat")
    bar.case.setChecked(True)
    bar.all_button.click()
    assert (editor.text(), bar.outcome.text()) == ("\\0 cat Cat\n\\0 cat", "Replaced 2.")
    editor.undo()
    assert editor.text() == "cat Cat\ncat"


def test_replace_changes_only_a_selected_match(editor, bar):
    bar.replacement.setText("dog")
    editor.document().load("a cat, a cat")
    bar.all_button.click()
    bar.wanted.setText("cat")
    editor.selectAll()
    bar.replace_button.click()
    assert editor.text() == "a cat, a cat"
    bar.replace_button.click()
    assert editor.text() == "a dog, a cat"


def test_words_are_counted_in_the_draft_and_the_selection(editor, qtbot, wait):
    qtbot.addWidget(count := WordCount(editor))
    editor.document().load("one two\nthree")
    wait(lambda: count.text() == "3 words")
    editor.setTextCursor(editor.cursor_over(4, 13))
    wait(lambda: count.text() == "2 of 3 words")


def test_markdown_is_shown_and_the_text_is_untouched(editor, wait):
    text = "😀 **big** snake_case_name 2 * 3 * 4\n```\n# code\n```\n# Title"
    editor.document().load(text)

    def runs(line):
        block = editor.document().findBlockByNumber(line)
        return [
            (run.start, run.length, run.format.fontWeight()) for run in block.layout().formats()
        ]

    wait(lambda: runs(0))
    bold, normal = QFont.Weight.Bold, QFont.Weight.Normal
    assert [runs(line) for line in (0, 2, 4)] == [[(3, 7, bold)], [(0, 6, normal)], [(0, 7, bold)]]
    assert editor.text() == text and not editor.document().isUndoAvailable()
