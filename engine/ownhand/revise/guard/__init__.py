"""The meaning guard. It is a veto: no gain in style outweighs it."""

from ownhand.revise.guard.judging import Guard, Judgement

__all__ = ["Guard", "Judgement"]
