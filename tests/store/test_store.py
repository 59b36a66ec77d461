import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from ownhand.errors import InputError, PassphraseNeededError, StoreError, StoreLockedError
from ownhand.store.records import Profile
from ownhand.store.schema import Base
from ownhand.store.store import Store

ODD_TEXTS = ["two  spaces\u00a0and 👩🏽‍💻\ttab", "'); DROP TABLE samples; --", "<b>a\x00b</b>"]


@pytest.fixture
def store(home):
    with closing(Store(home, "right")) as opened:
        opened.add_samples("me", [(text, "a.txt") for text in ODD_TEXTS])
        yield opened


def texts(store, profile="me"):
    return [sample.text for sample in store.samples(profile)]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".lock"}


def test_samples_come_back_exactly_after_reopening(store, home):
    store.close()
    with closing(Store(home, "right")) as again:
        assert texts(again) == ODD_TEXTS
        assert again.profiles() == [Profile("me", 3)]


def test_no_file_shows_a_sample_or_a_name(store, home):
    store.add_samples("whistleblower", [("unmistakable marker", "secret-notes.txt")])
    everything = b"".join(contents(home).values())
    assert len(everything) > 20_000
    for clear in (b"unmistakable", b"whistleblower", b"secret-notes", b"SQLite format"):
        assert clear not in everything


@pytest.mark.parametrize(("passphrase", "cause"), [("wrong", "does not open"), (None, "keyring")])
def test_a_wrong_or_missing_key_changes_nothing(store, home, passphrase, cause, capfd):
    store.close()
    before = contents(home)
    with pytest.raises(StoreLockedError, match=cause):
        Store(home, passphrase)
    assert contents(home) == before
    assert capfd.readouterr().err == ""


def test_a_wrong_key_leaves_the_journal_of_a_crash(store, home, tmp_path):
    crashed = shutil.copytree(home, tmp_path / "crashed")
    assert (crashed / "ownhand.db-wal").stat().st_size
    with pytest.raises(StoreLockedError):
        Store(crashed, "wrong")
    with closing(Store(crashed, "right")) as recovered:
        assert texts(recovered) == ODD_TEXTS


def test_no_store_is_made_without_a_place_for_its_key(home):
    with pytest.raises(PassphraseNeededError):
        Store(home)
    assert contents(home) == {}


@pytest.mark.parametrize("name", ["ownhand.db", "ownhand.db-wal"])
def test_what_is_left_of_a_store_is_not_overwritten(home, name):
    home.mkdir()
    (home / name).write_bytes(b"")
    with pytest.raises(StoreError, match=r"damaged|missing"):
        Store(home, "right")
    assert contents(home) == {name: b""}


def test_a_newer_store_is_refused_untouched(store, home):
    with store._database.engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '999'"))
    store.close()
    before = contents(home)
    with pytest.raises(StoreError, match="newer"):
        Store(home, "right")
    assert contents(home) == before


def test_the_migrations_build_the_schema_of_the_models(store):
    with store._database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_duplicates_are_skipped_within_a_profile(store):
    assert store.add_samples("me", [(ODD_TEXTS[0], "b"), ("new", "c"), ("new", "d")]) == 1
    assert store.add_samples("other", [(ODD_TEXTS[0], "b")]) == 1


def test_an_addition_that_fails_half_way_adds_nothing(store):
    def failing():
        yield "fine", "a"
        raise OSError(28, "No space left on device")

    with pytest.raises(StoreError, match="No space"):
        store.add_samples("new", failing())
    assert store.profiles() == [Profile("me", 3)]


def test_removing(store):
    store.add_samples("other", [("theirs", "b")])
    first, foreign = store.samples("me")[0].id, store.samples("other")[0].id
    with pytest.raises(InputError, match="no sample"):
        store.remove_samples("me", [first, foreign])
    store.remove_samples("me", [first])
    assert texts(store) == ODD_TEXTS[1:]
    store.remove_profile("me")
    with store._database.engine.connect() as connection:
        assert connection.scalars(sa.text("SELECT text FROM samples")).all() == ["theirs"]


@pytest.mark.parametrize("name", ["", "  ", "two\nlines", "x" * 101, " me "])
def test_bad_or_taken_names_are_refused(store, name):
    with pytest.raises(InputError, match="profile"):
        store.create_profile(name)


def test_writers_that_start_at_once_lose_nothing(home):
    def write(writer):
        with closing(Store(home, "right")) as own:
            for number in range(20):
                own.add_samples("me", [(f"{writer} {number}", "")])

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, range(3)))
    with closing(Store(home, "right")) as store:
        assert store.profiles() == [Profile("me", 60)]
