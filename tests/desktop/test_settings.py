from collections import Counter
from contextlib import closing
from itertools import chain

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget
from writers import FORMAL

from benchmarks.window.driving import pause
from benchmarks.window.flaws import SMALLEST_SCREEN, flaws
from benchmarks.window.views import dialogs
from ownhand.library import Library
from ownhand_desktop.settings.dialog import SettingsDialog
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.window import Window


def trigger(window, text):
    (found,) = [own for own in window.findChildren(QAction) if own.text() == text]
    found.trigger()


def is_dark(window):
    return window.page.editor.palette().base().color().lightnessF() < 0.5


@pytest.fixture(autouse=True)
def system_theme(window):
    yield
    application_theme().choose("system")


def test_theme_zoom_and_layout_are_remembered(window, open_window, shown, wait):
    usual = window.page.editor.font().pointSizeF()
    trigger(window, "Settings…")
    dialog = shown(window, SettingsDialog)
    dialog.fields["theme"].setCurrentText("Dark")
    dialog.accept()
    trigger(window, "Zoom in")
    window.resize(window.width() - 200, 600)
    window.close()
    application_theme().choose("light")
    again = open_window()
    wait(lambda: is_dark(again))
    assert again.height() == 600
    assert again.page.editor.font().pointSizeF() == pytest.approx(1.15 * usual, abs=0.1)


def test_the_profile_effort_and_strength_are_remembered(window, home, wait):
    profiles = window.session.profiles
    samples = [(sample, "test") for sample in FORMAL]
    profiles.change(lambda library: library.store.add_samples("zealous", samples))
    wait(lambda: "zealous" in profiles.names)
    profiles.choose("zealous")
    window.toolbar.effort.setCurrentText("Thorough")
    window.toolbar.strength.setValue(8)
    window.close()
    again = Window()
    try:
        wait(lambda: again.session.profile)
        options = again.session.options
        assert (again.session.profile, options.effort, options.strength) == (
            "zealous",
            "thorough",
            0.8,
        )
        assert (again.toolbar.effort.currentText(), again.toolbar.strength.value()) == (
            "Thorough",
            8,
        )
    finally:
        again.discard_and_close()
    assert "zealous" not in (home / "window.ini").read_text()


def test_the_theme_follows_the_system_until_one_is_chosen(window, qapp, wait):
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    wait(lambda: is_dark(window))
    window.session.choices["theme"] = "light"
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    wait(lambda: not is_dark(window))


def test_a_damaged_file_of_settings_gives_the_defaults(window, open_window, home):
    window.close()
    (home / "window.ini").write_bytes(b"[General]\nzoom=huge\ndevice=tpu\n\xff\0[layout]\nwindow=1")
    again = open_window()
    assert (again.session.choices["zoom"], again.session.choices["device"]) == ("100", "auto")


def test_suggestions_can_be_turned_off_and_the_device_is_shown(window, qtbot, wait):
    window.session.choices["suggestions"] = "off"
    window.session.choices["device"] = "cpu"
    qtbot.keyClicks(window.page.editor, "that cafe is overp")
    wait(lambda: window.page.suggester.voice and window.session.workers.engine.is_idle)
    assert (window.page.editor.ghost, window.device.text()) == ("", "CPU")


def test_no_dialog_has_a_clipped_or_nameless_part(stored, open_window, wait):
    with closing(Library()) as library:
        library.store.add_samples("prim", [(sample, "test") for sample in FORMAL])
    window = open_window()
    window.resize(SMALLEST_SCREEN)
    wait(lambda: window.session.profiles.samples)
    window.page.editor.insertPlainText("A draft.")
    wait(lambda: window.session.autosave.is_saved)
    pause(0.1)  # For the status bar to lay out its new text.
    found = {name: list(flaws(view)) for name, view in chain([("", window)], dialogs(window))}
    assert found == {name: [] for name in found} and "Settings" in found


def test_a_clipped_and_a_nameless_part_are_noticed(qtbot):
    qtbot.addWidget(view := QWidget())
    QLineEdit(view)
    QPushButton("Much too long", view).setFixedWidth(20)
    view.show()
    assert list(flaws(view)) == ["a QLineEdit in QWidget has no name", "“Much too long” is clipped"]


def test_there_is_one_side_panel_and_in_a_narrow_window_the_drafts_give_way(window, reviewed):
    window.resize(SMALLEST_SCREEN)
    side = window.side
    reviewed(window, window.commands.check, "Write to jo@example.com about it.")
    assert side.review.isVisible() and not window.draft_list.isVisible()
    pause(0.1)
    assert not list(flaws(window))
    window.resize(1440, 900)
    assert window.draft_list.isVisible()
    window.resize(SMALLEST_SCREEN)
    assert not window.draft_list.isVisible()
    side.insight.action.trigger()
    assert side.insight.panel.isVisible() and not side.review.isVisible()
    side.insight.action.trigger()
    side.review.discard_button.click()
    assert window.draft_list.isVisible() and not side.isVisible()


def test_no_key_has_two_meanings(window):
    menus = [own.menu() for own in window.menuBar().actions()]
    keys = Counter(
        k.toString() for menu in menus for own in menu.actions() for k in own.shortcuts()
    )
    assert keys["Ctrl+F"] == max(keys.values()) == 1
