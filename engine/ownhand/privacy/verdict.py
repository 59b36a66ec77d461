"""One verdict for a post, from its details and its style together."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ownhand.privacy.bands import FEWEST_WORDS
from ownhand.privacy.finding import PLACEHOLDER, REMOVED
from ownhand.privacy.result import Result
from ownhand.privacy.risk import Risk
from ownhand.text.sentences import count_words

Level: TypeAlias = Literal["unknown", "lower", "raised", "high"]
Step: TypeAlias = Literal["details", "wording", "samples", "ready"]

_READ_AGAIN = "Read the post once more for facts that only you would know."
_REWORD = "Reword the sentences that hold your habits, or make the post shorter."
_METER = {"unknown": 0, "lower": 1, "raised": 2, "high": 3}
_NAMES_ONE_PERSON = 0.01


@dataclass(frozen=True)
class Assessment:
    """In plain words. It quotes none of the text, and never says that a post is safe."""

    level: Level
    headline: str
    step: Step
    advice: str
    details: str
    style: str
    subject: str
    link: Risk
    """By the worst of the writer's profiles."""

    @property
    def meter(self) -> int:
        """From 1 to 3, or 0 if the style could not be judged and no detail is left."""
        return _METER[self.level]

    @property
    def numbers(self) -> str:
        return str(self.link) if self.link.band else ""

    def __str__(self) -> str:
        return " ".join(
            filter(None, (f"{self.headline}.", self.details, self.style, self.subject, self.advice))
        )


def assess(result: Result, link: Risk) -> Assessment:
    """Quick. After a choice it can be called with the last `link`, until a fresh one is ready."""
    exposed, band = result.exposed, link.band
    level: Level
    step: Step
    if exposed:
        is_named = exposed[0].fits <= _NAMES_ONE_PERSON or len(exposed) > 1
        level, step = "high" if is_named or band == "higher" else "raised", "details"
        headline = "Someone who knows you could recognize you"
        advice = "Replace the details that are left, or drop their sentences."
    elif band == "higher" or link.links_to_earlier:
        level, step, headline = "high", "wording", "Your style could give you away"
        advice = _REWORD
    elif not result.is_checked:
        level, step, headline = "unknown", "details", "What you typed is not yet checked"
        advice = _READ_AGAIN
    elif band is None:
        level, headline = "unknown", "The style was not judged"
        is_short = link.risk is not None and count_words(link.text) < FEWEST_WORDS
        step = "ready" if is_short else "samples"
        advice = (
            _READ_AGAIN
            if is_short
            else f"Add samples of your English writing to have it judged. {_READ_AGAIN}"
        )
    elif band == "middle":
        level, step, headline = "raised", "wording", "Of your suspects, it is most like you"
        advice = _REWORD
    else:
        level, step, headline, advice = "lower", "ready", "Harder to trace to you", _READ_AGAIN
    if gaps := sum(gap != REMOVED for gap in PLACEHOLDER.findall(result.text)):
        count = "the gap" if gaps == 1 else f"the {gaps} gaps"
        advice = f"{advice} Fill {count} in square brackets with vague words, or drop the sentence."
    details = _details(result)
    return Assessment(level, headline, step, advice, details, _style(link), _subject(link), link)


def _details(result: Result) -> str:
    if count := len(result.exposed):
        return (
            "1 detail still points to you."
            if count == 1
            else f"{count} details still point to you."
        )
    if count := len({mark.finding.key for mark in result.marks if mark.finding and mark.is_kept}):
        stay = "1 listed thing stays" if count == 1 else f"{count} listed things stay"
        return f"{stay}. That, and the events that you describe, may still point to you."
    return (
        "None of the telling details that were found is left, but the events that you describe may "
        "still point to you."
    )


def _style(link: Risk) -> str:
    if link.band is None:
        return str(link)
    whose = f"your profile “{link.profile}”" if link.profile else "your writing"
    strength = "strongly" if link.band == "higher" else "weakly"
    earlier = ""
    if link.links_to_earlier:
        earlier = " It may be linked to the earlier post."
    elif link.has_earlier:
        earlier = " The check cannot tell whether it links to the earlier post."
    return f"By style, it links {strength} to {whose}.{earlier}"


def _subject(link: Risk) -> str:
    if not (count := len(link.subject_words)):
        return ""
    words = "1 uncommon word" if count == 1 else f"{count} uncommon words"
    return f"By subject, it shares {words} with your samples, which no rewording hides."
