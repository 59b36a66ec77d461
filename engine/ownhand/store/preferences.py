"""Settings that are as private as the samples. A value is anything that JSON can hold."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from ownhand.store.database import Database
from ownhand.store.lookup import existing_profile
from ownhand.store.schema import PreferenceRow


class Preferences:
    """A value set with `profile` follows that profile's name, and is deleted with it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None, *, profile: str | None = None) -> Any:
        with self._database.reading() as session:
            row = _find(session, key, profile)
            return default if row is None else row.value

    def set(self, key: str, value: Any, *, profile: str | None = None) -> None:
        self.update(key, lambda _: value, profile=profile)

    def update(
        self,
        key: str,
        change: Callable[[Any], Any],
        default: Any = None,
        *,
        profile: str | None = None,
    ) -> Any:
        """Read, change and write in one transaction. Returns the new value."""
        with self._database.writing() as session:
            row = _find(session, key, profile)
            value = change(default if row is None else row.value)
            # A new row, because SQLAlchemy does not notice a list that was changed in place.
            if row is not None:
                session.delete(row)
                session.flush()
            session.add(PreferenceRow(key=key, profile_id=_owner(session, profile), value=value))
            return value

    def remove(self, key: str, *, profile: str | None = None) -> None:
        with self._database.erasing() as session:
            if row := _find(session, key, profile):
                session.delete(row)


def _find(session: Session, key: str, profile: str | None) -> PreferenceRow | None:
    own = select(PreferenceRow).filter_by(key=key, profile_id=_owner(session, profile))
    return session.scalar(own)


def _owner(session: Session, profile: str | None) -> int | None:
    return None if profile is None else existing_profile(session, profile).id
