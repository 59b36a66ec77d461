"""The language model as it would write for one person: it has read their samples."""

import numpy as np

from ownhand.models.language_model import LanguageModel
from ownhand.models.vocabulary import TokenArray
from ownhand.style.features import Floats
from ownhand.suggest.prompt import Prompt, build_prompt, passage_tokens, sample_room, sample_tokens
from ownhand.suggest.suggestion import subject_of
from ownhand.suggest.voice import Voice


class Adapted:
    def __init__(self, model: LanguageModel, voice: Voice) -> None:
        self.model, self.voice = model, voice
        self._context = [
            token
            for samples, share in sorted(voice.writers, key=lambda writer: writer[1])
            for token in sample_tokens(model, samples, int(share * sample_room(model)))
        ]
        self._latest = model.decode(self._context)
        self._retrieved: tuple[str, list[int]] = ("", [])

    def prompt(self, prefix: str, subject: str | None = None) -> Prompt:
        """The latest samples, then the older passages most like `subject`, then the draft.

        The samples stay in the cache whatever the subject. By default it is that of `prefix`.
        """
        subject = subject_of(prefix) if subject is None else subject
        # Read once, since the other thread may ask about another subject.
        known, passages = self._retrieved
        if subject != known:
            unread = (p for p in self.voice.passages.most_like(subject) if p not in self._latest)
            self._retrieved = _, passages = subject, passage_tokens(self.model, unread)
        return build_prompt(self.model, [*self._context, *passages], prefix)


def likeliest(tokens: TokenArray, probabilities: Floats, count: int) -> TokenArray:
    """Of `tokens`, in no order."""
    if len(tokens) <= count:
        return tokens
    return tokens[np.argpartition(probabilities[tokens], -count)[-count:]]
