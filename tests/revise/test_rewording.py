"""The models' part of a revision, with the adapters that ship."""

import re
import threading

import pytest

import ownhand
from ownhand.revise.guard.judgement import APPLIED, OFFERED, SURE, Judgement
from ownhand.revise.guard.judging import Guard
from ownhand.revise.rewriter import Rewriter
from ownhand.revise.steering import Draw, Steering
from ownhand.style.patterns import PatternRates
from ownhand.text.edits import Span, apply_edits

POST = (
    "# The flat\r\n\r\n"
    "- We bought 3 heaters because the flat is really cold.\r\n"
    "- Dana has started to look for a different place.\r\n\r\n"
    "If the rent goes up, i think we will have to tell a neighbour.\r\n"
)
COLD = "We bought 3 heaters because the flat is cold."
SOUND = [
    "Since the flat is cold, we purchased 3 heaters.",
    "We purchased 3 heaters, as the flat is cold.",
]
pytestmark = pytest.mark.usefixtures("rewriter")


@pytest.fixture
def saying(monkeypatch):
    """The rewriter's answers are replaced, and only the exact checks refuse any of them."""
    monkeypatch.setattr(Guard, "classify", lambda _, pairs: [SURE] * len(pairs))

    def say(*answers):
        asked = []

        def write(rewriter, requests, checkpoint):
            for number, request in enumerate(requests):
                checkpoint(number / len(requests))
                asked.append(request)
                yield number, list(answers)

        monkeypatch.setattr(Rewriter, "write", write)
        return asked

    return say


def rewordings(revision):
    return [edit for edit in revision.edits if edit.kind == "rewording"]


def words(text):
    return tuple(re.findall(r"\w+", text.lower()))


def test_the_sound_changes_of_a_refused_wording_are_applied(engine, saying):
    saying("We purchased 3 heaters since this place is 2 degrees.")
    (edit,) = rewordings(engine.anonymize(COLD, details=False, seed=1))
    assert words(edit.replacement) == words(COLD.replace("bought", "purchased"))


def test_anonymize_rewords_sentences_as_they_come_and_keeps_facts_and_layout(engine, casual):
    seen, shares = [], []
    revision = engine.anonymize(
        POST,
        casual,
        seed=0,
        locked=["a neighbour"],
        on_piece=seen.append,
        progress=shares.append,
        details=False,
    )
    assert len(rewordings(revision)) >= 2 and all(edit.reason for edit in revision.edits)
    assert re.fullmatch(r"# The flat\r\n\r\n(- .+\r\n){2}\r\n.+\r\n", revision.text)
    assert re.search(r"(?s)\b(3|three) heaters.*Dana.*a neighbour", revision.text)
    assert len(seen) >= 3 and len(seen[0].edits) <= 1 < len(seen[-1].edits)
    assert all(partial.seconds_left >= 0 for partial in seen) and shares == sorted(shares)


def test_with_no_profile_a_messy_sentence_loses_its_marks(engine):
    text = "the strap is PROPER frayed and ppl will get hurt cos of it"
    result = engine.anonymize(text, seed=0, details=False).text
    assert "frayed" in result and not re.search(r"PROPER|\b(ppl|cos)\b", result)


def test_rephrase_gives_three_wordings_that_differ_in_their_words(engine, casual):
    text = "If the rent goes up, we will probably have to look for a different place."
    found = [revision.text for revision in engine.rephrase(text, casual, seed=0, locked=["rent"])]
    assert len({*map(words, (text, *found))}) == 4
    assert all(own.islower() and "rent" in own for own in found)


def test_a_vetoed_wording_gives_way_to_a_runner_up(engine, formal, saying):
    saying("Since the flat is cold, we purchased 4 heaters.", "You bought 3 heaters.", *SOUND)
    revision = engine.anonymize(COLD, formal, seed=0, details=False)
    (edit,) = revision.edits
    assert edit.span == Span(0, len(COLD)) and len(edit.alternatives) == 1 and not revision.offers
    assert all(
        "purchased" in own and "4" not in own for own in (edit.replacement, *edit.alternatives)
    )
    (more,) = engine.more_wordings(COLD, edit.span, formal, known=SOUND[:1])
    assert more.startswith("We purchased")


@pytest.mark.parametrize("job", ["anonymize", "rewrite"])
def test_a_doubtful_wording_is_offered_and_never_applied(engine, formal, saying, monkeypatch, job):
    hopeless = "We were given 3 heaters because the flat is cold."
    doubts = {SOUND[0]: OFFERED, SOUND[1]: APPLIED + 0.01, hopeless: OFFERED + 0.01}
    monkeypatch.setattr(
        Guard, "classify", lambda _, pairs: [Judgement(0, 0, doubts.get(w, 1)) for _, w in pairs]
    )
    saying(*doubts)
    revision = getattr(engine, job)(COLD, formal, seed=0, strength=1)
    (offer,) = revision.offers
    assert not rewordings(revision) and offer.span == Span(0, len(COLD))
    (other,) = offer.alternatives
    assert offer.replacement.startswith("We ") and "given" not in offer.replacement + other
    assert any("1 of 1 passages" in note for note in revision.notes) == (job == "anonymize")


def test_an_offer_brings_back_no_mark_that_the_rules_removed(engine, saying, monkeypatch):
    saying("The strap is PROPER frayed and ppl are aware.")
    monkeypatch.setattr(Guard, "classify", lambda _, pairs: [Judgement(0, 0, OFFERED)] * len(pairs))
    (offer,) = engine.anonymize("the strap is PROPER frayed and ppl know", details=False).offers
    assert "proper frayed" in offer.replacement and "people are aware" in offer.replacement


def test_rephrase_gives_a_doubtful_wording_only_after_the_sure_ones(engine, saying, monkeypatch):
    close, bold = COLD.replace("bought", "got"), "The cold in the flat made us purchase 3 heaters."
    saying(bold, close)
    doubts = {close: SURE, bold: Judgement(0, 0, APPLIED + 0.01)}
    monkeypatch.setattr(Guard, "classify", lambda _, pairs: [doubts[new] for _, new in pairs])
    first, second, *_ = engine.rephrase(COLD, seed=0)
    assert "got" in first.text and "made us" in second.text


def test_only_a_piece_with_no_sure_wording_is_tried_again(engine, formal, saying):
    other, asked = "Nobody has come to mend the old boiler.", saying(*SOUND)
    engine.anonymize(f"{COLD}\n\n{other}", formal, seed=0, details=False)
    sources = [request.source for request in asked]
    assert sources.count(COLD) == 1 < sources.count(other)


def test_runners_up_keep_the_conventions_of_the_result(engine, casual, saying):
    saying("I got heaters because the flat is really cold.", "I got heaters as it is so cold.")
    text = "Because the flat is very chilly, I purchased heaters."
    (edit,) = rewordings(engine.rewrite(text, casual, seed=0))
    assert edit.alternatives
    assert all(own.islower() for own in (edit.replacement, *edit.alternatives))


def test_a_wording_that_moves_what_is_protected_is_taken(engine, formal, saying):
    link = "https://example.org/shop/heaters?size=2"
    text = f"We bought *new* heaters from {link} because the flat is cold."
    saying("Since the flat is cold, we purchased Z1 heaters from Z2.")
    result = engine.anonymize(text, formal, seed=0, locked=["flat"], details=False).text
    assert result.endswith(f"*new* heaters from {link}.")


def test_hurrying_keeps_the_pieces_that_are_done(engine, formal, saying):
    hurry, text = threading.Event(), f"{COLD}\n\n" * 3
    saying(SOUND[0])
    revision = engine.anonymize(
        text, formal, seed=0, hurry=hurry, on_piece=lambda _: hurry.set(), details=False
    )
    assert len(rewordings(revision)) == 1 and any("stopped early" in n for n in revision.notes)
    assert apply_edits(text, revision.edits).count("\n\n") == 3


def test_after_a_change_only_the_changed_sentence_is_reworded_again(engine, formal, casual, saying):
    def is_asked_again(first, style=formal, **options):
        asked = saying(SOUND[0])
        revision = engine.anonymize(f"{first}\n\n{COLD}", style, **options, details=False)
        (edit,) = [*rewordings(revision), *revision.offers]
        assert edit.span.of(revision.original) == COLD and asked[0].source == first
        return any(request.source == COLD for request in asked)

    assert is_asked_again("The rent went up in May.", locked=["rent"])
    assert not is_asked_again("The rent went up again in June.", locked=["rent"])
    assert not is_asked_again("The rent went up in August.", locked=["went up"])
    # The same text, a word locked in the sentence itself, another profile, and a seed.
    assert is_asked_again("The rent went up in August.", locked=["went up"])
    assert is_asked_again("The rent went up in July.", locked=["heaters"])
    assert is_asked_again("The rent went up in March.", casual)
    assert is_asked_again("The rent went up in April.", casual, seed=0)


def test_a_span_outside_the_text_is_refused(engine):
    with pytest.raises(ownhand.InputError, match="outside"):
        engine.more_wordings("Short.", Span(2, 40))


def test_with_no_profile_anonymize_steers_against_the_draft(engine, saying):
    asked = saying()
    engine.anonymize("It is really cold here. They really should mend it.", seed=0, details=False)
    draw = Draw("plain", style=1)
    habit, other = asked[0].steering.pushes(draw, "It is so cold.", " It is", [" really", " very"])
    assert habit < other


@pytest.mark.parametrize("pull", [-1, 1])
def test_steering_follows_its_pull_and_keeps_to_the_subject(pull):
    steering = Steering(PatternRates(["It was really odd, really."] * 9), pull)
    source, options = "We saw that Okafor was late.", [" really", " quite", " that", " Oka", " Ok"]
    habit, other, *_ = steering.pushes(Draw("plain", style=1), source, " It was", options)
    assert pull * (habit - other) > 1
    draw = Draw("plain", fidelity=1, novelty=2)
    assert steering.pushes(draw, source, " We saw", options) == [0, 0, -2, 1, 0]
