"""The paper's Figure 3: capitals and punctuation along a blend, by the regressor alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import regex
from scipy.stats import spearmanr

from benchmarks.suggesting.continuations import written
from benchmarks.suggesting.writers import Writer, batched, voice_of
from ownhand.style.style import Source
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.continuing import GUIDANCE

_WEIGHTS = np.linspace(0, 1, 6)
_MARK = regex.compile(r"[^\w\s'’]")
_TRAITS: Mapping[str, tuple[regex.Pattern[str], Callable[[str], str]]] = {
    "capitals": (regex.compile(r"\b\p{Lu}"), str.lower),
    "punctuation": (_MARK, lambda text: _MARK.sub("", text)),
}


def report(writers: Sequence[Writer]) -> None:
    """Each writer is blended with their own posts, stripped of the trait."""
    plain = voice_of()
    for name, (pattern, strip) in _TRAITS.items():
        rates = []
        for weight in _WEIGHTS.tolist():
            texts = []
            for seed, writer in enumerate(writers):
                stripped = tuple(map(strip, writer.profile))
                sources = Source(tuple(writer.profile), 1 - weight), Source(stripped, weight)
                vector = voice_of(*sources).vector
                texts += written(
                    Adapted(batched(), replace(plain, vector=vector)), writer, GUIDANCE, seed
                )
            whole = " ".join(texts)
            rates.append(100 * len(pattern.findall(whole)) / len(whole.split()))
        print(f"{name} in 100 words: {np.round(rates, 1).tolist()}")
        print(f"  Spearman {spearmanr(1 - _WEIGHTS, rates).statistic:.2f}", flush=True)
