"""Opens every view in turn on the smallest screen, with the made-up writers, to be looked at."""

import os
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias
from unittest.mock import patch

from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from benchmarks.window.driving import own_store, pause, settle, wait
from benchmarks.window.flaws import SMALLEST_SCREEN, flaws
from ownhand_desktop.window import Window
from ownhand_resources import ROOT

Views: TypeAlias = Iterator[tuple[str, QWidget]]

_DIALOGS = (
    *("Settings…", "Models…", "Recovery key…", "About", "Drafts…", "Purge and make private…"),
    *("Lock words…", "Effort…", "Blend voices…", "Pseudonym…", "My terms…"),
    *("Keep and never suggest…", "Paste a sample…", "Manage samples…", "New profile…"),
    *("Rename…", "Duplicate…", "Merge into…", "Delete…", "Compare…", "Formal privacy…"),
)


def photograph(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _application = QApplication.instance() or QApplication([])
    for theme in ("light", "dark"):
        for number, (name, view) in enumerate(_every_view(theme)):
            pause(0.3)
            view.grab().save(str(folder / f"{theme}-{number:02}-{name}.png"))
            print(f"{theme}, {name}: {'; '.join(flaws(view)) or 'no flaw found'}", flush=True)


def dialogs(window: Window) -> Views:
    """Those that a click opens. The window needs two profiles and a draft."""
    actions = {own.text(): own for own in window.findChildren(QAction)}
    for title in _DIALOGS:
        yield from _dialog(window, title.rstrip("…"), actions[title].trigger)
    yield from _dialog(window, "Earlier post", window.risk.panel.earlier_wanted.emit)
    with tempfile.TemporaryDirectory() as folder:
        export, chat = Path(folder, "me.ownhand"), Path(folder, "chat.txt")
        yield from _dialog(
            window, "Export", lambda: window.profiles.managing.exports.export(export)
        )
        lines = (
            f"25/12/2025, 10:{minute:02} - {speaker}: {sample}\n"
            for speaker, samples in _demo_writers().items()
            for minute, sample in enumerate(samples)
        )
        chat.write_text("".join(lines), encoding="utf-8")
        yield from _dialog(window, "Import", lambda: window.profiles.adding.add_files([chat]))


def _every_view(theme: str) -> Views:
    for tour, environment in ((_first_run, _bare_machine), (_at_work, dict)):
        with own_store({}), patch.dict(os.environ, environment()):
            window = Window()
            window.choices["theme"] = theme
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


def _at_work(window: Window) -> Views:
    wait(window.welcome.isVisible)
    window.welcome.buttons["suggest"].click()
    wait(lambda: window.editor.ghost)
    yield "Suggestion", window
    window.find_bar.menu_actions[0].trigger()
    QTest.keyClicks(window.focusWidget(), "the")
    yield "Find", window
    window.welcome.buttons["rewrite"].click()
    wait(window.cancel_button.isVisible)
    yield "Working", window
    yield from _after_work(window, "Rewrite")
    window.review.edits.set_all(is_accepted=False)
    yield "Rewrite rejected", window
    window.editor.moveCursor(QTextCursor.MoveOperation.Start)
    window.revising.rephrase_action.trigger()
    yield from _after_work(window, "Rephrase")
    window.welcome.buttons["anonymize"].click()
    wait(window.review.findings.isVisible)
    yield from _after_work(window, "Anonymize details")
    window.review.tabs.setCurrentIndex(1)
    yield "Anonymize style", window
    window.insight.action.trigger()
    yield from _after_work(window, "Insight beside the review")
    window.review.apply_button.click()
    yield from _after_work(window, "Applied")
    for page in range(1, window.insight.panel.tabs.count()):
        window.insight.panel.tabs.setCurrentIndex(page)
        yield f"Insight {window.insight.panel.tabs.tabText(page)}", window
    window.insight.action.trigger()
    yield from _dialog(window, "Earlier versions", window.drafts.versions_action.trigger)
    yield from dialogs(window)
    yield from _results(window)
    yield from _split(window)
    window.drafts.private_action.trigger()
    yield "Private draft", window
    window.anonymize_action.trigger()
    yield from _after_work(window, "Refusal")


def _results(window: Window) -> Views:
    window.editor.moveCursor(QTextCursor.MoveOperation.End)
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
    window.profiles.keeper.change(
        lambda library: library.store.add_samples("Both", mixed), then_choose="Both"
    )
    yield from _after_work(window, "Mixed profile")
    yield from _dialog(window, "Split", window.comparing.split_action.trigger)


def _demo_writers() -> dict[str, list[str]]:
    writers = tomllib.loads((ROOT / "demo.toml").read_text(encoding="utf-8"))["writers"]
    return {name: writer["samples"] for name, writer in writers.items()}


def _after_work(window: Window, name: str) -> Views:
    """Some work, such as the report on a review, begins only after a pause."""
    for _ in range(2):
        pause(0.6)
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
