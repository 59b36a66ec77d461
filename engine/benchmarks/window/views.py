"""Opens every view in turn with the made-up writers, to be looked at."""

import os
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from pathlib import Path
from typing import TypeAlias
from unittest.mock import patch

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from benchmarks.window.driving import own_store, pause, settle, settle_review, wait
from benchmarks.window.flaws import SMALLEST_SCREEN, flaws
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.window import Window
from ownhand_resources import ROOT

Views: TypeAlias = Iterator[tuple[str, QWidget]]

_SCREENS = QSize(1440, 900), SMALLEST_SCREEN
_DIALOGS = (
    *(
        "Settings…",
        "Models…",
        "Recovery key…",
        "Change the passphrase…",
        "About",
        "Purge and make private…",
    ),
    *("Lock words…", "Blend voices…", "Pseudonym…", "My terms…"),
    *("Keep and never suggest…", "Paste a sample…", "New profile…"),
    *("Rename…", "Duplicate…", "Merge into…", "Delete…", "Compare…", "Formal privacy…"),
)


def photograph(folder: Path, effort: str) -> None:
    """Each view in both themes, and the main window at both sizes."""
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication.instance() or QApplication([])
    themes = ["light", "dark"]
    for number, (name, view) in enumerate(_every_view(effort)):
        found, is_main = set[str](), isinstance(view, Window)
        for theme, screen in product(themes, _SCREENS if is_main else _SCREENS[-1:]):
            application_theme().choose(theme)
            if is_main:
                view.resize(screen)
            pause(0.2)
            view.grab().save(str(folder / f"{number:02}-{name}-{theme}-{screen.width()}.png"))
            found.update(flaws(view, screen))
        themes.reverse()  # A change of theme is slow, and this saves half of them.
        print(f"{name}: {'; '.join(sorted(found)) or 'no flaw found'}", flush=True)


def dialogs(window: Window) -> Views:
    """Those that a click opens. The window needs two profiles and a draft."""
    actions = {own.text(): own for own in window.findChildren(QAction)}
    for title in _DIALOGS:
        yield from _dialog(window, title.rstrip("…"), actions[title].trigger)
    with tempfile.TemporaryDirectory() as folder:
        export, chat = Path(folder, "me.ownhand"), Path(folder, "chat.txt")
        yield from _dialog(window, "Export", lambda: window.samples.managing.exports.export(export))
        lines = (
            f"25/12/2025, 10:{minute:02} - {speaker}: {sample}\n"
            for speaker, samples in _demo_writers().items()
            for minute, sample in enumerate(samples)
        )
        chat.write_text("".join(lines), encoding="utf-8")
        yield from _dialog(window, "Import", lambda: window.samples.adding.add_files([chat]))


def _every_view(effort: str) -> Views:
    for tour, environment in ((_first_run, _bare_machine), (_at_work, dict)):
        with own_store({}), patch.dict(os.environ, environment()):
            window = Window()
            window.toolbar.effort.setCurrentText(effort.title())
            window.resize(SMALLEST_SCREEN)
            window.show()
            try:
                yield from tour(window)
            finally:
                window.discard_and_close()


def _bare_machine() -> dict[str, str]:
    empty = str(Path(os.environ["OWNHAND_HOME"], "empty"))
    return {
        "OWNHAND_HOME": empty,
        "OWNHAND_MODELS": empty,
        "OWNHAND_PASSPHRASE": "",
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
    }


def _first_run(window: Window) -> Views:
    wait(window.welcome.isVisible)
    yield "Welcome", window
    yield from _dialog(window, "Models to fetch", window.models.show)
    yield from _dialog(window, "Passphrase", window.welcome.buttons["anonymize"].click)
    yield "No passphrase", window
    window.samples.action.trigger()
    yield "No samples", window


def _at_work(window: Window) -> Views:
    page, reviewing, insight = window.page, window.session.reviewing, window.side.insight
    wait(window.welcome.isVisible)
    window.welcome.buttons["suggest"].click()
    wait(lambda: page.editor.ghost)
    page.suggesting.takes_small_model = True
    page.suggesting.sentence_action.trigger()
    wait(lambda: page.editor.hint)
    yield "Continue", window
    page.find_bar.menu_actions[0].trigger()
    QTest.keyClicks(window.focusWidget(), "the")
    yield "Find", window
    window.welcome.buttons["rewrite"].click()
    wait(lambda: window.session.runner.is_running)
    yield "Working", window
    yield from _after_work(window, "Rewrite")
    reviewing.discard()
    page.editor.moveCursor(QTextCursor.MoveOperation.Start)
    window.commands.rephrase.trigger()
    yield from _after_work(window, "Rephrase")
    yield from _post(window)
    insight.action.trigger()
    for number in range(insight.panel.tabs.count()):
        insight.panel.tabs.setCurrentIndex(number)
        yield from _after_work(window, f"Insight {insight.panel.tabs.tabText(number)}")
    insight.action.trigger()
    window.samples.action.trigger()
    yield from _after_work(window, "Samples")
    window.samples.back_button.click()
    reviewing.finish()
    yield from _dialog(window, "Earlier versions", window.drafts.versions_action.trigger)
    yield from dialogs(window)
    yield from _results(window)
    yield from _split(window)
    window.drafts.private_action.trigger()
    yield "Private draft", window
    window.commands.anonymize.trigger()
    yield from _after_work(window, "Refusal")


def _post(window: Window) -> Views:
    reviewing, panel = window.session.reviewing, window.side.review
    window.welcome.buttons["anonymize"].click()
    wait(lambda: reviewing.review and reviewing.review.is_for_posting)
    yield from _after_work(window, "Details")
    panel.details.keep_all.click()
    yield from _after_work(window, "Details kept")
    yield from _dialog(window, "Copy asks", window.commands.copy.trigger)
    panel.details.hide_all.click()
    panel.details.go_on()
    window.page.card.open_at_cursor()
    yield from _after_work(window, "Card of a detail")
    panel.next_button.click()
    panel.wording.rows.go_to(panel.wording.rows.members[0])
    yield "Wording", window
    for view in ("changes", "original"):
        reviewing.turn(view)
        yield view.title(), window
    reviewing.turn("result", "ready")
    yield "Last look", window
    yield from _dialog(window, "Numbers", panel.verdict.numbers_button.click)
    panel.next_button.click()
    yield "Copied", window
    yield from _dialog(window, "Finish", window.commands.finish.trigger)


def _results(window: Window) -> Views:
    window.page.editor.moveCursor(QTextCursor.MoveOperation.End)
    comparing, privatizing = window.comparing, window.privatizing
    for action, dialog, run in (
        (comparing.compare_action, comparing.dialog, comparing.dialog.compare_button),
        (privatizing.action, privatizing.dialog, privatizing.dialog.run_button),
    ):
        action.trigger()
        run.click()
        settle(window)
        yield f"{dialog.windowTitle()} result", dialog
        dialog.reject()


def _split(window: Window) -> Views:
    """Samples go in pairs, to be long enough for their kind to show."""
    mixed = [(" ".join(pair), "") for own in _demo_writers().values() for pair in pairwise(own)]
    window.session.profiles.change(
        lambda library: library.store.add_samples("Both", mixed), then_choose="Both"
    )
    yield from _after_work(window, "Mixed profile")
    yield from _dialog(window, "Split", window.comparing.split_action.trigger)


def _demo_writers() -> dict[str, list[str]]:
    writers = tomllib.loads((ROOT / "demo.toml").read_text(encoding="utf-8"))["writers"]
    return {name: writer["samples"] for name, writer in writers.items()}


def _after_work(window: Window, name: str) -> Views:
    """Some work, such as the verdict on a review, begins only after a pause."""
    for _ in range(2):
        pause(0.6)
        settle_review(window)
        settle(window)
    yield name, window


def _dialog(window: Window, name: str, open_it: Callable[[], object]) -> Views:
    def shown() -> list[QDialog]:
        return [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]

    open_it()
    wait(shown)
    (dialog,) = shown()
    yield name, dialog
    dialog.reject()
