"""The meaning guard on labelled pairs: a file of cases, or DEMETR in the folder of corpora."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from scipy.stats import binomtest

from benchmarks.rows import read_rows
from ownhand.engine import Engine
from ownhand.revise.guard import Guard


def report(data: Path, rows: int | None = None, *, is_exact: bool = False) -> None:
    """`rows` is the size of a seeded sample of DEMETR."""
    models = Engine().models
    guard = Guard(models.required_parser, models.entailment, is_exact=is_exact)
    if data.is_dir():
        _report_demetr(guard, data, rows)
    else:
        _report_cases(guard, data)


def _report_cases(guard: Guard, file: Path) -> None:
    """`file` is JSON Lines of verdict ("allow" or "refuse"), kind, original and revised."""
    cases = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    objections = guard.check([(case["original"], case["revised"]) for case in cases])
    right: dict[str, list[bool]] = {"allow": [], "refuse": []}
    for case, objection in zip(cases, objections, strict=True):
        is_right = (objection is None) == (case["verdict"] == "allow")
        right[case["verdict"]].append(is_right)
        if not is_right:
            print(f"should {case['verdict']}: {case['kind']}")
    for verdict, outcomes in right.items():
        print(f"{verdict}: {_share(outcomes)}")


def _report_demetr(guard: Guard, corpora: Path, most: int | None) -> None:
    """A bad translation counts only where the good one is allowed, or refusing all would win."""
    rows = read_rows(corpora, "demetr", ("kind", "original", "good", "bad"))
    rows = Random(0).sample(rows, min(most or len(rows), len(rows)))
    good = guard.check([(row["original"], row["good"]) for row in rows])
    print(f"good allowed: {_share([objection is None for objection in good])}")
    for objection, count in Counter(filter(None, good)).most_common():
        print(f"  {objection}: {count}")
    allowed = [row for row, objection in zip(rows, good, strict=True) if objection is None]
    bad = guard.check([(row["original"], row["bad"]) for row in allowed])
    print(f"bad refused: {_share([objection is not None for objection in bad])}")
    for kind in sorted({row["kind"] for row in allowed}):
        own = [bool(found) for row, found in zip(allowed, bad, strict=True) if row["kind"] == kind]
        print(f"  {kind}: {sum(own)} of {len(own)}")


def _share(outcomes: Sequence[bool]) -> str:
    """With Wilson's 95% interval."""
    if not outcomes:
        return "no rows"
    count, total = sum(outcomes), len(outcomes)
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count} of {total}, {count / total:.1%} ({low:.1%}-{high:.1%})"
