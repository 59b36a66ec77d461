"""A style between two others."""

import numpy as np

from ownhand.errors import InputError
from ownhand.style.features import Floats
from ownhand.style.habits.rates import combined
from ownhand.style.style import Portrait, Source, Style


def checked_weight(weight: float) -> float:
    if not 0 <= weight <= 1:
        raise InputError(f"The weight of a blend must be from 0 to 1, not {weight}.")
    return weight


def blend(first: Style, second: Style, weight: float) -> Style:
    """`weight` is the share of `second`. Both must come from the same panel."""
    sources = [Source(s.samples, s.weight * (1 - weight)) for s in first._sources]
    sources += [Source(s.samples, s.weight * weight) for s in second._sources]
    portraits = {
        part: _between(portrait, second._portraits[part], weight)
        for part, portrait in first._portraits.items()
    }
    return Style(tuple(sources), portraits, first._panel)


def slerp(first: Floats, second: Floats, weight: float) -> Floats:
    """Spherical interpolation of unit vectors."""
    angle = float(np.arccos(np.clip(first @ second, -1, 1)))
    if np.sin(angle) < 1e-3:
        return first if weight < 0.5 else second
    mixed = np.sin((1 - weight) * angle) * first + np.sin(weight * angle) * second
    return np.asarray(mixed / np.sin(angle), np.float32)


def _between(first: Portrait, second: Portrait, weight: float) -> Portrait:
    words = (1 - weight) * first.words + weight * second.words
    # Scaled to one size, or the writer with more samples would outweigh the slider.
    habits = combined(
        (portrait.habits, share * words / max(portrait.words, 1))
        for portrait, share in ((first, 1 - weight), (second, weight))
    )
    vectors = {name: slerp(v, second.vectors[name], weight) for name, v in first.vectors.items()}
    return Portrait(words, vectors, habits)
