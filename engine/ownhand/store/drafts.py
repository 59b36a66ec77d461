"""Drafts and their earlier versions."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import case, delete, func, select, union
from sqlalchemy.orm import Session

from ownhand.store.database import Database
from ownhand.store.losses import loses_much
from ownhand.store.records import Draft, Version, digest
from ownhand.store.schema import DraftRow, VersionRow, now
from ownhand.text.draft_files import Origin
from ownhand.text.surrogates import without_surrogates

MOST_VERSIONS = 100
_VERSION_EVERY = timedelta(minutes=5)
_OPENING_CHARACTERS = 300


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, draft: Draft) -> None:
        """What it replaces becomes a version every few minutes, and whenever much of it is lost."""
        text = without_surrogates(draft.text)
        with self._database.writing() as session:
            row = session.get(DraftRow, draft.key)
            if row is None:
                session.add(row := DraftRow(key=draft.key))
            elif row.text.strip() and row.text != text and _is_due(session, row, text):
                _keep_version(session, row)
            row.text, row.saved_at, row.is_assisted = text, now(), draft.is_assisted
            row.file_path = os.fsencode(draft.origin.path) if draft.origin else None
            row.file_digest = draft.origin.digest if draft.origin else None

    def load(self, key: str) -> Draft | None:
        with self._database.reading() as session:
            row = session.get(DraftRow, key)
            return None if row is None else _draft(row)

    def latest(self) -> Draft | None:
        with self._database.reading() as session:
            row = session.scalar(select(DraftRow).order_by(DraftRow.saved_at.desc()).limit(1))
            return None if row is None else _draft(row)

    def openings(self) -> list[Version]:
        """The first words of each draft, newest first, with "…" if there are more."""
        more = case((func.length(DraftRow.text) > _OPENING_CHARACTERS, "…"), else_="")
        opening = func.substr(DraftRow.text, 1, _OPENING_CHARACTERS).concat(more)
        listed = select(DraftRow.key, opening, DraftRow.saved_at).order_by(DraftRow.saved_at.desc())
        with self._database.reading() as session:
            return [Version(key, text, _aware(at)) for key, text, at in session.execute(listed)]

    def versions(self, key: str) -> list[Version]:
        """Newest first, without the draft as it is now."""
        own = select(VersionRow).filter_by(draft_key=key).order_by(VersionRow.id.desc())
        with self._database.reading() as session:
            return [Version(key, row.text, _aware(row.saved_at)) for row in session.scalars(own)]

    def assisted(self) -> set[bytes]:
        """The digests of the kept texts that Ownhand had a hand in."""
        kept = (select(table.text).where(table.is_assisted) for table in (DraftRow, VersionRow))
        with self._database.reading() as session:
            return set(map(digest, session.scalars(union(*kept))))

    def remove(self, key: str) -> None:
        """With all its versions."""
        with self._database.erasing() as session:
            session.execute(delete(DraftRow).filter_by(key=key))


def _is_due(session: Session, row: DraftRow, text: str) -> bool:
    last = session.scalar(select(func.max(VersionRow.saved_at)).filter_by(draft_key=row.key))
    return last is None or now() - last >= _VERSION_EVERY or loses_much(row.text, text)


def _keep_version(session: Session, row: DraftRow) -> None:
    fields = {"saved_at": row.saved_at, "is_assisted": row.is_assisted, "text": row.text}
    session.add(VersionRow(draft_key=row.key, **fields))
    own = select(VersionRow.id, VersionRow.saved_at).filter_by(draft_key=row.key)
    kept = session.execute(own.order_by(VersionRow.id)).all()
    if len(kept) > MOST_VERSIONS:
        # Thin the older half where it is densest, so that a busy hour does not push out a month.
        older = range(1, MOST_VERSIONS // 2)
        crowded = min(older, key=lambda index: kept[index + 1][1] - kept[index - 1][1])
        session.execute(delete(VersionRow).filter_by(id=kept[crowded][0]))


def _draft(row: DraftRow) -> Draft:
    path, stamp = row.file_path, row.file_digest
    origin = Origin(Path(os.fsdecode(path)), stamp) if path and stamp else None
    return Draft(row.key, row.text, origin, row.is_assisted)


def _aware(stored: datetime) -> datetime:
    return stored.replace(tzinfo=UTC)
