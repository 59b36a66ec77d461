"""Scores a text against writers in a way that the search cannot have flattered."""

from collections.abc import Sequence

import regex

from ownhand.privacy.finding import PLACEHOLDER
from ownhand.privacy.marks import Unmarked
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.feature_counts import embedding_of
from ownhand.style.panel import Panel, Reading
from ownhand.style.style import Style
from ownhand.style.views import split_all

FEWEST_HELD_BACK_WORDS = 40

_STAND_IN = regex.compile(rf"[ ]?(?:{PLACEHOLDER.pattern})")
_EVERY_SCORER = "no_parser"


def own_words(text: str) -> str:
    """As an attacker would read it: hidden marks and stand-ins would only dilute the score."""
    return _STAND_IN.sub("", Unmarked(text).text)


def weigh(panel: Panel, text: str, checkpoint: Checkpoint = unwatched) -> "Weighing":
    text = own_words(text)
    return Weighing(panel, text, panel.read(split_all([text]), _EVERY_SCORER, checkpoint))


class Weighing:
    """The verdict is that of the scorer and the samples that no search uses.

    The whole panel, on all the samples, can make it worse and never better. The search has
    pushed that score down, so it is believed only when it is still the higher.
    """

    def __init__(self, panel: Panel, text: str, whole: Reading) -> None:
        self._panel, self.text, self._whole = panel, text, whole
        self._held_out = Reading("verdict", self.words, {"phrases": self._whole.counts["phrases"]})

    @property
    def words(self) -> int:
        return self._whole.words

    def z_score(self, writer: Style) -> float:
        """In deviations of strangers' texts."""
        return max(self._z_scores(writer))

    def rank(self, writer: Style, suspects: Sequence[Style]) -> int:
        """A tie counts against the writer."""
        others = [self._z_scores(suspect) for suspect in suspects]
        return 1 + min(
            sum(other[way] > own for other in others)
            for way, own in enumerate(self._z_scores(writer))
        )

    def z_score_against(self, posts: Sequence[str]) -> float:
        reading = self._panel.read(split_all(posts), _EVERY_SCORER)
        return self._panel.z_score(self._whole, embedding_of(reading, self._panel))

    def _z_scores(self, writer: Style) -> tuple[float, float]:
        return (
            self._panel.z_score(self._held_out, writer.embeddings["verdict"]),
            self._panel.z_score(self._whole, writer.embeddings["whole"]),
        )
