"""Remembers a model's latest answers, so that a sentence is not judged twice."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from ownhand.models.device import is_out_of_memory
from ownhand.progress import Checkpoint, unwatched

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


class Memo(Generic[Question, Answer]):
    """In memory only: the questions are the user's sentences."""

    def __init__(self, scale: float = 1, size: int = 4096) -> None:
        self.scale, self.size = scale, size
        self.answers: OrderedDict[Question, Answer] = OrderedDict()

    def ask(
        self,
        questions: Sequence[Question],
        answer: Callable[[Sequence[Question]], Sequence[Answer]],
        batch: int,
        checkpoint: Checkpoint = unwatched,
    ) -> list[Answer]:
        """Calls `answer` for those that are new, `batch` times `scale` at a time.

        A batch that does not fit in memory halves the scale, for later calls too.
        """
        found = {q: self.answers[q] for q in questions if q in self.answers}
        new = [question for question in dict.fromkeys(questions) if question not in found]
        done = 0
        while done < len(new):
            checkpoint(done / len(new))
            some = new[done : done + max(int(batch * self.scale), 1)]
            try:
                found.update(zip(some, answer(some), strict=True))
                done += len(some)
            except RuntimeError as error:
                if len(some) == 1 or not is_out_of_memory(error):
                    raise
                self.scale = len(some) / batch / 2
        self.answers.update(found)
        while len(self.answers) > self.size:
            self.answers.popitem(last=False)
        return [found[question] for question in questions]
