"""Opens the SQLCipher database, and creates it only where there is none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlcipher3 import dbapi2

from ownhand.errors import StoreError, StoreLockedError
from ownhand.store.keys import SALT_BYTES, Key, keyring_key, new_key, passphrase_key

FILE_NAME = "ownhand.db"
_WAIT_SECONDS = 30
_PAGE_BYTES = 4096


def open_database(folder: Path, passphrase: str | None) -> sa.Engine:
    path = folder / FILE_NAME
    with translated_errors(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with filelock.FileLock(folder / "ownhand.lock", timeout=_WAIT_SECONDS):
            key = _existing_key(path, passphrase) if path.exists() else _create(path, passphrase)
            engine = _engine(path, key)
            try:
                _migrate(engine)
            except BaseException:
                engine.dispose()
                raise
            return engine


@contextmanager
def translated_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout as error:
        raise StoreError("Another Ownhand is holding the store. Try again in a moment.") from error
    except OSError as error:
        raise StoreError(f"Cannot use the store {path}: {error.strerror or error}.") from error
    except (sa.exc.DBAPIError, dbapi2.Error) as error:
        reason = getattr(error, "orig", error)
        raise StoreError(f"Cannot use the store {path}: {reason}. Nothing was changed.") from error


def _create(path: Path, passphrase: str | None) -> Key:
    """Build it under another name, so that a crash leaves a whole store or none."""
    if path.with_name(f"{path.name}-wal").exists():
        raise StoreError(f"{path} is missing, but its journal is there. Put the file back.")
    key = new_key(passphrase)
    fresh = path.with_suffix(".new")
    for leftover in path.parent.glob(f"{fresh.name}*"):
        leftover.unlink()
    os.close(os.open(fresh, os.O_CREAT | os.O_EXCL, 0o600))
    engine = _engine(fresh, key)
    try:
        _migrate(engine)
    finally:
        engine.dispose()
    fresh.rename(path)
    return key


def _existing_key(path: Path, passphrase: str | None) -> Key:
    salt = _salt(path)
    if passphrase and _opens(path, key := passphrase_key(passphrase, salt)):
        return key
    try:
        key = keyring_key(salt)
    except StoreLockedError:
        if not passphrase:
            raise
        raise StoreLockedError(
            "That passphrase does not open the store. Nothing was changed."
        ) from None
    if not _opens(path, key):
        raise StoreLockedError(
            f"The key in the system keyring does not open {path}; one of the two is damaged. "
            "Nothing was changed."
        )
    return key


def _salt(path: Path) -> bytes:
    if path.stat().st_size < _PAGE_BYTES:
        raise StoreError(f"{path} is damaged. Restore it from a backup, or move it away.")
    with path.open("rb") as file:
        return file.read(SALT_BYTES)


def _opens(path: Path, key: Key) -> bool:
    # Read-only, or closing could fold a journal into a database that was never opened.
    connection = dbapi2.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
    try:
        _unlock(connection, key)
        connection.execute("PRAGMA schema_version")
    except dbapi2.DatabaseError as error:
        if "not a database" not in str(error):
            raise
        return False
    finally:
        connection.close()
    return True


def _unlock(connection: Any, key: Key) -> None:
    connection.execute(f'PRAGMA key = "{key.literal}"')
    connection.execute("PRAGMA cipher_log_level = NONE")
    connection.execute("PRAGMA cipher_compatibility = 4")


def _engine(path: Path, key: Key) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, module=dbapi2, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.isolation_level = None
        _unlock(connection, key)
        for pragma in (
            f"busy_timeout = {_WAIT_SECONDS * 1000}",
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
            "temp_store = MEMORY",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # A writer locks before it reads, or two of them would lose each other's updates.
        is_reading = connection.get_execution_options().get("reading")
        connection.exec_driver_sql("BEGIN" if is_reading else "BEGIN IMMEDIATE")

    return engine


def _migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "ownhand.store:migrations")
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with engine.begin() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current is not None and current not in known:
            raise StoreError("The store was written by a newer Ownhand. Please upgrade.")
        if current != known[0]:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
