"""The whole guard on labelled pairs of sentences."""

import json
from collections import Counter
from pathlib import Path

from ownhand.revise.vetting import Vetting

from ownhand.engine import Engine
from ownhand.revise.guard import Guard


def report(cases: Path) -> None:
    """`cases` is JSON Lines of verdict ("allow" or "refuse"), kind, original and revised."""
    engine = Engine()
    vetting = Vetting(Guard(), engine.models.required_parser, engine.models)
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for case in map(json.loads, cases.read_text(encoding="utf-8").splitlines()):
        verdict = "refuse" if vetting.objection(case["original"], case["revised"]) else "allow"
        total[case["verdict"]] += 1
        right[verdict] += verdict == case["verdict"]
        if verdict != case["verdict"]:
            print(f"should {case['verdict']}: {case['kind']}")
    for verdict, count in total.items():
        print(f"{verdict}: {right[verdict]} of {count}")
