from writers import CASUAL, FORMAL

from benchmarks.window.actions import play


def test_random_actions_lose_no_text_and_raise_nothing(stored, no_models, qapp):
    outcome = play([*CASUAL, *FORMAL], 160, seed=1)
    assert (outcome.faults, outcome.lost) == ([], []) and outcome.drafts > 1
