"""Writes a marker in an ordinary draft and another in a private one, uses every feature on the
private one, and is killed.
"""

import os
import signal
import sys
import time
import traceback

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox
from windows import agree, answer, visible
from writers import CASUAL_POST

from ownhand_desktop.compare.dialog import DRAFT
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.window import Window


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait(condition):
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            # An exception would leave the workers running, and the test waiting for ever.
            traceback.print_stack()
            os._exit(1)
        pause(20)


def use_every_feature(window, marker):
    editor, session = window.page.editor, window.session
    editor.insertPlainText(f"I think that {marker} is a really big problem. ")
    editor.insertPlainText(f"{CASUAL_POST} {marker}.\n\n" * 8)
    QTest.keyClicks(editor, f"{marker} thank you so")
    wait(lambda: editor.ghost)
    QTest.keyClicks(editor, "\t")
    window.page.suggesting.takes_small_model = True
    window.page.suggesting.sentence_action.trigger()
    wait(lambda: editor.ghost)
    QTest.keyClicks(editor, "\t")
    window.side.insight.action.trigger()
    wait(lambda: window.side.insight.panel.features.items)
    editor.selectAll()
    window.commands.lock.trigger()
    answer(*visible(window, EntryDialog), marker)
    for action in window.commands.starting:
        editor.moveCursor(QTextCursor.MoveOperation.Start)
        action.trigger()
        wait(lambda: not session.runner.is_running)
        QTest.keyClicks(editor, f"{marker} ")
        window.commands.copy.trigger()
        if visible(window, QMessageBox):
            agree(window)
    session.checker.earlier = f"{CASUAL_POST} {marker}"
    session.checker.weigh_again()
    wait(lambda: session.checker.is_fresh)
    window.comparing.compare_action.trigger()
    window.comparing.dialog.sides[1].choice.setCurrentText(DRAFT)
    window.comparing.dialog.compare_button.click()
    wait(window.comparing.dialog.verdict.text)
    session.document.replace_all(f"The name of it is {marker}.")
    window.privatizing.action.trigger()
    window.privatizing.dialog.run_button.click()
    wait(window.privatizing.dialog.copy_button.isEnabled)
    window.commands.copy.trigger()
    window.drafts.save_action.trigger()
    window.session.autosave.save()


def main(ordinary, private):
    window = Window()
    window.toolbar.effort.setCurrentText("Quick")
    window.show()
    wait(lambda: window.session.profiles.samples)
    window.page.editor.insertPlainText(ordinary)
    window.drafts.private_action.trigger()
    use_every_feature(window, private)
    pause(2500)  # Longer than the autosave waits.
    wait(lambda: all(worker.is_idle for worker in window.session.workers.all))
    os.kill(os.getpid(), signal.SIGKILL)


application = QApplication([])
main(*sys.argv[1:])
