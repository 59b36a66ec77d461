"""A new passphrase shuts out the old one, and a failure of the keyring gets a plain message."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import keyring
import pytest

from ownhand.errors import PassphraseNeededError, StoreError, StoreLockedError
from ownhand.store import keys
from ownhand.store.records import Draft
from ownhand.store.store import Store

FORMATS = Path(__file__).parent / "formats"
# Each child dies at one more line of the store's code than the one before.
KILLED_AT_EACH_LINE = """
import hashlib, itertools, os, shutil, signal, sys
from contextlib import closing
from pathlib import Path
from ownhand.errors import StoreLockedError
from ownhand.store import keys
from ownhand.store.store import Store

keys._SCRYPT["n"] = 2
with closing(Store(Path("first"), "old")) as store:
    store.create_profile("me", [("Stored before.", "a")])
for last in itertools.count():
    folder = shutil.copytree("first", f"copy {last}")
    if not (child := os.fork()):
        store, lines = Store(Path(folder), "old"), itertools.count()
        store.add_samples("me", [("Still in the journal.", "b")])

        def trace(frame, event, _):
            if event == "line" and next(lines) == last:
                os.kill(os.getpid(), signal.SIGKILL)
            return trace if "ownhand" in frame.f_globals["__name__"] else None

        sys.settrace(trace)
        store.keep_key("new")
        os._exit(0)
    was_killed, opening = os.waitpid(child, 0)[1], []
    for passphrase in ("old", "new"):
        try:
            with closing(Store(Path(folder), passphrase)) as store:
                assert store.texts("me") == {"Stored before.", "Still in the journal."}
                opening.append(passphrase)
        except StoreLockedError:
            pass
    assert not list(Path(folder).glob("*partial*"))
    print(*opening, sep="+")
    if not was_killed:
        break
"""


@pytest.mark.parametrize(("number", "old"), [(1, "format one"), (2, "a later passphrase")])
def test_nothing_that_opened_a_released_store_opens_it_afterwards(home, number, old):
    home.mkdir()
    for file in FORMATS.glob(f"{number}.*"):
        shutil.copy(file, home / f"ownhand{file.suffix}")
    with closing(Store(home, old)) as store:
        samples, old_key = store.samples("Zoë"), store.recovery_key()
        store.keep_key("new")
        store.drafts.save(Draft("later", "Written afterwards."))
        new_key = store.recovery_key()
    assert {file.name for file in home.iterdir()} <= {"ownhand.db", "ownhand.lock"}
    assert (home / "ownhand.db").stat().st_mode & 0o077 == 0 or sys.platform == "win32"
    for refused in (old, "format two", old_key):
        with pytest.raises(StoreLockedError):
            Store(home, refused)
    for accepted in ("new", new_key):
        with closing(Store(home, accepted)) as store:
            assert store.samples("Zoë") == samples
            assert store.drafts.load("later").text == "Written afterwards."


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.slow
def test_after_a_kill_at_any_line_exactly_one_passphrase_opens_it_whole(python):
    opening = python(KILLED_AT_EACH_LINE).split("\n")
    assert set(opening) == {"old", "new"} and opening == sorted(opening, reverse=True)


def test_it_is_refused_while_another_program_has_the_store(home):
    with closing(Store(home, "old")) as store, closing(Store(home, "old")) as other:
        with pytest.raises(StoreError, match="another Ownhand"):
            store.keep_key("new")
        other.create_profile("me", [("Not lost.", "a")])
        assert store.texts("me") == {"Not lost."}


def test_a_store_that_was_closed_during_a_save_does_not_hold_the_file(home):
    first = Store(home, "old")
    with ThreadPoolExecutor(1) as pool, first._database.writing():
        # The pool is kept, as a collector that does not run would keep it.
        connections = first._database.engine.pool
        wait([pool.submit(first.close)], timeout=0.2)
    assert not connections.checkedin()
    with closing(Store(home, "old")) as store:
        store.keep_key("new")


def test_other_threads_lose_nothing_meanwhile(home):
    with closing(Store(home, "old")) as store, ThreadPoolExecutor(1) as pool:
        saves = [pool.submit(store.drafts.save, Draft(str(n), "A draft.")) for n in range(100)]
        store.keep_key("new")
        assert not any(save.exception() for save in saves)
        assert len(store.drafts.openings()) == 100


@pytest.mark.parametrize("error", [OSError(5), RuntimeError(), ValueError(), Exception()])
def test_any_failure_of_the_keyring_gets_a_plain_message(monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(keyring, "get_keyring", fail)
    with pytest.raises(StoreError, match="could not be set up"):
        keys.keyring_name()
    monkeypatch.setattr(keys, "keyring_name", lambda: "Windows")
    for call in ("get_password", "set_password"):
        monkeypatch.setattr(keyring, call, fail)
    with pytest.raises(PassphraseNeededError):
        keys.new_key(None)
    with pytest.raises(StoreLockedError, match="did not answer"):
        keys.keyring_key(bytes(16))
