"""The whole guard, on each kind of change that a model can make."""

import pytest

from ownhand.revise.context import Contexts
from ownhand.revise.guard import Guard
from ownhand.revise.lattice import Option
from ownhand.revise.search import _entailed
from ownhand.revise.vetting import Vetting
from ownhand.text.edits import Edit, Span


@pytest.fixture
def vetting(engine, parser):
    return Vetting(Guard(), parser, engine.models)


@pytest.mark.parametrize(
    ("kind", "original", "revised"),
    [
        ("word", "I gave it to the nurse.", "I gave it to the doctor."),
        ("word", "I left the firm.", "I fled the firm."),
        ("word", "Please check the brakes.", "Please cheque the brakes."),
        ("word", "He signed it and went home.", "He signed it."),
        ("word", "The alarm rang.", "The alarm rang loudly."),
        ("word", "We took it to the bank.", "We took it from the bank."),
        ("tense", "They pay the staff weekly.", "They paid the staff weekly."),
        ("roles", "The manager blamed the driver.", "The driver blamed the manager."),
        ("negation", "I saw nothing.", "I saw anything."),
        ("connective", "We have waited since the vote.", "We have waited because the vote."),
        ("roles", "It sank because the hull broke.", "The hull broke because it sank."),
    ],
)
def test_refused(vetting, kind, original, revised):
    assert vetting.objection(original, revised) == kind


@pytest.mark.parametrize(
    ("original", "revised"),
    [
        ("The rule is unfair.", "The rule is unjust."),
        ("I could not convince her.", "I couldn't persuade her."),
        ("We didn't hear anything.", "We heard nothing."),
        ("We stay in if it snows.", "If it snows, we stay in."),
        ("idc what ppl say", "I don't care what people say."),
        ("The neighbours apologised.", "The neighbors apologized."),
        ("We walk because it is cheap.", "We walk since it is cheap."),
    ],
)
def test_allowed(vetting, original, revised):
    assert vetting.objection(original, revised) is None


def test_entailment_takes_back_only_the_swap_that_fails(vetting):
    text = "The big gate was open all night."

    def swap(old, new):
        span = Span(text.index(old), text.index(old) + len(old))
        return Option(0, span.start, "", (old,), new, (Edit(span, new, "", ""),))

    good, bad = swap("big", "large"), swap("open", "locked")
    assert _entailed(vetting, [Contexts(text)], [bad, good]) == [good]
