import pytest

from ownhand.text.protected import protected_regions


def regions(text, locked=()):
    return [span.of(text) for span in protected_regions(text, locked)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("run `i dont` now", "`i dont`"),
        ("a\n```py\nx = 1\n\ny = 2\n```\nb", "```py\nx = 1\n\ny = 2\n```"),
        ("a\n```\nnever closed", "```\nnever closed"),
        ("a\n\n    indented code", "    indented code"),
        ("see https://example.org/a?b=c.", "https://example.org/a?b=c"),
        ("see [it's here](page.html) now", "[it's here](page.html)"),
        ("write to a.b@example.org now", "a.b@example.org"),
        ("ask @some_one or not", "@some_one"),
        ('he wrote "don\'t tell" on it', "don't tell"),
        ("he wrote “don’t tell” on it", "don’t tell"),
        ("he wrote ‘don’t tell’ on it", "don’t tell"),
        ('he wrote "never closed\n\nnext', "never closed"),
        ("> quoted line\n\nmine", "> quoted line"),
        ("| a | b |\n\ntext", "| a | b |"),
        ("family 👨‍👩‍👧 photo", "👨‍👩‍👧"),
    ],
)
def test_protected(text, expected):
    assert regions(text) == [expected]


@pytest.mark.parametrize("text", ["it's the dogs' bowl, isn't it", 'a 5" nail', "this and/or that"])
def test_ordinary_prose_is_free(text):
    assert regions(text) == []


def test_locked_words_match_whole_words_in_any_case_and_are_not_patterns():
    text = "Don’t say tho or those, nor c++ or cc"
    assert regions(text, ["don't", "THO", "c++", " "]) == ["Don’t", "tho", "c++"]
