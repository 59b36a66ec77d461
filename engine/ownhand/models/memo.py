"""Remembers a model's latest answers, so that a sentence is not judged twice."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from ownhand.jobs import Job

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


class Memo(Generic[Question, Answer]):
    """In memory only: the questions are the user's sentences."""

    def __init__(self, size: int = 4096) -> None:
        self.size = size
        self.answers: OrderedDict[Question, Answer] = OrderedDict()

    def ask(
        self,
        questions: Sequence[Question],
        answer: Callable[[Sequence[Question]], Sequence[Answer]],
        batch: int,
    ) -> Job[list[Answer]]:
        """Calls `answer` for those that are new, `batch` at a time."""
        found = {q: self.answers[q] for q in questions if q in self.answers}
        new = [question for question in dict.fromkeys(questions) if question not in found]
        for first in range(0, len(new), batch):
            yield first / len(new)
            some = new[first : first + batch]
            found.update(zip(some, answer(some), strict=True))
        self.answers.update(found)
        while len(self.answers) > self.size:
            self.answers.popitem(last=False)
        return [found[question] for question in questions]
