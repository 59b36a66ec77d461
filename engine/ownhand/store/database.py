"""Opens the SQLCipher database, creates it only where there is none, and runs transactions."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Condition

import filelock
import sqlalchemy as sa
from sqlalchemy.orm import Session
from sqlcipher3 import dbapi2

from ownhand.errors import StoreError, StoreLockedError
from ownhand.files import create_private, sync_folder
from ownhand.store import keys, upgrading
from ownhand.store.connections import (
    WAIT_SECONDS,
    engine_for,
    fold_journal,
    format_of,
    journal_of,
    salt_of,
)
from ownhand.store.keys import Key

FILE_NAME = "ownhand.db"
_NEARLY_FULL_BYTES = 100_000


class Database:
    """Any thread may use it. `passphrase` may also be the recovery key."""

    def __init__(self, folder: Path, passphrase: str | None) -> None:
        self.path = path = folder / FILE_NAME
        self._idle, self._connections = Condition(), 0
        with _translated_errors(path):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = filelock.FileLock(folder / "ownhand.lock", timeout=WAIT_SECONDS)
            with self._lock:
                self.key = _find_key(path, passphrase) if path.exists() else _new(path, passphrase)
                found = format_of(path, self.key)
                upgrading.require_known(found)
                # Copies are made under this lock, so an unfinished one is left from a crash.
                with suppress(OSError):
                    upgrading.remove_backups(path, "partial")
                self.engine = engine_for(path, self.key)
                try:
                    if found != upgrading.FORMATS[-1]:
                        upgrading.back_up(path, self.key, str(found))
                        upgrading.migrate(self.engine)
                    # A deletion that was cut short. Failing again must not lock the user out.
                    with suppress(dbapi2.Error):
                        self._wipe()
                except BaseException:
                    self.engine.dispose()
                    raise

    def close(self) -> None:
        # A connection that is in use would stay open, and the key could not be changed.
        with self._idle:
            self._idle.wait_for(lambda: not self._connections, WAIT_SECONDS)
        # Not while another process is deciding, by the journal, how to read the file.
        with suppress(OSError), self._lock:
            self.engine.dispose()
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with _translated_errors(self.path), self._in_use() as engine:
            engine = engine.execution_options(reading=True)
            with Session(engine) as session, session.begin():
                yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with (
            _translated_errors(self.path),
            self._in_use() as engine,
            Session(engine) as session,
            session.begin(),
        ):
            # A newer Ownhand may have migrated the store since it was opened here.
            upgrading.require_known(session.scalar(sa.text("SELECT * FROM alembic_version")))
            yield session

    @contextmanager
    def erasing(self) -> Iterator[Session]:
        """A transaction after which no file holds what it deleted, even for one who has the key."""
        with self.writing() as session:
            yield session
            session.flush()
            owed = session.scalar(sa.text("PRAGMA user_version"))
            session.execute(sa.text(f"PRAGMA user_version = {owed + 1}"))
            upgrading.remove_backups(self.path)
        try:
            self._wipe()
        except dbapi2.Error as error:
            raise StoreError(
                f"That is done, but its encrypted traces could not be wiped: "
                f"{_cause(self.path, error)}. Ownhand will try again when it next starts."
            ) from error

    def keep_key(self, passphrase: str | None) -> None:
        """Open by this passphrase alone from now on; or with None, by the system keyring too.

        Whoever knew the old passphrase could derive the old key, so a new one takes a new key.
        """
        if not passphrase:
            keys.keep_in_keyring(self.key)
            return
        key = keys.new_key(passphrase)
        # The file lock keeps other programs from opening the store meanwhile.
        with _translated_errors(self.path), self._lock, self._idle:
            if not self._idle.wait_for(lambda: not self._connections, WAIT_SECONDS):
                raise dbapi2.OperationalError("database is locked")
            self.engine.dispose()
            try:
                # A program that kept the old file open would write where nobody reads.
                fold_journal(self.path, self.key)
                upgrading.remove_backups(self.path)
                upgrading.copy_store(self.path, self.key, self.path, key)
                self.key, self.engine = key, engine_for(self.path, key)
                self.path.with_name(upgrading.WRAPPED_KEY).unlink(missing_ok=True)
            finally:
                # An open connection is what shows this program to the others.
                self.engine.connect().close()

    def upgrade_key(self, passphrase: str) -> bool:
        """Retires the key file of version 0.1, if that is how `passphrase` opens the store.

        True means a new recovery key, so call it only while the user is there to take that.
        """
        if not self.path.with_name(upgrading.WRAPPED_KEY).exists():
            return False
        derived = keys.passphrase_key(passphrase, self.key.salt)
        if upgrading.wrapped_key(self.path, derived) != self.key:
            return False
        # A full disk, or another Ownhand, only puts the step off.
        with suppress(StoreError):
            self.keep_key(passphrase)
        return self.key.salt != derived.salt

    @contextmanager
    def _in_use(self) -> Iterator[sa.Engine]:
        """The key does not change while any thread is in here."""
        with self._idle:
            self._connections += 1
        try:
            yield self.engine
        finally:
            with self._idle:
                self._connections -= 1
                self._idle.notify_all()

    def _wipe(self) -> None:
        """`user_version` counts the deletions that are still owed a wipe."""
        with self._in_use() as engine, closing(engine.raw_connection()) as pooled:
            run = pooled.execute
            (owed,) = run("PRAGMA user_version").fetchone()
            if not owed:
                return
            # secure_delete alone misses the copies of a row that were left when pages were split.
            run("VACUUM")
            if run("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise dbapi2.OperationalError("database is locked")
            run("BEGIN IMMEDIATE")
            if run("PRAGMA user_version").fetchone() == (owed,):
                run("PRAGMA user_version = 0")
            run("COMMIT")


@contextmanager
def _translated_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout as error:
        raise StoreError("Another Ownhand is holding the store. Try again in a moment.") from error
    except OSError as error:
        raise StoreError(f"Cannot use the store {path}: {error.strerror or error}.") from error
    except (sa.exc.DBAPIError, dbapi2.Error) as error:
        cause = _cause(path, getattr(error, "orig", error))
        raise StoreError(f"Cannot use the store {path}: {cause}. Nothing was changed.") from error


def _cause(path: Path, error: object) -> str:
    cause = str(error)
    if "locked" in cause:
        return "another Ownhand is holding it"
    with suppress(OSError):
        # SQLite reports some failures to grow a file as plain errors of the disk.
        if "is full" in cause or shutil.disk_usage(path.parent).free < _NEARLY_FULL_BYTES:
            return "the disk is full"
    return cause


def _new(path: Path, passphrase: str | None) -> Key:
    """Build it under another name, so that a crash leaves a whole store or none."""
    if journal_of(path).exists():
        raise StoreError(f"{path} is missing, but its journal is there. Put the file back.")
    key = keys.new_key(passphrase)
    fresh = path.with_suffix(".new")
    create_private(fresh)
    engine = engine_for(fresh, key)
    try:
        upgrading.migrate(engine)
        # Closing would do this too, but would keep quiet if the disk were full.
        with closing(engine.raw_connection()) as pooled:
            pooled.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        engine.dispose()
    fresh.rename(path)
    sync_folder(path.parent)
    return key


def _find_key(path: Path, passphrase: str | None) -> Key:
    salt = salt_of(path)
    for key in _keys_from(passphrase, salt, path) if passphrase else ():
        if format_of(path, key):
            return key
    try:
        key = keys.keyring_key(salt)
    except StoreLockedError:
        if not passphrase:
            raise
        raise StoreLockedError(f"{_refusal(passphrase)} Nothing was changed.") from None
    if not format_of(path, key):
        raise StoreLockedError(
            f"The key in the system keyring does not open {path}; one of the two is damaged. "
            "Try the recovery key. Nothing was changed."
        )
    return key


def _keys_from(typed: str, salt: bytes, path: Path) -> Iterator[Key]:
    if secret := keys.recovered_secret(typed):
        yield Key(secret, salt)
    yield (derived := keys.passphrase_key(typed, salt))
    if key := upgrading.wrapped_key(path, derived):
        yield key


def _refusal(typed: str) -> str:
    if keys.recovered_secret(typed):
        return "That recovery key belongs to another store."
    slip = " If it is the recovery key, a letter is wrong or missing."
    return f"That passphrase does not open the store.{slip * keys.looks_like_recovery_key(typed)}"
