"""Rewrite's single changes, with the adapters that ship."""

import pytest
from stubs import answering

from ownhand.revise.branching import Branching
from ownhand.revise.changes import only_change
from ownhand.revise.guard.changes import ChangeGuard
from ownhand.revise.guard.judgement import CHANGE_APPLIED, SURE, Judgement
from ownhand.revise.guard.judging import Guard
from ownhand.revise.proposers.retouching import DRAWS
from ownhand.revise.rewriter import Request, Rewriter
from ownhand.revise.steering import Steering
from ownhand.style.patterns import PatternRates

pytestmark = pytest.mark.usefixtures("rewriter")
SHOP = "We maybe need a ladder because the shelf is very high."
PERHAPS, SINCE = SHOP.replace("maybe", "perhaps"), SHOP.replace("because", "since")
WRITER = [
    f"Perhaps the {thing} is very old, since the {other} is very new. It is perhaps a pity."
    for thing in ("van", "gate", "roof", "clock", "stove")
    for other in ("shed", "path", "fence", "lamp")
]


def branches(engine, *sources, samples=()):
    writer, steering = engine.models.writer, Steering(PatternRates(samples), 1)
    requests = [Request(source, DRAWS, steering, 0) for source in sources]
    return dict(Branching(writer, writer.adapter("rewriter")).write(requests))


@pytest.fixture
def retouched(engine, monkeypatch):
    """The models' answers are replaced. Each guard doubts what holds a word that it is given."""

    def run(*found, alone="?", together="?"):
        def judge(_, source, changes, checkpoint):
            doubtful = Judgement(0, CHANGE_APPLIED * 2.1, 0)
            return {own: doubtful if alone in own.replacement else SURE for own in changes}

        def classify(_, pairs):
            return [Judgement(0, 0, 0.2) if together in new else SURE for _, new in pairs]

        monkeypatch.setattr(Rewriter, "write", answering([]))
        monkeypatch.setattr(Branching, "write", answering(found))
        monkeypatch.setattr(ChangeGuard, "judge", judge)
        monkeypatch.setattr(Guard, "classify", classify)
        return engine.rewrite(SHOP, engine.style(WRITER), seed=0, strength=1).text

    return run


def test_branches_change_one_place_each_all_along_the_sentence(engine):
    other = "Nobody has come to mend the old boiler, and it is getting cold."
    found = branches(engine, other, SHOP)
    changes = [only_change(SHOP, own) for own in found[1]]
    assert {SINCE, SHOP.replace("very", "really")} <= set(found[1]) and SHOP not in found[1]
    assert len({own.span.start for own in changes}) >= 6
    assert sum(len(own.span.of(SHOP).split()) <= 3 for own in changes) > 0.7 * len(changes)
    assert other.replace("mend", "fix") in found[0]


def test_steering_finds_the_writers_words_further_down_and_spares_those_that_they_avoid(engine):
    def words(sample):
        found = branches(engine, SHOP, samples=[sample] * 200)[0]
        return {only_change(SHOP, own).replacement.strip() for own in found}

    pretty, very = words("The van is pretty old."), words("The van is so old, so very old.")
    assert {"pretty", "really"} <= pretty - very


@pytest.mark.parametrize(
    ("source", "old", "sound", "unsound"),
    [
        (SHOP, "because", "since", "although"),
        ("We left at six because of the storm.", "because of", "due to", "despite"),
        ("My brother talked to the landlord about the leak.", "talked to", "spoke to", "talked"),
        ("She finished the report on the train.", "finished", "completed", "started"),
        ("The shop usually closes at noon.", "usually", "normally", "always"),
    ],
)
def test_the_guard_of_changes_tells_a_sound_one_from_its_rival(engine, source, old, sound, unsound):
    encoder = engine.models.encoder
    good, bad = (only_change(source, source.replace(old, new)) for new in (sound, unsound))
    judged = ChangeGuard(encoder, encoder.adapter("change-guard")).judge(source, [good, bad])
    assert judged[good].doubt < judged[bad].doubt > CHANGE_APPLIED


def test_only_the_changes_that_lead_to_the_writer_are_made(retouched):
    away = SHOP.replace("very", "really")
    assert retouched(PERHAPS, away, SINCE) == PERHAPS.replace("because", "since")


@pytest.mark.parametrize("guard", ["alone", "together"])
def test_a_change_that_either_guard_doubts_is_left_out_and_the_rest_are_made(retouched, guard):
    assert retouched(PERHAPS, SINCE, **{guard: "since"}) == PERHAPS


def test_a_change_that_alters_a_fact_is_left_out(retouched):
    assert retouched(SHOP.replace("maybe", "perhaps do not"), SINCE) == SINCE


def test_dots_and_spellings_that_are_turned_off_come_by_no_change(engine, chatty, monkeypatch):
    text = "We went to the lake, it was a hot day."
    found = [text.replace(", ", "..."), text.replace("was", "wuz")]
    monkeypatch.setattr(Rewriter, "write", answering([]))
    monkeypatch.setattr(Branching, "write", answering(found))
    monkeypatch.setattr(ChangeGuard, "judge", lambda _, s, changes, c: dict.fromkeys(changes, SURE))
    monkeypatch.setattr(Guard, "classify", lambda _, pairs: [SURE] * len(pairs))
    plain = chatty.without(entry.key for entry in engine.table(chatty))
    result = engine.rewrite(text, plain, seed=0).text
    assert "..." not in result and "wuz" not in result
