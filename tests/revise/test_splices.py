from hypothesis import given
from hypothesis import strategies as st

from ownhand.revise.energy import freshness
from ownhand.revise.proposers.splices import changes, splice
from ownhand.text.edits import apply_edits

SOURCE = "We bought heaters because the flat is very cold at night."
sentences = st.lists(st.sampled_from(["we", "a", "flat", "it's", "3/4", ",", "…"]), max_size=9)


def spliced(*wordings, banned):
    return splice(
        SOURCE, wordings, lambda text: freshness(SOURCE, text), lambda _, new: banned not in new
    )


def test_changes_from_several_wordings_are_joined_without_the_unsound_one():
    first = "We purchased heaters because the flat is very cold at noon."
    second = "We bought heaters since the flat is very chilly at night."
    found = spliced(first, second, banned="noon")
    assert found == "We purchased heaters since the flat is very chilly at night."


def test_words_that_move_go_and_come_in_one_step():
    moved = "At night we bought heaters because the flat is very cold."
    whole = splice(
        SOURCE,
        [moved],
        lambda text: 9 * text.startswith("At"),
        lambda _, new: new.count("night") == 1,
    )
    assert whole == moved


def test_nothing_sound_leaves_the_start():
    assert (
        spliced("We sold heaters because the flat is very cold at night.", banned="sold") == SOURCE
    )


@given(sentences, sentences)
def test_all_the_changes_together_give_the_wording(old, new):
    text, wording = " ".join(old), " ".join(new)
    assert apply_edits(text, changes(text, wording)) == wording
