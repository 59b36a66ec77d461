"""Which wordings Rewrite asks for: most of them in the voices that are nearest the writer's."""

from collections.abc import Sequence

from ownhand.revise.proposers.rewording import Round
from ownhand.revise.steering import Draw
from ownhand.style.habits.rates import HabitRates

_FORMAL, _CASUAL = ("careful", "edited"), ("casual", "relaxed")
"""A voice that builds the sentence anew, and one that keeps its build."""


def plan_toward(rates: HabitRates, effort: str) -> Sequence[Round]:
    is_formal = rates.rate("negative_contraction", "long") > 0.5
    (free, close), (far, _) = (_FORMAL, _CASUAL) if is_formal else (_CASUAL, _FORMAL)
    draws = [
        Draw(free),
        Draw(free, style=1.5, fidelity=1.0),
        Draw(close, style=1.0, fidelity=0.5),
        Draw(close, style=2.5, novelty=1.0),
        Draw("original", style=2.5, novelty=1.0),
        Draw(far, style=1.5, fidelity=1.0),
    ]
    if effort == "thorough":
        draws += (Draw(voice, style=1.0, fidelity=0.5) for voice in ("original", "plain"))
        voices = free, close, "original", "plain"
        draws += (Draw(voice, style=2.0, fidelity=0.5, temperature=0.6) for voice in voices)
    return (Round(draws),)
