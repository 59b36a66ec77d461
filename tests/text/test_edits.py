import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.text.edits import Edit, Span, apply_edits, compose

TEXTS = st.text("ab 😀", max_size=12)


def edit(start, end, replacement, reason="why"):
    return Edit(Span(start, end), replacement, "kind", reason)


@st.composite
def edits_of(draw, text):
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=8)))
    spans = sorted(set(zip(cuts[::2], cuts[1::2], strict=False)))
    return [edit(start, end, draw(st.text("XY", max_size=3))) for start, end in spans]


def test_edits_apply_against_the_original_in_any_order():
    assert apply_edits("one two", [edit(4, 7, "2"), edit(0, 3, "first")]) == "first 2"


@pytest.mark.parametrize("edits", [[edit(0, 3, ""), edit(2, 4, "")], [edit(5, 99, "")]])
def test_edits_that_overlap_or_overrun_are_refused(edits):
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("one two", edits)


@given(st.data(), TEXTS)
def test_composed_edits_give_the_text_of_both_rounds(data, text):
    first = data.draw(edits_of(text))
    middle = apply_edits(text, first)
    second = data.draw(edits_of(middle))
    assert apply_edits(text, compose(text, first, second)) == apply_edits(middle, second)


def test_edits_that_meet_become_one_with_both_reasons():
    composed = compose("i dont", [edit(2, 6, "don't", "A.")], [edit(2, 7, "do not", "B.")])
    assert composed == [edit(2, 6, "do not", "B. A.")]


def test_an_edit_that_is_taken_back_disappears():
    assert compose("a", [edit(0, 1, "b")], [edit(0, 1, "a")]) == []
