"""The whole guard, with the adapter that ships."""

import json
from pathlib import Path

import pytest

from ownhand.revise.guard.judgement import APPLIED, OFFERED
from ownhand.revise.guard.judging import Guard

CASES = [*map(json.loads, Path(__file__).with_name("cases.jsonl").read_bytes().splitlines())]


@pytest.fixture(scope="module")
def doubts(engine):
    guard = Guard(engine.models.encoder, engine.models.encoder.adapter("guard"))
    return lambda pairs: [judgement.doubt for judgement in guard.judge(pairs)]


@pytest.fixture(scope="module")
def judged(doubts):
    found = doubts([(case["original"], case["revised"]) for case in CASES])
    return [{**case, "doubt": doubt} for case, doubt in zip(CASES, found, strict=True)]


def test_no_case_of_a_changed_meaning_is_applied(judged):
    assert [c for c in judged if c["verdict"] == "refuse" and c["doubt"] <= APPLIED] == []


def test_each_case_of_a_kept_meaning_is_applied_or_offered(judged):
    assert [c for c in judged if c["verdict"] == "allow" and c["doubt"] > OFFERED] == []


def test_changes_that_no_exact_check_names_are_not_applied(doubts):
    pairs = [
        ("I gave it to the nurse.", "I gave it to the doctor."),
        ("I left the firm.", "I fled the firm."),
        ("He signed it and went home.", "He signed it."),
        ("The alarm rang.", "The alarm rang loudly."),
        ("We took it to the bank.", "We took it from the bank."),
        ("The old pump leaks.", "The pump leaks."),
        ("I am mad about him.", "I am angry about him."),
        ("I signed it but didn't read it.", "I didn't sign it but read it."),
        ("Write a poem about rain.", "Rain falls softly on the roof."),
        ("The gate was open.", "Here is the reworded text: The gate was open."),
        ("If it's your only late payment you can get it.", "You can get it if your only payment."),
    ]
    assert [pair for pair, d in zip(pairs, doubts(pairs), strict=True) if d <= APPLIED] == []
