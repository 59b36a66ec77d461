from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.errors import InputError
from ownhand.store.drafts import MOST_VERSIONS
from ownhand.store.records import Draft
from ownhand.store.store import Store
from ownhand.text.draft_files import NarrowEncodingError, open_text, save_text

MANNERS = [
    (b"", "utf-8"),
    (b"\xef\xbb\xbf", "utf-8"),
    (b"\xff\xfe", "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
    (b"", "cp1252"),
]
LINES = st.lists(
    st.tuples(st.sampled_from(["", "one", "two  "]), st.sampled_from(["\n", "\r\n", "\r"]))
)


@pytest.fixture
def drafts(home):
    with closing(Store(home, "right")) as store:
        yield store.drafts


def test_typing_makes_few_versions_and_a_loss_makes_one(drafts):
    text = "a sentence that is typed one letter at a time, until it is long"
    for end in range(1, len(text) + 1):
        drafts.save(Draft("d", text[:end]))
    drafts.save(Draft("d", "a"))
    assert [version.text for version in drafts.versions("d")] == [text, "a"]


def test_versions_are_thinned_but_keep_the_first_and_the_latest(drafts):
    texts = [f"{number} " * 40 for number in range(MOST_VERSIONS + 10)]
    for text in texts:
        drafts.save(Draft("d", text))
    kept = [version.text for version in drafts.versions("d")][::-1]
    assert len(kept) == MOST_VERSIONS and kept[0] == texts[0] and kept[-40:] == texts[-41:-1]


@given(st.sampled_from(MANNERS), LINES)
def test_a_file_that_is_opened_and_saved_keeps_every_byte(tmp_path_factory, manner, lines):
    path = tmp_path_factory.getbasetemp() / "kept.txt"
    data = manner[0] + "".join(["café – ", *map("".join, lines)]).encode(manner[1])
    path.write_bytes(data)
    text, origin = open_text(path)
    assert "\r" not in text and text.startswith("café – ")
    save_text(text, path, origin)
    assert path.read_bytes() == data


def test_an_encoding_that_is_too_narrow_is_reported_and_the_file_stays(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"caf\xe9")
    _, origin = open_text(path)
    with pytest.raises(NarrowEncodingError):
        save_text("café 😀", path, origin)
    assert path.read_bytes() == b"caf\xe9"
    save_text("café 😀", path, origin, as_utf8=True)
    assert path.read_bytes() == "café 😀".encode()


def test_saving_follows_a_link_keeps_the_mode_and_respects_read_only(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    save_text("new", link, open_text(link)[1])
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o640
    real.chmod(0o440)
    with pytest.raises(InputError, match="read-only"):
        save_text("newer", real, None)


def test_an_opening_shows_that_the_draft_goes_on(drafts):
    drafts.save(Draft("long", "word " * 100))
    drafts.save(Draft("short", "word"))
    assert {d.key: d.text[-2:] for d in drafts.openings()} == {"long": " …", "short": "rd"}
