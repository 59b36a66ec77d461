"""Makes a twin of an author: the same words in another style, which the encoder must tell apart."""

from collections.abc import Callable, Sequence

import numpy as np
import regex

from ownhand.text.identifiers import EMOJI

_CHANGES: Sequence[Callable[[str], str]] = (
    str.lower,
    lambda text: text.translate(str.maketrans("'’", "’'")),
    lambda text: regex.sub(r"(?<=\w)['’](?=\w)", "", text),
    lambda text: regex.sub(r"(?<=[.!?]) (?=\w)", "  ", text),
    lambda text: regex.sub(r"(?<=\w)([!?,])", r" \1", text),
    lambda text: regex.sub(r"(?<=\w)\.(?!\S)", "...", text),
    lambda text: regex.sub(r"(?<=\w)\.(?!\S)", "!", text),
    lambda text: regex.sub(r"(?<=\w)[.,](?!\S)", "", text),
    lambda text: EMOJI.sub("", text) if EMOJI.search(text) else text.rstrip(". ") + " 😂",
)
_CHANGES_AT_ONCE = 2


def restyled(texts: Sequence[str], random: np.random.Generator) -> list[str]:
    changed = list(texts)
    for index in random.choice(len(_CHANGES), _CHANGES_AT_ONCE, replace=False):
        changed = [_CHANGES[index](text) for text in changed]
    return changed
