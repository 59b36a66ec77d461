"""One search serves Rewrite, Rephrase and Anonymize; only its aim differs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from random import Random

from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.cheap_experts import CheapExperts
from ownhand.revise.context import Contexts, for_models
from ownhand.revise.last_check import allowed
from ownhand.revise.lattice import Option
from ownhand.revise.neural_experts import Adaptation, NeuralExperts
from ownhand.revise.proposing import Proposing
from ownhand.revise.rounds import Round
from ownhand.revise.sampler import anneal
from ownhand.revise.vetting import Vetting
from ownhand.text.edits import Edit, Span, apply_edits, compose, landed


@dataclass(frozen=True)
class Search:
    rounds: Sequence[Round]
    proposing: Proposing
    experts: CheapExperts
    adaptation: Callable[[], Adaptation]
    random: Random

    def run(self, originals: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[list[Edit]]:
        """The edits for each text. The texts are scored together, as an attacker would."""
        edits: list[list[Edit]] = [[] for _ in originals]
        ends = list(accumulate((turn.share for turn in self.rounds), initial=0.0))
        for turn, (start, end) in zip(self.rounds, pairwise(ends), strict=True):
            contexts = [Contexts(apply_edits(*pair)) for pair in zip(originals, edits, strict=True)]
            reworded = [[s for s, e in landed(own) if e.kind == "wording"] for own in edits]
            found = self._round(
                contexts, turn, reworded, part(checkpoint, start / ends[-1], end / ends[-1])
            )
            edits = [compose(*parts) for parts in zip(originals, edits, found, strict=True)]
        for number, text in enumerate(originals):
            edits[number] = allowed(self.proposing.guard, text, edits[number])
        return edits

    def _round(
        self,
        contexts: Sequence[Contexts],
        turn: Round,
        settled: Sequence[Sequence[Span]],
        checkpoint: Checkpoint,
    ) -> list[list[Edit]]:
        found: list[list[Edit]] = [[] for _ in contexts]
        options = self.proposing.lattice(contexts, turn, settled, part(checkpoint, 0.0, 0.3))
        if options:
            options, landscape = self.experts.screen(
                [context.text for context in contexts], options, part(checkpoint, 0.3, 0.4)
            )
        if not options:
            return found
        models, settings, vetting = (
            self.proposing.models,
            self.proposing.settings,
            self.proposing.vetting,
        )
        if vetting and not turn.is_conventions:
            neural = NeuralExperts(models, self.adaptation, settings, contexts, options)
            best = anneal(
                replace(landscape, price=neural.price),
                self.random,
                lambda _: checkpoint(neural.done),
            )
            taken = _entailed(
                vetting, contexts, [options[index] for index in best], part(checkpoint, 0.85, 1.0)
            )
        else:
            best = anneal(landscape, self.random, part(checkpoint, 0.4, 1.0))
            taken = [options[index] for index in best]
        for option in taken:
            found[option.text] += option.edits
        return found


def _entailed(
    vetting: Vetting, contexts: Sequence[Contexts], taken: Sequence[Option], checkpoint: Checkpoint
) -> list[Option]:
    """`taken` without the swaps of any sentence that no longer means the same with them."""
    by_sentence: defaultdict[tuple[int, int], list[Option]] = defaultdict(list)
    for option in taken:
        if option.is_swap:
            sentence = contexts[option.text].sentences_of(option.edits[0].span)
            by_sentence[option.text, sentence.start].append(option)

    def holds(swaps: Sequence[Option]) -> bool:
        before, after = contexts[swaps[0].text].around([swap.edits[0] for swap in swaps])
        return vetting.entail([(for_models(before), for_models(after))])[0]

    kept = [option for option in taken if not option.is_swap]
    for done, swaps in enumerate(by_sentence.values()):
        checkpoint(done / len(by_sentence))
        if holds(swaps):
            kept += swaps
            continue
        sound: list[Option] = []
        for swap in swaps if len(swaps) > 1 else ():
            if holds([*sound, swap]):
                sound.append(swap)
        kept += sound
    return kept
