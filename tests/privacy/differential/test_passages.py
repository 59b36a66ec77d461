from math import ceil

import regex
from hypothesis import given
from hypothesis import strategies as st

from ownhand.privacy.differential.passages import cut, single_line
from ownhand.text.edits import Span


def tokens_of(text):
    return [Span(*match.span()) for match in regex.finditer(r"\w+|[^\w\s]", text)]


@given(st.lists(st.sampled_from([" word", " End", ".", ",", "-x"]), min_size=1, max_size=300))
def test_passages_cover_the_text_and_their_number_tells_only_its_length(parts):
    text = single_line("".join(parts))
    tokens = tokens_of(text)
    passages = [tokens[passage] for passage in cut(text, tokens)]
    assert [token for passage in passages for token in passage] == tokens
    assert len(passages) == ceil(len(tokens) / 32)
    assert all(0 < len(passage) <= 64 for passage in passages)


def test_a_passage_ends_with_a_sentence_if_it_can():
    text = "We " + "ran " * 14 + "home. Then " + "slept, " * 15 + "well."
    tokens = tokens_of(text)
    assert tokens[cut(text, tokens)[1].start].of(text) == "Then"


def test_invisible_marks_and_layout_never_reach_the_model():
    assert (
        single_line(" I\u200b don’t\r\n\r\n\u202eknow\u00a0 \ud83d“ﬁne”\n")
        == 'I don\'t know "fine"'
    )
