import pytest

from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.marks import Unmarked
from ownhand.privacy.post import Post


@pytest.mark.parametrize(
    "marked",
    [
        "a pl\u200bain\u200c\u200d word",
        "a \u202eplain\u202c word\u200e",
        "a plain\U000e0041\U000e0042 word",
        "a\u00a0plain\u2009word",
        "a pl\u0430in w\u03bfrd",
        "\u0430 \uff50lain word",
        "\ufeffa pla\u00adin word\ufe0f",
    ],
)
def test_hidden_marks_are_stripped(marked):
    assert Unmarked(marked).text == "a plain word"


@pytest.mark.parametrize(
    "text",
    [
        "a family 👨\u200d👩\u200d👧, a heart ❤\ufe0f",
        "a key 1\ufe0f\u20e3, a medic 👩🏽\u200d⚕\ufe0f",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "Persian: می\u200cخواهم کتاب\u200cها",
        "Hindi: क्\u200dष and Malayalam: അവന്\u200d",
        "Russian: это сор, а не оса",
        "a naïve café, 5 μm, angle α",
    ],
)
def test_what_a_script_needs_stays(text):
    assert Unmarked(text).findings == []


def test_a_message_hidden_behind_an_emoji_goes():
    assert Unmarked("ok 😀\ufe0f\ufe01\U000e0101 🏴\U000e0068\U000e0069\U000e007f").text == (
        "ok 😀\ufe0f 🏴"
    )


def test_marks_do_not_hide_an_identifier():
    text = "Write\u200b to jo@ex\u200b\u0430mple.com now"
    assert Post(text, tuple(find_leaks(text))).text == "Write to [removed] now"
