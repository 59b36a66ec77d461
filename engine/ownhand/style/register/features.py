"""The features and the dimensions: their order, their norms and their plain names."""

import csv
from dataclasses import dataclass

from ownhand_resources import ROOT, table

VARIETY, WORD_LENGTH = "type_token", "mean_word_length"
MEASURES = (VARIETY, WORD_LENGTH)
"""The two features that describe all the words, and are not a count of some."""


@dataclass(frozen=True)
class Feature:
    name: str
    label: str
    mean: float
    deviation: float
    """Both are Biber's, per 100 words."""
    dimension: int | None
    """Counted from 0."""
    loading: float


@dataclass(frozen=True)
class Dimension:
    name: str
    low: str
    high: str
    quality: str
    """What a text has more of toward the high end."""
    spread: float


def _read_features() -> tuple[Feature, ...]:
    rows = csv.DictReader((ROOT / "register" / "norms.csv").read_text("utf-8").splitlines())
    return tuple(
        Feature(
            row["feature"],
            table("register")["labels"][row["feature"]],
            float(row["mean"]),
            float(row["sd"]),
            int(row["dimension"]) - 1 if row["dimension"] else None,
            float(row["loading"] or 0),
        )
        for row in rows
    )


FEATURES = _read_features()
INDEX = {feature.name: index for index, feature in enumerate(FEATURES)}
DIMENSIONS = tuple(Dimension(**entry) for entry in table("register")["dimensions"])
MAIN_DIMENSIONS = DIMENSIONS[:4]
"""The last two rest on a few rare features, so one clause can swing them."""
