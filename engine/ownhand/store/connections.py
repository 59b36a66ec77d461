"""Connections to a SQLCipher file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlcipher3 import dbapi2

from ownhand.errors import StoreError
from ownhand.store.keys import Key

WAIT_SECONDS = 60
_PAGE_BYTES = 4096


def engine_for(path: Path, key: Key) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, module=dbapi2, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.isolation_level = None
        unlock(connection, key)
        for pragma in (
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


def unlock(connection: Any, key: Key) -> None:
    connection.execute(f'PRAGMA key = "{key.literal}"')
    connection.execute("PRAGMA cipher_log_level = NONE")
    connection.execute("PRAGMA cipher_compatibility = 4")
    connection.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")


def fold_journal(path: Path, key: Key) -> None:
    """Makes the file whole by itself. That fails while any other connection is open."""
    with closing(dbapi2.connect(path, isolation_level=None)) as connection:
        unlock(connection, key)
        connection.execute("PRAGMA busy_timeout = 0")
        if connection.execute("PRAGMA journal_mode = DELETE").fetchone() != ("delete",):
            raise dbapi2.OperationalError("database is locked")


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


@contextmanager
def read_only(path: Path) -> Iterator[Any]:
    """Leaves the file and its journal as they are, where closing would fold one into the other."""
    # After a crash the file may be whole only together with its journal.
    mode = "mode=ro" if journal_of(path).exists() else "immutable=1"
    with closing(dbapi2.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as connection:
        yield connection


def salt_of(path: Path) -> bytes:
    if path.stat().st_size < _PAGE_BYTES:
        raise StoreError(f"{path} is damaged. Restore it from a backup, or move it away.")
    # Through SQLite: closing a descriptor of our own would drop this process's locks on the file.
    with read_only(path) as connection:
        connection.execute("PRAGMA key = 'unused'")
        return bytes.fromhex(connection.execute("PRAGMA cipher_salt").fetchone()[0])


def format_of(path: Path, key: Key) -> str | None:
    """None if the key does not open the file."""
    with read_only(path) as connection:
        unlock(connection, key)
        try:
            return str(connection.execute("SELECT version_num FROM alembic_version").fetchone()[0])
        except dbapi2.DatabaseError as error:
            if "not a database" not in str(error):
                raise
            return None
