"""What a language model needs of its network."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

Logits: TypeAlias = NDArray[np.float32]
AttentionMask: TypeAlias = NDArray[np.bool_]
"""[new tokens, all tokens]: which tokens each new one attends to, itself included."""


class Network(Protocol):
    """A cache has room for a fixed number of tokens, and is allocated once."""

    is_reentrant: bool
    """Whether two threads may read at once, each into a cache of its own."""

    def new_cache(self) -> Any: ...

    def copy(self, cache: Any, length: int) -> Any: ...

    def read(
        self, cache: Any, tokens: Sequence[int], attention_mask: AttentionMask, last: int
    ) -> Tensor:
        """[last, vocabulary], left on the device. The tokens end `cache`, where the mask ends."""


def positions(attention_mask: AttentionMask) -> NDArray[np.int64]:
    """[1, new tokens]"""
    return np.asarray(attention_mask.sum(axis=1, dtype=np.int64)[None] - 1)
