"""The register of a text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.register.counting import find_features, letters
from ownhand.style.register.features import FEATURES, INDEX, WORD_LENGTH
from ownhand.style.register.parse import Parse
from ownhand.style.register.scores import VARIETY_WINDOW, dimension_scores, rates
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.protected import protected_regions

SHORT_WORDS = 200


@dataclass(frozen=True)
class Analysis:
    words: int
    features: Mapping[str, float] = field(repr=False)
    """The 67 rates per 100 words, by name, in Biber's order. Word length is in letters."""
    dimensions: tuple[float, ...]
    """Involved, narrative, elaborated, persuasive, abstract, spontaneous; 0 is Biber's average."""
    spans: Mapping[str, tuple[Span, ...]] = field(repr=False)
    """Where each feature is in the text."""

    @property
    def warning(self) -> str | None:
        if self.words >= SHORT_WORDS:
            return None
        return (
            f"A rough guide: with {self.words} of the {SHORT_WORDS} words that a steady reading "
            "needs, the scores are pulled toward the average."
        )


def analyze(text: str, parser: Parser, checkpoint: Checkpoint = unwatched) -> Analysis:
    """Code is left out, as it has no register."""
    prose = without_code(text)
    spans: dict[str, list[Span]] = {feature.name: [] for feature in FEATURES}
    forms, known, length = list[str](), set[str](), 0
    for done, tokens in parser.parse_parts(prose):
        parse = Parse(prose, tokens)
        for name, found in find_features(parse, known).items():
            spans[name] += found
        forms += (new := [word.form for word in parse.words if not word.is_clitic])
        known.update(new)
        length += letters(parse)
        checkpoint(done)
    counts = np.array([len(own) for own in spans.values()], dtype=np.float64)
    counts[INDEX[WORD_LENGTH]] = length
    words = len(forms)
    values = rates(counts, words, _variety(forms))
    return Analysis(
        words,
        {feature.name: value for feature, value in zip(FEATURES, values.tolist(), strict=True)},
        tuple(dimension_scores(values, words).tolist()),
        {name: tuple(found) for name, found in spans.items()},
    )


def _variety(forms: Sequence[str]) -> float:
    """Biber reads only the first window. The mean of all has the same norm, and less noise."""
    last = max(len(forms) - VARIETY_WINDOW, 0)
    windows = (
        forms[start : start + VARIETY_WINDOW] for start in [*range(0, last, VARIETY_WINDOW), last]
    )
    return fmean(100 * len(set(window)) / max(len(window), 1) for window in windows)


def without_code(text: str) -> str:
    """With the same offsets."""
    if "`" not in text and "~~~" not in text:
        return text
    code = (span for span in protected_regions(text) if span.of(text).lstrip(" ")[:1] in ("`", "~"))
    return apply_edits(text, [Edit(span, " " * (span.end - span.start), "", "") for span in code])
