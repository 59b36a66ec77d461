"""Profiles and samples. Each call is one transaction."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from ownhand.errors import InputError
from ownhand.store.database import FILE_NAME, open_database, translated_errors
from ownhand.store.records import Profile, Sample, profile_name, storable
from ownhand.store.schema import ProfileRow, SampleRow


class Store:
    def __init__(self, folder: Path, passphrase: str | None = None) -> None:
        self._path = folder / FILE_NAME
        self._engine = open_database(folder, passphrase)

    def close(self) -> None:
        self._engine.dispose()

    def profiles(self) -> list[Profile]:
        counted = select(ProfileRow.name, func.count(SampleRow.id)).outerjoin(SampleRow)
        with self._session(reading=True) as session:
            rows = session.execute(counted.group_by(ProfileRow.id).order_by(ProfileRow.id))
            return [Profile(name, samples) for name, samples in rows]

    def samples(self, profile: str) -> list[Sample]:
        with self._session(reading=True) as session:
            own = select(SampleRow).filter_by(profile_id=_existing(session, profile).id)
            rows = session.scalars(own.order_by(SampleRow.id))
            return [Sample(row.id, row.text, row.source) for row in rows]

    def create_profile(self, name: str) -> None:
        with self._session() as session:
            if _find(session, name):
                raise InputError(f"There is already a profile “{profile_name(name)}”.")
            session.add(ProfileRow(name=profile_name(name)))

    def add_samples(self, profile: str, samples: Iterable[tuple[str, str]]) -> int:
        """Add pairs of text and source, making the profile if need be. Counts the new ones."""
        with self._session() as session:
            row = _find(session, profile) or ProfileRow(name=profile_name(profile))
            session.add(row)
            session.flush()
            known = set(session.scalars(select(SampleRow.digest).filter_by(profile_id=row.id)))
            before = len(known)
            for text, source in samples:
                digest = hashlib.sha256(storable(text).strip().encode()).digest()
                if digest not in known:
                    known.add(digest)
                    values = {"text": storable(text), "source": storable(source)}
                    session.add(SampleRow(profile_id=row.id, digest=digest, **values))
            return len(known) - before

    def remove_samples(self, profile: str, ids: Iterable[int]) -> None:
        with self._session() as session:
            owner = _existing(session, profile).id
            for number in set(ids):
                row = session.get(SampleRow, number) if 0 < number < 2**63 else None
                if row is None or row.profile_id != owner:
                    raise InputError(f"The profile “{profile}” has no sample {number}.")
                session.delete(row)

    def remove_profile(self, name: str) -> None:
        with self._session() as session:
            session.execute(delete(ProfileRow).filter_by(id=_existing(session, name).id))

    @contextmanager
    def _session(self, *, reading: bool = False) -> Iterator[Session]:
        engine = self._engine.execution_options(reading=reading)
        with translated_errors(self._path), Session(engine) as session, session.begin():
            yield session


def _find(session: Session, name: str) -> ProfileRow | None:
    return session.scalar(select(ProfileRow).filter_by(name=profile_name(name)))


def _existing(session: Session, name: str) -> ProfileRow:
    row = _find(session, name)
    if row is None:
        names = ", ".join(session.scalars(select(ProfileRow.name).order_by(ProfileRow.id)))
        advice = (
            f"There is: {names}." if names else "Make one with `ownhand profile add NAME PATH`."
        )
        raise InputError(f"There is no profile “{profile_name(name)}”. {advice}")
    return row
