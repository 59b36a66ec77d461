from PySide6.QtGui import QAction
from servers import CHAT, stub
from windows import message

from benchmarks.window.flaws import flaws
from ownhand.revise.rewriter import Rewriter
from ownhand_desktop.settings.dialog import SettingsDialog

COLD = "We bought 3 heaters because the flat is cold."


def test_a_model_is_chosen_in_settings_and_named_in_the_review(
    window, open_window, rewriter, shown, wait, reviewed, monkeypatch
):
    def settings(parent):
        next(own for own in parent.findChildren(QAction) if own.text() == "Settings…").trigger()
        dialog = shown(parent, SettingsDialog)
        dialog.pages.setCurrentWidget(dialog.server)
        return dialog, dialog.server

    monkeypatch.setattr(Rewriter, "write", lambda *_: iter(()))
    dialog, page = settings(window)
    page.address.setText("http://192.0.2.7:11434")
    page.find_button.click()
    wait(lambda: "must be on this computer" in page.outcome.text())
    with stub("We purchased 3 heaters because the flat is cold.") as own:
        own.models["far:cloud"] = {}
        page.address.setText(own.url)
        page.find_button.click()
        wait(lambda: "cloud: 1" in page.outcome.text())
        assert window.session.choices.server is None and page.model.count() == 2
        assert not list(flaws(dialog))
        page.model.setCurrentIndex(1)
        page.model.activated.emit(1)
        dialog.accept()
        window.close()
        window = open_window()
        wait(lambda: window.session.profiles.samples)
        window.toolbar.effort.setCurrentText("Balanced")
        reviewed(window, window.commands.rephrase, COLD)
        assert "purchased" in window.page.editor.text()
        assert "big:latest" in window.side.review.notes.text()
        own.odd[CHAT] = 500, {}, ""
        reviewed(window, window.commands.rewrite)
        assert "built-in model went on" in message(window)
    dialog, page = settings(window)
    assert page.model.currentText() == "big:latest"
    page.address.setText("localhost:1")
    wait(lambda: window.session.workers.engine.backend.engine.server is None)
