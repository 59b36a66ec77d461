"""How a text is revised: strength and effort, and a draft's locked words, blend and pseudonym."""

from threading import Event

from PySide6.QtCore import QObject, Signal

from ownhand.revise.settings import DEFAULT_EFFORT, DEFAULT_STRENGTH, Settings


class Options(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.effort, self.strength = DEFAULT_EFFORT, DEFAULT_STRENGTH
        self.begin_draft(())

    def begin_draft(self, locked: tuple[str, ...]) -> None:
        """A pseudonym left over from another draft would link the two."""
        self.locked, self.pseudonym = locked, ""
        self.blend: tuple[str, float] | None = None

    def settings(self, hurry: Event) -> Settings:
        return Settings.checked(
            self.effort, None, self.strength, self.locked, self.pseudonym or None, hurry
        )
