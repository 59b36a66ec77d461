"""The files in `formats/` are never rewritten: every later version must open them whole."""

import datetime
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from ownhand import posting
from ownhand.errors import ExportLockedError, InputError
from ownhand.library import Library
from ownhand.privacy.post import dumps, loads
from ownhand.store.exports import read_export, write_export
from ownhand.store.records import Draft, NewSample, Profile
from ownhand.store.store import Store
from ownhand.text.draft_files import Origin

FORMATS = Path(__file__).parent / "formats"
RECOVERY_KEY = "KXIX7W2-42LJQNG-4TWSK76-YZRWEDG-5Q4DWFA-IN42F7Z-JPZGSXT-MYJGOLB"
SAMPLES = [
    NewSample("first  sample 😀", "one.txt", datetime.date(2021, 3, 4)),
    NewSample("Second\n\nsample.", "pasted", None, is_excluded=True),
]


def stored(store):
    return [(s.text, s.source, s.date, s.is_excluded) for s in store.samples("Zoë")]


def opened(home, number, passphrase):
    home.mkdir()
    for file in FORMATS.glob(f"{number}.*"):
        shutil.copy(file, home / f"ownhand{file.suffix}")
    return closing(Store(home, passphrase))


def test_a_store_of_format_1_opens_whole(home):
    with opened(home, 1, "format one") as old:
        assert old.profiles() == [Profile("Zoë", 2), Profile("empty", 0)]
        assert stored(old) == [(sample.text, sample.source, None, False) for sample in SAMPLES]


@pytest.mark.parametrize("passphrase", ["format two", "a later passphrase", RECOVERY_KEY])
def test_a_store_of_format_2_opens_whole(home, passphrase):
    with opened(home, 2, passphrase) as old:
        assert stored(old) == SAMPLES
        assert old.drafts.latest() == Draft("d", "Now.", Origin(Path("notes.md"), b"x"), True)
        assert [version.text for version in old.drafts.versions("d")] == ["Before."]
        assert old.preferences.get("list", profile="Zoë") == ["a", 1]


def test_the_first_profile_of_an_old_store_is_the_writers_own(home):
    with opened(home, 2, "format two"), closing(Library("format two")) as library:
        assert posting.own_profiles(library) == ["Zoë"]


def test_a_review_of_format_1_opens_whole():
    post, decisions = loads((FORMATS / "review-1.json").read_text(encoding="utf-8"))
    result = post.result(decisions)
    assert result.text == (FORMATS / "review-1.txt").read_text(encoding="utf-8")
    kept = (finding for finding in result.exposed if finding.key in decisions.details)
    assert [finding.span.of(post.original) for finding in kept] == ["Amharic"]
    assert len({finding.kind for finding in post.findings}) == 19
    assert (len(decisions.details), len(decisions.wordings), len(decisions.typed)) == (6, 2, 3)
    assert loads(dumps(post, decisions)) == (post, decisions)


@pytest.mark.parametrize(("name", "passphrase"), [("plain", None), ("sealed", "export one")])
def test_an_export_of_format_1_opens_whole(name, passphrase):
    assert read_export(FORMATS / f"export-1-{name}.ownhand", passphrase) == ("Zoë", SAMPLES)


@pytest.mark.parametrize("passphrase", [None, "sesame"])
def test_an_export_comes_back(home, tmp_path, passphrase):
    with opened(home, 2, "format two") as store:
        write_export(tmp_path / "out", "Zoë", store.samples("Zoë"), passphrase)
    assert read_export(tmp_path / "out", passphrase) == ("Zoë", SAMPLES)
    assert (b"first  sample" in (tmp_path / "out").read_bytes()) == (passphrase is None)


@pytest.mark.parametrize(
    ("name", "damage", "error", "cause"),
    [
        ("sealed", lambda data: data[:-1], ExportLockedError, "damaged"),
        ("plain", lambda data: data[:-9], InputError, "cut short"),
        ("plain", lambda data: data.replace(b'"format": 1', b'"format": 2'), InputError, "newer"),
        ("plain", lambda data: data[1:], InputError, "not an exported"),
    ],
)
def test_a_bad_export_is_refused(tmp_path, name, damage, error, cause):
    (tmp_path / "bad").write_bytes(damage((FORMATS / f"export-1-{name}.ownhand").read_bytes()))
    with pytest.raises(error, match=cause):
        read_export(tmp_path / "bad", "export one")
