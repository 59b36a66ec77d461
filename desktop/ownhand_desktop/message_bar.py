"""The one message above the editor. It stays until it is dismissed, and blocks nothing."""

from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout

from ownhand_desktop.messages import Message, Topic
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, set_look

_MOST_ANSWERS = 2


class MessageBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.message: Message | None = None
        self.text = label()
        self.answers = [button("Answer", partial(self._answer, n)) for n in range(_MOST_ANSWERS)]
        self.dismiss_button = button("Dismiss", self._dismiss, "quiet")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(20, 6, 12, 6)
        layout.addWidget(self.text, 1)
        for each in (*self.answers, self.dismiss_button):
            layout.addWidget(each)
        session.messages.changed.connect(self._show)
        session.reviewing.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        """Unasked advice waits until a review is over."""
        is_reviewing = self._session.reviewing.review is not None
        due = [m for m in self._session.messages.waiting.values() if not m.is_advice * is_reviewing]
        self.message = message = min(due, key=lambda message: message.topic, default=None)
        self.setVisible(message is not None)
        self.text.setText(message.text if message else "")
        set_look(self, "problem" if message and message.topic <= Topic.UNSAVED else "advice")
        labels = list(message.answers) if message else []
        for number, each in enumerate(self.answers):
            each.setVisible(number < len(labels))
            if number < len(labels):
                each.setText(labels[number])

    def _answer(self, number: int) -> None:
        if (message := self.message) is not None:
            self._dismiss()
            list(message.answers.values())[number]()

    def _dismiss(self) -> None:
        if self.message is not None:
            self._session.messages.withdraw(self.message.topic)
