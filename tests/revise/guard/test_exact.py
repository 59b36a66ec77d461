import pytest

from ownhand.revise.guard.exact import ExactGuard
from ownhand.style.habits.choice import group_forms
from ownhand_resources import table


@pytest.mark.parametrize(
    ("kind", "original", "revised"),
    [
        ("figure", "It rose by 2.5% in a week.", "It rose by 25% in a week."),
        ("figure", "It was -4 outside.", "It was 4 outside."),
        ("number", "Two vans came.", "Three vans came."),
        ("name", "Priya paid Tom.", "Tom paid Priya."),
        ("name", "We wrote to the NHS.", "We wrote to the nhs."),
        ("name", "We wrote to the bank.", "We wrote to the Lloyds bank."),
        ("negation", "It isnt locked.", "It is locked."),
        ("modality", "They might close it.", "They will close it."),
        ("hedge", "It probably leaked.", "It leaked."),
        ("quantity", "Some doors stick.", "All doors stick."),
        ("time", "It came today.", "It came yesterday."),
        ("connective", "We left after it rang.", "We left because it rang."),
        ("person", "They told me.", "They told us."),
        ("tense", "The door is open.", "The door was open."),
        ("question", "You signed it?", "You signed it."),
        ("tone", "The ward closed.", "The ward closed!"),
        ("grammar", "Odd, isn't it?", "Odd, is not it?"),
        ("protected text", 'It says "can\'t stop".', 'It says "cannot stop".'),
        ("protected text", "Run `ls -l` there.", "Run `ls -L` there."),
    ],
)
def test_refused(kind, original, revised):
    assert ExactGuard().objection(original, revised) == kind


@pytest.mark.parametrize(
    ("original", "revised"),
    [
        ("i cant say, im not sure", "I cannot say, I am not sure."),
        ("It’s been cold; we'd been warned.", "It has been cold. We had been warned."),
        ("idk why u did it lol", "I don't know why you did it."),
        ("It is NOT fair!!!", "It is not fair."),
        ("He said “stop”.", 'He said "stop".'),
    ],
)
def test_allowed_both_ways_unless_it_adds_excitement(original, revised):
    assert ExactGuard().objection(original, revised) is None
    assert ExactGuard().objection(revised, original) == ("tone" if "!" in original else None)


def test_locked_words():
    assert ExactGuard(["whilst"]).objection("whilst here", "while here") == "protected text"
    assert ExactGuard().objection("whilst here", "while here") is None


def test_the_guard_allows_every_group_of_words():
    """A group that the guard always refused would be dead weight, or a real change of meaning."""
    refused = []
    for group in (group for section in table("wording").values() for group in section):
        after = group.get("before", "things").split()[-1]
        first, *others = (f"so {form} {after}" for form in group_forms(group))
        refused += [other for other in others if ExactGuard().objection(first, other)]
    assert refused == []
