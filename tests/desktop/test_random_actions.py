from writers import CASUAL, FORMAL

from benchmarks.window.actions import play


def test_random_actions_lose_no_text_copy_nothing_hidden_and_raise_nothing(
    stored, only_the_tagger, loaded_once, qapp
):
    outcome = play([*CASUAL, *FORMAL], 200, seed=1, effort="quick")
    assert (outcome.faults, outcome.lost, outcome.leaked) == ([], [], [])
    assert outcome.drafts > 1 and outcome.decisions and outcome.copies
