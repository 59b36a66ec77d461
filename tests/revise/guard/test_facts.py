"""The exact checks of a wording."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.revise.guard.facts import objection

REFUSED = {
    "number": [
        ("It rose by 2.5% in a week.", "It rose by 25% in a week."),
        ("It was -4 outside.", "It was 4 outside."),
        ("Two vans came.", "Three vans came."),
        ("Vans came.", "Two vans came."),
        ("2/3 of them left.", "One third of them left."),
        ("It costs $40.", "It costs 40."),
        ("We had 20+ calls.", "We had 20 calls."),
        ("It took 3 years or so.", "It took 3 years."),
        ("Bring at least 5 copies.", "Bring up to 5 copies."),
        ("We open at 9 am.", "We open at 9 pm."),
        ("It was my second visit.", "It was my third visit."),
    ],
    "name": [
        ("We wrote to the NHS.", "We wrote to the nhs."),
        ("We wrote to the bank.", "We wrote to the Lloyds bank."),
        ("Priya signed it.", "Someone signed it."),
        ("me and priya signed it", "I signed it."),
        ("I went with Eilidh.", "I went with Eildh."),
        ("I moved to Leeds.", "I moved to York."),
        ("It closes in May.", "It closes soon."),
        ("I got a B in it.", "I got an A in it."),
        ("I got a C- in it.", "I got a C in it."),
        ("I work in IT.", "I work in it."),
        ("We checked the schedule.", "We checked the shedule."),
    ],
    "negation": [
        ("It isnt locked.", "It is locked."),
        ("It is not only my fault.", "It is only my fault."),
        ("I saw nothing.", "I saw something."),
        ("They left without paying.", "They left after paying."),
    ],
    "person": [
        ("Yes acc to their website.", "Yes, I agree with their website."),
        ("They told me.", "They told us."),
        ("He took the keys.", "She took the keys."),
        ("The plan is risky.", "Your plan is risky."),
        ("might get a D", "You might get a D."),
        ("Total liar, and lazy too.", "I'm a total liar, and lazy too."),
        ("Might try the other door.", "I might try the other door."),
    ],
    "protected text": [('It says "can\'t stop".', 'It says "cannot stop".')],
    "question": [("You signed it?", "You signed it."), ("You signed it.", "You signed it?")],
    "tone": [("Great plan /s", "Great plan."), ("i quit, jk", "I quit."), ("He left.", "He left!")],
    "particle": [("We ran over the list.", "We ran the list over.")],
    "grammar": [
        ("We met the team.", "We met the team team."),
        ("Someone else is going to fall.", "Someone else's going to fall."),
        ("The ratio here is low.", "The ratio here's low."),
        ("Me and a colleague left.", "I and a colleague left."),
        ("It needs a written essay.", "It needs an written essay."),
        ("It needs a long essay.", "It needs a extended essay."),
    ],
}


@pytest.mark.parametrize(
    ("kind", "source", "wording"), [(k, *pair) for k, pairs in REFUSED.items() for pair in pairs]
)
def test_refused(kind, source, wording):
    assert objection(source, wording) == kind


@pytest.mark.parametrize(
    ("source", "wording"),
    [
        ("We took around 20 calls.", "We took roughly twenty calls."),
        ("That one leaks.", "That leaks."),
        ("me and priya saw it", "Priya and I saw it."),
        ("It is PROPER frayed, and SO old.", "It is proper frayed, and very old."),
        ("idk why u didnt come", "I do not know why you did not come."),
        ("I didn't see anyone.", "I saw nobody."),
        ("Not only was it cheap, but it was quick.", "It was cheap, and quick too."),
        ("did it come", "Did it come?"),
        ("went to the shop", "I went to the shop."),
    ],
)
def test_allowed(source, wording):
    assert objection(source, wording) is None


SCRAPS = ["not", "I", "3", "over", "lol", "'", "n't", "?", "\n", " ", "Leeds", "A+", "\ud83d"]


@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=4), max_size=8).map(" ".join))
def test_any_text_agrees_with_itself(text):
    assert objection(text, text) is None
