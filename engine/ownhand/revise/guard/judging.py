"""Judges pairs of texts: the rules first, and the entailment model on what they let through."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ownhand.models.encoders import EntailmentModel, Pair
from ownhand.models.memo import Memo
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.guard import rules
from ownhand.revise.guard.account import unaccounted
from ownhand.revise.guard.doubt import MOST_DOUBT, Evidence
from ownhand.revise.guard.reading import Reading, read_all

_TEXTS_A_STEP = 16


@dataclass(frozen=True, slots=True)
class Judgement:
    objection: str | None
    """What the revision does wrong, such as "changes a number". None if it is allowed."""
    doubt: float = math.inf
    """Minus the log of the chance that the meaning is the same. Infinite if it is refused."""


class Guard:
    """Without an entailment model it allows no free paraphrase, only listed synonyms.

    `is_exact` is for wordings that are applied unasked: each change must be accounted for too.
    """

    def __init__(
        self, parser: Parser | None, entailment: EntailmentModel | None, *, is_exact: bool = False
    ) -> None:
        self._parser, self._entailment, self.is_exact = parser, entailment, is_exact
        self._readings: Memo[str, Reading] = Memo(size=512)

    def check(self, pairs: Sequence[Pair], checkpoint: Checkpoint = unwatched) -> list[str | None]:
        """For each original and its revision, the objection to it, or None."""
        return [judgement.objection for judgement in self.judge(pairs, checkpoint)]

    def doubts(self, pairs: Sequence[Pair], checkpoint: Checkpoint = unwatched) -> list[float]:
        return [judgement.doubt for judgement in self.judge(pairs, checkpoint)]

    def judge(self, pairs: Sequence[Pair], checkpoint: Checkpoint = unwatched) -> list[Judgement]:
        texts = [text for pair in pairs for text in pair]
        read = self._readings.ask(texts, self._read, _TEXTS_A_STEP, part(checkpoint, 0, 0.05))
        judged: dict[int, Judgement] = {}
        pending: dict[int, Evidence] = {}
        for place, (old, new) in enumerate(zip(read[::2], read[1::2], strict=True)):
            checkpoint(0.05 + 0.05 * place / len(pairs))
            if judgement := self._by_rules(old, new):
                judged[place] = judgement
            else:
                pending[place] = Evidence(old, new, is_accounted=self.is_exact)
        if self._entailment:
            _ask_entailment(self._entailment, [*pending.values()], part(checkpoint, 0.1, 1))
        for place, evidence in pending.items():
            is_allowed = evidence.doubt <= MOST_DOUBT
            judged[place] = (
                Judgement(None, evidence.doubt) if is_allowed else Judgement(evidence.objection)
            )
        return [judged[place] for place in range(len(pairs))]

    def passes_rules(self, old: str, new: str) -> bool:
        """All of the guard that needs no entailment model."""
        found = self._by_rules(self.read(old), self.read(new))
        return found is None or found.objection is None

    def lemmas(self, word: str) -> set[str]:
        """What a word out of context may be a form of."""
        parser = self._parser
        return {word, *(parser.lemma(word, tag) for tag in ("VBD", "NNS") if parser)}

    def read(self, text: str) -> Reading:
        return self._readings.ask([text], self._read, _TEXTS_A_STEP, unwatched)[0]

    def _read(self, texts: Sequence[str]) -> list[Reading]:
        return read_all(texts, self._parser)

    def _by_rules(self, old: Reading, new: Reading) -> Judgement | None:
        """None if it takes the entailment model to tell."""
        if old.typed == new.typed:
            return Judgement(None, 0.0)
        if objection := rules.objection(old, new):
            return Judgement(objection)
        if self.is_exact and unaccounted(old, new):
            return Judgement("has a word with no exact counterpart")
        if old.text == new.text:
            return Judgement(None, 0.0)
        if self._entailment is None:
            objection = rules.strict_objection(old, new)
            return Judgement(objection) if objection else Judgement(None, 0.0)
        return None


def _ask_entailment(
    model: EntailmentModel, pending: list[Evidence], checkpoint: Checkpoint
) -> None:
    """One way, then the other, and each only where a good answer could still save the pair."""
    hopeful = [pair for pair in pending if pair.doubt <= MOST_DOUBT]
    answers = model.log_odds([(p.new.text, p.old.text) for p in hopeful], part(checkpoint, 0, 0.6))
    for pair, odds in zip(hopeful, answers, strict=True):
        pair.keeps_all = odds
    hopeful = [pair for pair in hopeful if pair.doubt <= MOST_DOUBT]
    answers = model.log_odds([(p.old.text, p.new.text) for p in hopeful], part(checkpoint, 0.6, 1))
    for pair, odds in zip(hopeful, answers, strict=True):
        pair.adds_nothing = odds
