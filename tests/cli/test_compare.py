import json
from contextlib import closing

import pytest
from mixtures import in_pairs
from writers import CASUAL, CASUAL_POST, FORMAL

from ownhand.library import Library


@pytest.fixture
def letters(tmp_path):
    (tmp_path / "letters").mkdir()
    for number, sample in enumerate(FORMAL[:10]):
        (tmp_path / "letters" / f"{number:02}.txt").write_text(sample)


def test_a_profile_against_a_folder(ownhand, me, letters):
    result = ownhand("compare me letters")
    assert result.code == 0 and "50% by chance" in result.out
    assert "“me”: 12 passages" in result.out and "per 100 words" in result.out
    found = json.loads(ownhand("compare --profile me letters --json").out)
    assert found["is_distinct"] and found["second"]["passages"] == 10


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("compare", "two sides"),
        ("compare a b c", "two sides"),
        ("compare letters nothing", "no file, folder or profile “nothing”"),
        ("compare letters", "standard input is too short"),
    ],
)
def test_bad_input_names_its_cause(ownhand, letters, command, cause):
    result = ownhand(command, CASUAL_POST)
    assert (result.code, result.out) == (1, "") and cause in result.err


def add(samples):
    with closing(Library()) as library:
        library.store.add_samples("me", [(sample, "test") for sample in in_pairs(samples)])


def test_split_moves_nothing_until_it_is_told_where(ownhand):
    add(CASUAL)
    assert ownhand("split me --into work").code == 1
    add(FORMAL[:10])
    assert "10 samples like these" in ownhand("split me").out
    assert ownhand("profile list").out == "me\t22\n"
    assert ownhand("split me --into work").code == 0
    moved = json.loads(ownhand("profile samples work --json").out)
    assert [sample["text"] for sample in moved] == in_pairs(FORMAL[:10])
    assert ownhand("profile list").out == "me\t12\nwork\t10\n"
