import json
from contextlib import closing

import pytest
from writers import CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.library import Library


@pytest.fixture(autouse=True)
def loaded(parser, monkeypatch):
    """Each command would load the same parser again."""
    monkeypatch.setattr("ownhand.models.cache.Parser", lambda folder: parser)


def test_the_result_goes_to_the_output_and_the_warning_beside_it(ownhand):
    result = ownhand("analyze", CASUAL_POST)
    assert result.code == 0 and "informational to involved" in result.out
    assert "rough guide" in result.err and "rough guide" not in result.out


def test_json_has_every_feature_and_its_places(ownhand):
    found = json.loads(ownhand("analyze --json", "😀 I told you so.").out)
    assert (len(found["features"]), len(found["dimensions"])) == (67, 6)
    assert found["spans"]["second_person_pronouns"] == [[9, 12]]


def test_the_drift_from_an_original(ownhand, tmp_path):
    (tmp_path / "first.txt").write_text(CASUAL_POST)
    found = json.loads(ownhand("analyze --json --original first.txt", FORMAL_POST).out)
    assert found["drift"]["lost"]["contractions"][1] == 0
    assert "less use of contractions" in ownhand("analyze --original first.txt", FORMAL_POST).out


def test_a_profile_shows_its_habits_and_a_better_fit(ownhand, me):
    with closing(Library()) as library:
        library.store.add_samples("work", [(sample, "test") for sample in FORMAL])
    out = ownhand("analyze --profile me", FORMAL_POST).out
    assert "Habits of “me”" in out and "more like “work” than “me”" in out
    assert "You write “bc” for “because” 100% of the time." in out
    assert "more like" not in ownhand("analyze --profile me", CASUAL_POST).out


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("analyze", "", "empty"),
        ("analyze missing.txt", "", "missing.txt"),
        ("analyze --original missing.txt", FORMAL_POST, "missing.txt"),
        ("analyze --profile nobody", FORMAL_POST, "no profile"),
    ],
)
def test_bad_input_names_its_cause(ownhand, command, text, cause):
    result = ownhand(command, text)
    assert (result.code, result.out) == (1, "") and cause in result.err
