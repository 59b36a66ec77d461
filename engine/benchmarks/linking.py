"""How well the panel links authors, 8 posts against 8."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.attackers import normalized
from benchmarks.metrics import Scores, equal_error_rate, rate_with_interval
from benchmarks.protocol import Study, across_topics, load_study
from ownhand.engine import Engine
from ownhand.style.learning import lineup_for
from ownhand.style.views import split_all


def report(corpora: Path, names: Sequence[str]) -> None:
    engine = Engine()
    for name in names:
        corpus, _, across = name.partition(":")
        study = across_topics(corpora, corpus) if across else load_study(corpora, corpus)
        scored = len(study.scored)
        scores = panel_scores(engine, study)
        print(f"{name}: {scored} authors")
        whole = scores.pop("panel")
        print(f"  the panel                  {rate_with_interval(whole[:scored, :scored])}")
        if len(whole) > scored:
            adjusted = normalized(whole[:scored], whole[scored:], scored)
            print(f"  normalized in the corpus   {rate_with_interval(adjusted)}")
        for scorer, alone in scores.items():
            print(f"  {scorer:26} {equal_error_rate(alone[:scored, :scored]):.3f}", flush=True)


def panel_scores(engine: Engine, study: Study) -> dict[str, Scores]:
    """Each scorer's scores, and the whole panel's log odds, for all pairs at once."""
    subjects = [*study.scored, *(() if study.background is study.scored else study.background)]
    panel, parser = engine.panel, engine.models.parser
    lineup = lineup_for(parser)

    counted = [panel.read(split_all(subject.targets, parser), lineup) for subject in subjects]
    counts = {
        name: sparse.vstack([c.counts[name] for c in counted], "csr")
        for name in panel.lineups[lineup]
    }
    columns, odds = [], []
    for subject in subjects:
        embedding = engine.style(subject.known).embeddings["whole"]
        columns.append(panel.scores(counts, embedding))
        scales = [panel.scale(lineup, reading.words, embedding) for reading in counted]
        pairs = zip(scales, columns[-1], strict=True)
        odds.append([scale.log_odds(float(scale.z_score(row))) for scale, row in pairs])
    each = np.stack(columns, axis=1).astype(np.float64)
    return {"panel": np.array(odds).T, **{n: each[..., i] for i, n in enumerate(counts)}}
