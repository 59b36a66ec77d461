"""How a text is revised: strength, effort, locked words, a blend and the pseudonym."""

from collections.abc import Sequence
from threading import Event

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSlider

from ownhand.posting import tidy_terms
from ownhand.revise.settings import DEFAULT_EFFORT, DEFAULT_STRENGTH, EFFORTS, Settings
from ownhand_desktop.dialogs import EntryDialog, Percent, box, choice, line
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.widgets import action

_STRENGTH_STEPS = 10
_EFFORT = (
    "Quick uses rules alone. Balanced also swaps words, and takes some seconds. Thorough also "
    "tries phrases and sentences, and can take a minute."
)
_LOCKED = "Words or phrases that must stay as they are in this draft, one to a line."
_BLEND = "Suggestions, Rewrite and Rephrase aim between your profile and another, in this draft."
_PSEUDONYM = (
    "Posts anonymized under one name get one voice, so they may be linked to each other. Leave it "
    "empty for a fresh voice each time. The name holds for this draft, and is not saved."
)


class Options(QObject):
    """Locked words and the pseudonym are in memory only, since a draft may be private."""

    announced = Signal(str)
    blended = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.blend: tuple[str, float] | None = None
        self._editor, self.effort = editor, DEFAULT_EFFORT
        self.reset()
        self.strength = QSlider(Qt.Orientation.Horizontal)
        self.strength.setRange(1, _STRENGTH_STEPS)
        self.strength.setPageStep(1)
        self.strength.setValue(round(DEFAULT_STRENGTH * _STRENGTH_STEPS))
        self.strength.setFixedWidth(110)
        self.strength.setAccessibleName("Strength")
        self.lock_action = action(self, "Lock words…", "Ctrl+L", self._lock)
        self.effort_action = action(self, "Effort…", "", self._choose_effort)
        self.pseudonym_action = action(self, "Pseudonym…", "", self._choose_pseudonym)
        self.blend_action = action(self, "Blend voices…", "", self._choose_blend)
        self.menu_actions = [
            self.lock_action,
            self.effort_action,
            self.blend_action,
            self.pseudonym_action,
        ]
        self.offer_profiles(())

    def offer_profiles(self, others: Sequence[str]) -> None:
        self._others = others
        self.blend_action.setEnabled(bool(others))
        if self.blend and self.blend[0] not in others:
            self.blend = None
            self.blended.emit()

    def settings(self, hurry: Event) -> Settings:
        strength = self.strength.value() / _STRENGTH_STEPS
        return Settings.checked(
            self.effort, None, strength, self._locked, self._pseudonym or None, hurry
        )

    def reset(self) -> None:
        """A pseudonym left over from another draft would link the two."""
        self._locked: list[str] = []
        self._pseudonym = ""
        self.blend = None

    def _lock(self) -> None:
        def take(dialog: EntryDialog) -> None:
            self._locked = tidy_terms(dialog.values()[0].splitlines())
            dialog.accept()
            self.announced.emit(f"Locked in this draft: {len(self._locked)}.")

        offered = tidy_terms([*self._locked, self._editor.selection().of(self._editor.text())])
        EntryDialog(self._editor, "Lock words", _LOCKED, [box("Words", "\n".join(offered))], take)

    def _choose_effort(self) -> None:
        def take(dialog: EntryDialog) -> None:
            self.effort = dialog.values()[0].lower()
            dialog.accept()

        field = choice("Effort", [effort.title() for effort in EFFORTS])
        field.setCurrentText(self.effort.title())
        EntryDialog(self._editor, "Effort", _EFFORT, [field], take)

    def _choose_blend(self) -> None:
        def take(dialog: EntryDialog) -> None:
            other, percent = dialog.values()
            self.blend = (other, int(percent) / 100) if int(percent) else None
            dialog.accept()
            self.blended.emit()

        name, weight = self.blend or ("", 0.5)
        other, share = choice("Other profile", self._others), Percent("Its share", weight)
        other.setCurrentText(name)
        EntryDialog(self._editor, "Blend voices", _BLEND, [other, share], take)

    def _choose_pseudonym(self) -> None:
        def take(dialog: EntryDialog) -> None:
            self._pseudonym = dialog.values()[0].strip()
            dialog.accept()

        EntryDialog(self._editor, "Pseudonym", _PSEUDONYM, [line("Name", self._pseudonym)], take)
