import json
from pathlib import Path

import pytest

from ownhand.revise.guard import Guard
from ownhand.revise.guard.account import unaccounted


@pytest.fixture(scope="module")
def guard(engine, parser):
    return Guard(parser, engine.models.entailment, is_exact=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "We bought the tools because they are cheap.",
            "Since they are cheap, we purchased the tools.",
        ),
        ("I can't leave the date out.", "I cannot omit the date."),
        ("honestly idk if ppl noticed", "I don't know whether people noticed."),
        ("Feels like a trick that he learned.", "It feels like a trick he learned."),
        ("It usually takes a lot of effort.", "It typically takes plenty of effort."),
        ("A big dog bit a big man.", "A big dog bit a large man."),
        ("Mistakes happened, so she decided to go.", "Errors occurred, so she decided to go."),
    ],
)
def test_exact_wordings_are_allowed(guard, old, new):
    assert guard.check([(old, new)]) == [None]


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        (
            "If you collect stamps, sell them.",
            "If you have stamps, sell them.",
            ["collect", "have"],
        ),
        ("It makes you want to buy it.", "It makes you buy it.", ["to", "want"]),
        ("It is a really tricky job.", "It is a rather tricky job.", ["rather", "really"]),
        ("I rang, and I wrote.", "I rang, and then I wrote.", ["then"]),
        ("She joined a union.", "She joined the union.", ["a", "the"]),
        ("The employer signed it.", "The employee signed it.", ["employee", "employer"]),
        ("It is a big risk.", "It is a bigger risk.", ["big", "bigger"]),
        ("We work around the fault.", "We work with the fault.", ["around", "with"]),
        ("Apply to their college.", "Apply to college.", ["their"]),
        ("I hear they asked to use it.", "I hear they asked me to use it.", ["me"]),
        ("If they do, leave.", "If they are, leave.", ["are", "do"]),
        ("Leave if it rains.", "Leave unless it rains.", ["if", "unless"]),
        ("But again they may win.", "But they may win again.", ["again"]),
        ("I sold one 🥲", "I sold one.", ["🥲"]),
        ("I spent my first year there.", "I first spent my year there.", ["first"]),
        ("It has no cast and no real set.", "It has no real cast and no set.", ["real"]),
        ("You left, thought you knew.", "You left, thinking you knew.", ["thinking", "thought"]),
        ("We have no forms to sign.", "We have no forms sign.", ["to"]),
        ("Sure it is as it is.", "It is sure as it is.", ["it"]),
        ("I gave up.", "Honestly, I gave up.", ["honestly"]),
        ("I am there.", "I'll be there.", ["am", "be", "will"]),
        ("We found the mistakes.", "We found the error.", ["error", "mistakes"]),
        ("She left, bought a van.", "She left, purchasing a van.", ["bought", "purchasing"]),
        ("We almost sold all of it.", "We sold nearly all of it.", ["almost", "nearly"]),
        ("I often say he is late.", "I say he is frequently late.", ["frequently", "often"]),
        ("A big dog bit a man.", "A dog bit a large man.", ["big", "large"]),
        ("It fails, as we have seen.", "It fails, since we have seen.", ["as", "since"]),
        ("That is a good start.", "That is a good beginning.", ["beginning", "start"]),
        ("Some days some nurses stay.", "Some days nurses stay.", ["some"]),
    ],
)
def test_a_word_with_no_exact_counterpart_is_found(guard, old, new, left):
    assert unaccounted(guard.read(old), guard.read(new)) == left
    assert guard.check([(old, new)])[0]


def test_it_refuses_all_that_the_guard_for_offers_must(guard):
    lines = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["verdict"] == "refuse"]
    found = guard.check([(case["original"], case["revised"]) for case in cases])
    assert [case["revised"] for case, why in zip(cases, found, strict=True) if not why] == []
