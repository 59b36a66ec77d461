"""Brings an older store to today's format, after making a backup of it."""

from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa
from cryptography.hazmat.primitives import keywrap
from sqlcipher3 import dbapi2

from ownhand.errors import StoreError
from ownhand.files import create_private, sync_folder
from ownhand.store.connections import unlock
from ownhand.store.keys import Key

FORMATS = ("1", "2")
"""The revisions in `migrations/`, oldest first. Listed here, so that most starts skip Alembic."""
WRAPPED_KEY = "ownhand.key"
"""Version 0.1 kept the key in this file, under a later passphrase."""


def wrapped_key(path: Path, outer: Key) -> Key | None:
    """It serves until `Database.upgrade_key`, or the next new passphrase."""
    with suppress(FileNotFoundError, keywrap.InvalidUnwrap, ValueError):
        wrapped = path.with_name(WRAPPED_KEY).read_bytes()
        return Key(keywrap.aes_key_unwrap(outer.secret, wrapped), outer.salt)
    return None


def require_known(found: str | None) -> None:
    if found not in FORMATS:
        raise StoreError(
            "The store was written by a newer Ownhand. Please upgrade. Nothing was changed."
        )


def migrate(engine: sa.Engine) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "ownhand.store:migrations")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def back_up(path: Path, key: Key, old_format: str) -> None:
    """A store in its own right, under the same key, that the older Ownhand can open."""
    copy_store(path, key, path.with_name(f"{path.name}.backup-of-format-{old_format}"), key)


def copy_store(path: Path, key: Key, target: Path, target_key: Key) -> None:
    """`target` appears, or is replaced, only once the copy is whole."""
    partial = path.with_name(f"{path.name}.backup-partial")
    try:
        create_private(partial)
        with closing(dbapi2.connect(path)) as source, closing(dbapi2.connect(partial)) as copy:
            unlock(source, key)
            unlock(copy, target_key)
            source.backup(copy)
        partial.replace(target)
        sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


def remove_backups(path: Path, kind: str = "") -> None:
    for backup in path.parent.glob(f"{path.name}.backup-{kind}*"):
        backup.unlink(missing_ok=True)
