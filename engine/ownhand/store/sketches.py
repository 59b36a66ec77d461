"""The cache of what was learned from a profile's samples. To the store, a sketch is only bytes."""

from collections.abc import Collection, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from ownhand.errors import StoreError
from ownhand.store.database import Database
from ownhand.store.schema import ProfileRow, SketchRow


@dataclass(frozen=True)
class Selection:
    """A profile's included samples at one revision, oldest first, and their cache."""

    _database: Database
    revision: tuple[int, int]
    ids: Sequence[int] = field(repr=False)
    texts: Sequence[str] = field(repr=False)

    def load(self, key: bytes) -> bytes | None:
        own = select(SketchRow.data).filter_by(profile_id=self.revision[0], key=key)
        with self._database.reading() as session:
            return session.scalar(own)

    def save(self, key: bytes, samples: range, data: bytes) -> None:
        """A cache that cannot be written, as on a full disk, only costs time."""
        ids = [self.ids[index] for index in samples]
        row = {"profile_id": self.revision[0], "key": key, "sample_ids": ids, "data": data}
        with suppress(StoreError), self._database.writing() as session:
            # Else a sample that was deleted meanwhile would live on in this sketch.
            if self._is_current(session):
                session.execute(insert(SketchRow).values(row).on_conflict_do_nothing())

    def keep_only(self, keys: Collection[bytes]) -> None:
        with self._database.reading() as session:
            own = select(SketchRow.id, SketchRow.key).filter_by(profile_id=self.revision[0])
            stale = [number for number, key in session.execute(own) if key not in keys]
        if stale:
            with suppress(StoreError), self._database.writing() as session:
                if self._is_current(session):
                    _delete(session, stale)

    def _is_current(self, session: Session) -> bool:
        row = session.get(ProfileRow, self.revision[0])
        return row is not None and row.revision == self.revision[1]


def forget_sketches(session: Session, profile_id: int, sample_ids: Set[int]) -> None:
    own = select(SketchRow.id, SketchRow.sample_ids).filter_by(profile_id=profile_id)
    _delete(session, [n for n, ids in session.execute(own) if not sample_ids.isdisjoint(ids)])


def _delete(session: Session, numbers: Sequence[int]) -> None:
    for number in numbers:
        session.execute(delete(SketchRow).filter_by(id=number))
