import pytest

from ownhand.revise.guard.exact import ExactGuard


@pytest.mark.parametrize(
    ("kind", "original", "revised"),
    [
        ("figure", "It rose by 2.5% in a week.", "It rose by 25% in a week."),
        ("figure", "It was -4 outside.", "It was 4 outside."),
        ("negation", "It isnt locked.", "It is locked."),
        ("grammar", "It's kinda of what I meant.", "It's kind of of what I meant."),
        ("question", "You signed it?", "You signed it."),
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
def test_allowed_both_ways(original, revised):
    assert ExactGuard().objection(original, revised) is None
    assert ExactGuard().objection(revised, original) is None


def test_locked_words():
    assert ExactGuard(["whilst"]).objection("whilst here", "while here") == "protected text"
    assert ExactGuard().objection("whilst here", "while here") is None
