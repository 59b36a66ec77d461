"""A message above the editor that stays until it is dismissed, and blocks nothing."""

from PySide6.QtWidgets import QFrame, QHBoxLayout

from ownhand_desktop.widgets import button, label


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet("Notice { background: rgba(230, 170, 40, 60); border-radius: 4px; }")
        self.message = label()
        layout = QHBoxLayout(self)
        layout.addWidget(self.message, 1)
        layout.addWidget(button("Dismiss", self.hide))
        self.hide()

    def tell(self, message: object) -> None:
        self.message.setText(str(message))
        self.show()
