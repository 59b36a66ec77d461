"""Ranks endings by p(ending | prefix) / p(ending), after Schwartz et al. (CoNLL 2017).

The likeliest ending is one that would do anywhere. The ratio prefers one that belongs here.
"""

from collections.abc import Sequence

from ownhand.models.language_model import LanguageModel
from ownhand.progress import Checkpoint, unwatched
from ownhand.suggest.prompt import Prompt

_ECHO_TOKENS = 4


def ranked(
    model: LanguageModel, prompt: Prompt, endings: Sequence[str], checkpoint: Checkpoint = unwatched
) -> list[str]:
    """Best first. Both probabilities are given the samples, so copying from those earns nothing."""
    encoded = {ending: model.encode(prompt.typed + ending) for ending in endings if ending}
    if len(encoded) < 2:
        return [*encoded] or [""]
    tokens, scores = list(encoded.values()), list[list[float]]()
    for stem in (prompt.tokens, prompt.tokens[: prompt.draft_start]):
        checkpoint(len(scores) / 2)
        scores.append(model.log_likelihoods(stem, tokens))
    # Nothing owes more to the draft than a copy of it, so those come last.
    written = _runs(prompt.tokens[prompt.draft_start :])
    ranks = {
        ending: (not written.isdisjoint(_runs(own)), alone - after)
        for (ending, own), after, alone in zip(encoded.items(), *scores, strict=True)
    }
    return sorted(ranks, key=ranks.__getitem__)


def _runs(tokens: Sequence[int]) -> set[tuple[int, ...]]:
    return set(zip(*(tokens[start:] for start in range(_ECHO_TOKENS)), strict=False))
