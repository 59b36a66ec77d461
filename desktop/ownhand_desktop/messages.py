"""What Ownhand has to say. The window shows one message at a time, the most urgent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto

from PySide6.QtCore import QObject, Signal


class Topic(IntEnum):
    """The most urgent first. A new message takes the place of the last one on its topic."""

    PROBLEM = auto()
    UNSAVED = auto()
    OPENED = auto()
    MODELS = auto()
    FIT = auto()
    SPLIT = auto()
    RECOVERY = auto()


@dataclass(frozen=True)
class Message:
    topic: Topic
    text: str = field(repr=False)
    answers: Mapping[str, Callable[[], object]]
    """The label of each button, and what it does."""

    @property
    def is_advice(self) -> bool:
        return self.topic > Topic.MODELS


class Messages(QObject):
    changed = Signal()
    announced = Signal(str)
    """News that needs no answer, and goes away by itself."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting: dict[Topic, Message] = {}

    def post(
        self, topic: Topic, text: object, answers: Mapping[str, Callable[[], object]] | None = None
    ) -> None:
        self.waiting[topic] = Message(topic, str(text), answers or {})
        self.changed.emit()

    def tell(self, problem: object) -> None:
        self.post(Topic.PROBLEM, problem)

    def announce(self, news: str) -> None:
        self.announced.emit(news)

    def withdraw(self, topic: Topic) -> None:
        if self.waiting.pop(topic, None):
            self.changed.emit()
