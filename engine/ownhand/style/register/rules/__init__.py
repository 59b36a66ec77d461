"""One rule for each feature, named after it. A rule gives the words that it matches."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from ownhand.style.register.parse import Parse, Word

Matches: TypeAlias = Iterable[Word | tuple[Word, Word]]
"""Each is one word, or the first and last of a stretch."""

Rule: TypeAlias = Callable[[Parse], Matches]
