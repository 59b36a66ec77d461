"""The reasons and notes that the user reads."""

from collections.abc import Sequence

from ownhand.models.catalogue import Model
from ownhand.revise.aims import Aim
from ownhand.style.habits.choice import habits
from ownhand.style.habits.rates import HabitRates
from ownhand.style.word_rates import terms
from ownhand.text.language import everyday_words

STYLE_ONLY = (
    "Only the style was changed, which makes linking harder and does not prevent it. Names, dates "
    "and other details are still there."
)
NO_PARSER = (
    "The parser is not installed, so only the rules and scorers that need no grammar were used. "
    "Fetch it with `ownhand models download parser`, or under Models in the app."
)
NO_PROFILE = "With no profile, Ownhand cannot know your habits, and removes only unusual ones."
THIN_PROFILE = "The profile is small, so some habits are unknown. More samples would help."
KEPT_DECOY = "Posts under one pseudonym get one voice, so they may be linked to each other."
HURRIED = "The search was stopped early, so it changed less than it could."
RULES_ONLY = "No sentence was reworded: the rules ran alone, and they protect much less."

_NOTABLE = 1.5  # A rate this many times the cohort's is worth a mention.
_NOTABLE_EXCESS, _MOST_NAMED = 0.4, 3
_TIMES = (
    "twice",
    *(f"{n} times" for n in ["three", "four", "five", "six", "seven", "eight", "nine", "ten"]),
)


def missing_models(effort: str, missing: Sequence[Model]) -> str:
    size, names = sum(model.size for model in missing), " ".join(m.name for m in missing)
    return (
        f"Effort “{effort}” ran as “quick”, for lack of models. Fetch them ({size / 1e9:.1f} GB) "
        f"with `ownhand models download {names}`, or under Models in the app."
    )


def left_alone(pieces: int, of: int) -> str:
    return (
        f"{pieces} of {of} passages keep your own wording: no better one was sure to mean the "
        "same. Rewording them yourself would help."
    )


def rewording_reason(aim: Aim, old: str, new: str) -> str:
    """Names the writer's favourite small words that went, or that came."""
    rates = aim.usage.words
    with_them, without = (old, new) if aim.direction < 0 else (new, old)
    changed = (set(terms(with_them)) - set(terms(without))) & everyday_words()
    notable = [w for w in sorted(changed) if rates.excess(w) > _NOTABLE_EXCESS]
    named = ", ".join(f"“{w}”" for w in sorted(notable, key=rates.excess)[::-1][:_MOST_NAMED])
    if aim.direction < 0:
        if named:
            return f"Reworded without {named}, which you use more than most people."
        return "Reworded, so that the phrasing is not yours."
    if named:
        return f"Reworded in your voice, with {named}, which you use more than most people."
    return "Reworded in your voice." if aim.rates.counts else "Another way to say it."


def habit_reason(aim: Aim, habit: str, old: str, new: str) -> str:
    reason = _reason_to_leave if aim.direction < 0 else _reason_to_take
    return reason(aim.rates, habit, old, new)


def _reason_to_leave(rates: HabitRates, habit: str, old: str, new: str) -> str:
    doing = habits()[habit].variants[old]
    own, usual = rates.rate(habit, old), rates.usual(habit, old)
    if rates.count(habit, old) and own >= _NOTABLE * usual:
        return f"You {doing} {_how_often(own / usual)} most people."
    if rates.count(habit, old) and own > 0.5:
        return f"You usually {doing}."
    if usual < rates.usual(habit, new) / _NOTABLE:
        return f"It is less common to {doing}."
    if not rates.counts:
        return f"Another writer would {habits()[habit].variants[new]} here."
    return f"It reads less like your samples to {habits()[habit].variants[new]} here."


def _reason_to_take(rates: HabitRates, habit: str, old: str, new: str) -> str:
    variants = habits()[habit].variants
    if not rates.count(habit, new):
        return f"Nowhere in your samples do you {variants[old]}."
    often = "usually" if rates.count(habit, new) > rates.total(habit) / 2 else "sometimes"
    return f"You {often} {variants[new]}."


def _how_often(ratio: float) -> str:
    """A rate from a few samples is rough, so a large ratio is given as a bound."""
    if ratio < 2:
        return "more often than"
    return f"{'about' if ratio < 11 else 'over'} {_TIMES[min(int(ratio), 10) - 2]} as often as"
