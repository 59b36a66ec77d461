import pytest
from writers import CASUAL_POST

from ownhand.progress import each, stage_of, stages


def test_stages_share_the_bar_by_weight_and_the_innermost_title_is_told():
    told = []
    outer = stages(lambda done: told.append((done, stage_of(done))), learning=1, rewording=3)
    outer["learning"](0.5)
    for _, share in each("ab", outer["rewording"], [2, 1]):
        stages(share, untitled=1)["untitled"](0.5)
    stages(outer["rewording"], other=1, finishing=0)["finishing"](0.5)
    assert [title for _, title in told] == [
        "Learning the style",
        "Rewording",
        "Rewording",
        "Finishing the wording",
    ]
    assert [done for done, _ in told] == pytest.approx([0.125, 0.5, 0.875, 1])


def test_a_post_goes_through_its_stages_in_order(engine, casual):
    told = []
    engine.anonymize_post(f"{CASUAL_POST} Ask Sandra.", casual, "quick", progress=told.append)
    titles = [*dict.fromkeys(filter(None, map(stage_of, told)))]
    assert titles == ["Finding details", "Finishing the wording", "Judging the result"]
    assert told == sorted(told) and told[-1] == 1
