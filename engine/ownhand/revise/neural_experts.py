"""Fluency and similarity: the slow experts, which see only what the cheap ones let through."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ownhand.models.cache import ModelCache
from ownhand.models.surprisal import Tokens
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.context import Contexts, for_models
from ownhand.revise.lattice import Option
from ownhand.revise.settings import Settings
from ownhand.style.features import Floats
from ownhand.style.regressor import bundled_regressor
from ownhand.suggest.adapted import GUIDANCE
from ownhand.text.edits import Span

# A swap that surprises the model by more nats than this has the wrong sense, or breaks an idiom.
_MISFIT = 5.0


@dataclass(frozen=True)
class Adaptation:
    """What makes the language model one writer's, as it is for their suggestions."""

    context: Tokens
    vector: Floats | None = None

    def gains(self, passage: str, variants: Sequence[str]) -> list[float]:
        """In nats, what the regressor adds to each variant's likelihood over the passage's."""
        if self.vector is None:
            return [0.0] * len(variants)
        (found,) = bundled_regressor().log_likelihoods([("", [passage, *variants])], self.vector)
        return list((GUIDANCE * (found[1:] - found[0])).tolist())


class NeuralExperts:
    """The options of one passage are priced together, since they share its reading."""

    def __init__(
        self,
        models: ModelCache,
        adaptation: Callable[[], Adaptation],
        settings: Settings,
        contexts: Sequence[Contexts],
        options: Sequence[Option],
    ) -> None:
        self._models, self._adaptation, self._settings = models, adaptation, settings
        self._contexts, self._options = contexts, options
        self._together: defaultdict[tuple[int, Span], list[int]] = defaultdict(list)
        for index in range(len(options)):
            self._together[self._passage(index)].append(index)
        self._priced = 0

    @property
    def done(self) -> float:
        return self._priced / len(self._options)

    def price(self, index: int, checkpoint: Checkpoint = unwatched) -> Mapping[int, float]:
        group = self._together[self._passage(index)]
        prices = dict.fromkeys(group, 0.0)
        if self._settings.is_hurried:
            prices |= {index: math.inf for index in group if self._options[index].is_swap}
        elif judged := [index for index in group if _is_judged(self._options[index])]:
            prices |= self._judge(judged, checkpoint)
        self._priced += len(group)
        return prices

    def _judge(self, group: Sequence[int], checkpoint: Checkpoint) -> Mapping[int, float]:
        text, passage = self._passage(group[0])
        weights, context = self._settings.weights, self._contexts[text]
        edits = {index: self._options[index].edits[0] for index in group}
        rises = gains = [0.0] * len(group)
        if weights.fluency:
            pairs = [context.within(passage, [edit]) for edit in edits.values()]
            variants = [for_models(after) for _, after in pairs]
            adaptation = self._adaptation()
            rises = self._models.surprisal.rises(
                adaptation.context, for_models(pairs[0][0]), variants, checkpoint
            )
            gains = adaptation.gains(pairs[0][0], [after for _, after in pairs])
        prices = {
            index: math.inf
            if rise > _MISFIT and self._options[index].is_swap
            else weights.fluency * max(rise - gain, 0)
            for index, rise, gain in zip(group, rises, gains, strict=True)
        }
        swaps = [i for i in group if self._options[i].is_swap and prices[i] < math.inf]
        if weights.similarity and swaps:
            sentences = [context.around([edits[index]]) for index in swaps]
            asked = [(for_models(before), for_models(after)) for before, after in sentences]
            similarities = self._models.similarity.similarities(asked, checkpoint)
            for index, similarity in zip(swaps, similarities, strict=True):
                prices[index] += weights.similarity * max(1 - similarity, 0)
        return prices

    def _passage(self, index: int) -> tuple[int, Span]:
        option = self._options[index]
        return option.text, self._contexts[option.text].passage_of(option.edits[0])


def _is_judged(option: Option) -> bool:
    """A surface rule's forms read equally well, so the model is spared them."""
    return option.family != "surface" and not option.is_correction
