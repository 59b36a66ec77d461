"""A published style encoder as a member of the panel that steers a search."""

from collections.abc import Mapping, Sequence

import numpy as np

from ownhand.models.style_models import StyleModel, Vectors
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.views import split_all
from ownhand.text.surrogates import without_surrogates
from ownhand_resources import table

_MOST_PASSAGES = 32


class Member:
    """Raw cosines differ widely between models, so each is measured against made-up strangers."""

    def __init__(self, model: StyleModel, samples: Sequence[str]) -> None:
        self._model = model
        passages = split_all(samples[-_MOST_PASSAGES:])[-_MOST_PASSAGES:]
        self._samples = [_encodable(passage.text) for passage in passages]

    def z_scores(
        self,
        passages: Sequence[str],
        changes: Sequence[Mapping[str, str]],
        checkpoint: Checkpoint = unwatched,
    ) -> list[float]:
        """Of `passages` together, once for each set of replacements among them.

        Strangers' texts have mean 0 and deviation 1.
        """
        model, passages = self._model, [passage for passage in passages if passage.strip()]
        profile = self._profile(len(passages), checkpoint)
        strangers = []
        for texts in table("strangers").values():
            strangers.append(
                model.pool(model.passages(texts[: len(passages)], checkpoint)) @ profile
            )
        base = model.passages([*map(_encodable, passages)], checkpoint)
        cosines = []
        for change in changes:
            vectors = base.copy()
            if rows := [row for row, passage in enumerate(passages) if passage in change]:
                vectors[rows] = model.passages(
                    [_encodable(change[passages[r]]) for r in rows], checkpoint
                )
            cosines.append(model.pool(vectors) @ profile)
        return list(
            ((np.array(cosines) - np.mean(strangers)) / max(np.std(strangers), 1e-6)).tolist()
        )

    def _profile(self, size: int, checkpoint: Checkpoint) -> Vectors:
        """Pooled in sets as large as the text, because LUAR's vector depends on their size."""
        vectors = self._model.passages(self._samples, checkpoint)
        sets = np.array_split(vectors, max(len(vectors) // size, 1))
        return np.asarray(np.mean([self._model.pool(part) for part in sets], axis=0))


def _encodable(text: str) -> str:
    return without_surrogates(text.strip())
