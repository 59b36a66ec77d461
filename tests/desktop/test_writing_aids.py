import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QFont
from PySide6.QtWidgets import QMenu

from ownhand_desktop.editor.dictionary import is_spelled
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


@pytest.mark.parametrize(
    ("words", "is_right"),
    [
        ("anonymize anonymized anonymizing anonymisation deanonymizes whistleblowers", True),
        ("unfollow reframed telehealth chatbots onboarding colour Leeds", True),
        ("untill recieve anonymizeing chatbotd reccomend unforseen defenitely leeds", False),
    ],
)
def test_the_dictionary_knows_newer_and_derived_words_and_no_slips(words, is_right):
    assert [word for word in words.split() if is_spelled(word) != is_right] == []


def unknown(window):
    return [word.selectedText() for word in window.page.spelling.unknown]


def test_spelling_accepts_the_profiles_words_but_not_in_a_private_draft(window, wait):
    text = (
        "😀 Teh colour isn't in Leeds, idk. See `qzx`, qzx.org and NATO's recieve.\n```\nqzx\n```"
    )
    window.page.editor.insertPlainText(text)
    wait(lambda: unknown(window) == ["Teh", "recieve"])
    window.drafts.private_action.trigger()
    window.page.editor.insertPlainText(text)
    wait(lambda: unknown(window) == ["Teh", "idk", "recieve"])
    window.session.choices["spelling"] = "off"
    assert unknown(window) == []


def test_the_menu_key_offers_a_correction(window, wait, shown, qtbot):
    window.page.editor.insertPlainText("Recieve it")
    wait(lambda: unknown(window))
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Home)
    window.page.editor.contextMenuEvent(
        QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    )
    menu = shown(window.page.editor, QMenu)
    menu.actions()[0].trigger()
    menu.close()
    assert window.page.editor.text() == "Receive it"
