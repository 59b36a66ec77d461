"""A message above the editor that stays until it is dismissed, and blocks nothing."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout

from ownhand_desktop.widgets import button, label


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet("Notice { background: rgba(230, 170, 40, 60); border-radius: 4px; }")
        self.message, self.offer_button = label(), button("Go on", self._accept)
        self._offered: Callable[[], object] = self.hide
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 4, 10, 4)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.offer_button)
        layout.addWidget(button("Dismiss", self.hide))
        self.hide()

    def tell(self, message: object) -> None:
        self.message.setText(str(message))
        self.offer_button.hide()
        self.show()

    def offer(self, message: object, answer: str, action: Callable[[], object]) -> None:
        self.tell(message)
        self._offered = action
        self.offer_button.setText(answer)
        self.offer_button.show()

    def _accept(self) -> None:
        self.hide()
        self._offered()
