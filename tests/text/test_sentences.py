import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.text.sentences import count_words, passages, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained.", "we stayed in!", "Did you?"],
        ["Dr. Lee met J. Smith in the U.S. last year.", "It went well."],
        ["It is our nr. 1. aim.", "We came in at number 2.", "It rained."],
        ["We waited... nobody came."],
        ["It cost 3.50, e.g. for tea."],
        ['"Why?" she asked.', "He left."],
        ["This line was\nwrapped by hand."],
    ],
)
def test_sentences(expected):
    text = " ".join(expected)
    assert [span.of(text) for span in sentences(text)] == expected


def test_paragraphs_and_list_items_end_sentences():
    text = "A title\r\n\r\n- one\n- two\n1. three"
    assert [span.of(text) for span in sentences(text)] == ["A title", "- one", "- two", "1. three"]


@given(st.lists(st.sampled_from(["word ", "End. ", "\n\n", "😀", "... ", "a b c d e " * 9])))
def test_passages_tile_the_text(parts):
    text = "".join(parts)
    assert "".join(span.of(text) for span in passages(text)) == text


def test_unpunctuated_text_is_still_cut_into_passages():
    text = "word " * 1000
    assert max(count_words(span.of(text)) for span in passages(text)) == 100
