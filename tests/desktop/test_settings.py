from collections import Counter
from contextlib import closing
from itertools import chain

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget
from writers import FORMAL

from benchmarks.window.flaws import SMALLEST_SCREEN, flaws
from benchmarks.window.views import dialogs
from ownhand.library import Library
from ownhand_desktop.settings.dialog import SettingsDialog


def trigger(window, text):
    (found,) = [own for own in window.findChildren(QAction) if own.text() == text]
    found.trigger()


def is_dark(window):
    return window.editor.palette().base().color().lightnessF() < 0.5


@pytest.fixture(autouse=True)
def system_theme(window):
    yield
    window.theme.choose("system")


def test_theme_zoom_and_layout_are_remembered(window, open_window, shown, wait):
    usual = window.editor.font().pointSizeF()
    trigger(window, "Settings…")
    dialog = shown(window, SettingsDialog)
    dialog.fields["theme"].setCurrentText("Dark")
    dialog.accept()
    trigger(window, "Zoom in")
    window.resize(window.width() - 400, 600)
    window.close()
    window.theme.choose("light")
    again = open_window()
    wait(lambda: is_dark(again))
    assert again.height() == 600
    assert again.editor.font().pointSizeF() == pytest.approx(1.15 * usual)


def test_the_theme_follows_the_system_until_one_is_chosen(window, qapp, wait):
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    wait(lambda: is_dark(window))
    window.choices["theme"] = "light"
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    wait(lambda: not is_dark(window))


def test_a_damaged_file_of_settings_gives_the_defaults(window, open_window, home):
    window.close()
    (home / "window.ini").write_bytes(b"[General]\nzoom=huge\ndevice=tpu\n\xff\0[layout]\nwindow=1")
    again = open_window()
    assert (again.choices["zoom"], again.choices["device"]) == ("100", "auto")


def test_suggestions_can_be_turned_off_and_the_device_is_shown(window, qtbot, wait):
    window.choices["suggestions"] = "off"
    window.choices["device"] = "cpu"
    qtbot.keyClicks(window.editor, "that cafe is overp")
    wait(lambda: window.suggester.voice and window.worker.is_idle)
    assert (window.editor.ghost, window.device.text()) == ("", "CPU")


def test_no_dialog_has_a_clipped_or_nameless_part(stored, open_window, wait):
    with closing(Library()) as library:
        library.store.add_samples("prim", [(sample, "test") for sample in FORMAL])
    window = open_window()
    window.resize(SMALLEST_SCREEN)
    wait(window.profiles.samples.count)
    window.editor.insertPlainText("A draft.")
    wait(lambda: window.drafts.autosave.is_saved)
    found = {name: list(flaws(view)) for name, view in chain([("", window)], dialogs(window))}
    assert found == {name: [] for name in found} and "Settings" in found


def test_a_clipped_and_a_nameless_part_are_noticed(qtbot):
    qtbot.addWidget(view := QWidget())
    QLineEdit(view)
    QPushButton("Much too long", view).setFixedWidth(20)
    view.show()
    assert list(flaws(view)) == ["a QLineEdit in QWidget has no name", "“Much too long” is clipped"]


def test_insight_takes_the_place_of_the_profiles_in_a_narrow_window(window):
    window.resize(1024, 700)
    window.insight.action.trigger()
    assert not window.profiles.isVisible()
    window.insight.action.trigger()
    assert window.profiles.isVisible()


def test_so_does_the_review_of_a_post(window, wait):
    window.resize(1024, 700)
    window.editor.setPlainText("Write to jo@example.com about it.")
    window.revising.check_action.trigger()
    wait(window.review.isVisible)
    assert not window.profiles.isVisible() and not list(flaws(window))
    window.review.discard()
    assert window.profiles.isVisible()


def test_no_key_has_two_meanings(window):
    menus = [own.menu() for own in window.menuBar().actions()]
    keys = Counter(
        k.toString() for menu in menus for own in menu.actions() for k in own.shortcuts()
    )
    assert keys["Ctrl+F"] == max(keys.values()) == 1
