"""Where candidates come from: the model rewords pieces, and the rules change habits."""

from collections.abc import Sequence
from typing import Protocol

from ownhand.progress import Checkpoint
from ownhand.revise.candidate import Candidate


class Proposer(Protocol):
    def propose(self, texts: Sequence[str], checkpoint: Checkpoint) -> Sequence[Candidate]:
        """Only those that the guard allows."""
