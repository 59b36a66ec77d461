"""A style between two others."""

import numpy as np

from ownhand.errors import InputError
from ownhand.style.features import Floats
from ownhand.style.habits.rates import combined
from ownhand.style.style import AuthorEmbedding, Source, Style


def checked_weight(weight: float) -> float:
    if not 0 <= weight <= 1:
        raise InputError(f"The weight of a blend must be from 0 to 1, not {weight}.")
    return weight


def blend(first: Style, second: Style, weight: float) -> Style:
    """`weight` is the share of `second`. Both must come from the same panel."""
    sources = [Source(s.samples, s.weight * (1 - weight)) for s in first.sources]
    sources += [Source(s.samples, s.weight * weight) for s in second.sources]
    embeddings = {
        part: _between(embedding, second.embeddings[part], weight)
        for part, embedding in first.embeddings.items()
    }
    return Style(tuple(sources), embeddings, first.panel_version, first.off | second.off)


def slerp(first: Floats, second: Floats, weight: float) -> Floats:
    """Spherical interpolation of unit vectors."""
    angle = float(np.arccos(np.clip(first @ second, -1, 1)))
    if np.sin(angle) < 1e-3:
        return first if weight < 0.5 else second
    mixed = np.sin((1 - weight) * angle) * first + np.sin(weight * angle) * second
    return np.asarray(mixed / np.sin(angle), np.float32)


def _between(first: AuthorEmbedding, second: AuthorEmbedding, weight: float) -> AuthorEmbedding:
    words = (1 - weight) * first.words + weight * second.words
    # Scaled to one size, or the writer with more samples would outweigh the slider.
    habits = combined(
        (embedding.habits, share * words / max(embedding.words, 1))
        for embedding, share in ((first, 1 - weight), (second, weight))
    )
    vectors = {name: slerp(v, second.vectors[name], weight) for name, v in first.vectors.items()}
    return AuthorEmbedding(words, vectors, habits)
