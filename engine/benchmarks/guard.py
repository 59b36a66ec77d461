"""The guard on labelled pairs: a file of cases, or the wordings that its training held out."""

import json
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.metrics import share_with_interval
from ownhand.engine import Engine
from ownhand.revise.guard.facts import objection
from ownhand.revise.guard.judgement import APPLIED, LABELS, OFFERED
from ownhand.revise.guard.judging import Guard
from research.guard import read_judged


def report(cases: Path) -> None:
    """`cases` is JSON Lines of verdict ("allow" or "refuse"), kind, original and revised."""
    encoder = Engine().models.encoder
    guard = Guard(encoder, encoder.adapter("guard"))
    rows = [*map(json.loads, cases.read_bytes().splitlines())]
    judged = guard.judge([(row["original"], row["revised"]) for row in rows])
    for verdict in ("allow", "refuse"):
        doubts = [j.doubt for row, j in zip(rows, judged, strict=True) if row["verdict"] == verdict]
        for use, most in (("applied", APPLIED), ("shown", OFFERED)):
            print(f"to {verdict}, {use}: {share_with_interval([d <= most for d in doubts])}")
    _report_held_out(guard)


def _report_held_out(guard: Guard) -> None:
    """Of the rewriter's own wordings, those that pass the exact checks."""
    held = (one for one in read_judged() if one.is_held_out and one.round)
    kept = [one for one in held if not objection(one.source, one.wording)]
    doubts = [own.doubt for own in guard.judge([(one.source, one.wording) for one in kept])]
    area = roc_auc_score([one.label == "changed" for one in kept], doubts)
    print(f"{len(kept)} held out; changed against the rest: AUC {area:.2f}")
    for band, low, high in (
        ("all", -1, 1),
        ("applied", -1, APPLIED),
        ("offered", APPLIED, OFFERED),
    ):
        labels = [one.label for one, doubt in zip(kept, doubts, strict=True) if low < doubt <= high]
        for label in LABELS:
            print(f"  {band}, {label}: {share_with_interval([own == label for own in labels])}")
