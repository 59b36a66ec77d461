"""Profiles and samples, and the way to the rest of the store. Each call is one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.orm import Session

from ownhand.errors import InputError
from ownhand.store.database import Database
from ownhand.store.drafts import Drafts
from ownhand.store.keys import recovery_key
from ownhand.store.lookup import existing_profile, find_profile, free_name, new_profile
from ownhand.store.preferences import Preferences
from ownhand.store.records import Filter, NewSample, Profile, Sample, digest, profile_name
from ownhand.store.schema import ProfileRow, SampleRow, now
from ownhand.store.sketches import Selection, forget_sketches
from ownhand.text.surrogates import without_surrogates

_BATCH = 2000
_FIELDS = (SampleRow.text, SampleRow.source, SampleRow.written_on, SampleRow.is_excluded)
# An undated sample counts as written on the day that it was added.
_WRITTEN = func.coalesce(SampleRow.written_on, func.date(SampleRow.added_at))

NewSamples = Iterable[NewSample | tuple[str, str]]


class Store:
    """Any thread may use it. `passphrase` may also be the recovery key."""

    def __init__(self, folder: Path, passphrase: str | None = None) -> None:
        self._database = Database(folder, passphrase)
        self.drafts = Drafts(self._database)
        self.preferences = Preferences(self._database)

    def close(self) -> None:
        self._database.close()

    def recovery_key(self) -> str:
        return recovery_key(self._database.key)

    def keep_key(self, passphrase: str | None) -> None:
        """Open by this passphrase alone, with a new recovery key; with None, by the keyring too."""
        self._database.keep_key(passphrase)

    def upgrade_key(self, passphrase: str) -> bool:
        """Whether the store's key was of version 0.1, and its recovery key is therefore new."""
        return self._database.upgrade_key(passphrase)

    def profiles(self) -> list[Profile]:
        counted = select(ProfileRow.name, func.count(SampleRow.id)).outerjoin(SampleRow)
        with self._database.reading() as session:
            rows = session.execute(counted.group_by(ProfileRow.id).order_by(ProfileRow.id))
            return [Profile(name, samples) for name, samples in rows]

    def create_profile(self, name: str, samples: NewSamples = ()) -> int:
        with self._database.writing() as session:
            return _insert(session, new_profile(session, name), samples)

    def rename_profile(self, name: str, new_name: str) -> None:
        with self._database.erasing() as session:
            row = existing_profile(session, name)
            if row.name != profile_name(new_name):
                row.name = free_name(session, new_name)

    def duplicate_profile(self, name: str, new_name: str) -> None:
        with self._database.writing() as session:
            originals = _samples(session, existing_profile(session, name))
            _insert(session, new_profile(session, new_name), map(_as_new, originals))

    def merge_profiles(self, name: str, into: str) -> int:
        """Move the samples that `into` lacks, and delete `name`. Counts those moved."""
        with self._database.erasing() as session:
            source, target = existing_profile(session, name), existing_profile(session, into)
            if source is target:
                raise InputError("A profile cannot be merged into itself.")
            known = select(SampleRow.digest).filter_by(profile_id=target.id)
            lacking = update(SampleRow).filter_by(profile_id=source.id)
            lacking = lacking.where(SampleRow.digest.not_in(known)).values(profile_id=target.id)
            moved = session.connection().execute(lacking).rowcount
            target.revision += 1
            session.delete(source)
            return moved

    def split_profile(self, profile: str, ids: Iterable[int], new_name: str) -> None:
        """Move some samples into a new profile."""
        with self._database.writing() as session:
            source, target = existing_profile(session, profile), new_profile(session, new_name)
            for own in _changing(session, source, ids):
                moving = update(SampleRow).where(SampleRow.id.in_(own))
                session.execute(moving.values(profile_id=target.id))

    def remove_profile(self, name: str) -> None:
        with self._database.erasing() as session:
            session.delete(existing_profile(session, name))

    def samples(self, profile: str, matching: Filter | None = None) -> list[Sample]:
        """In the order of their adding, the excluded among them."""
        with self._database.reading() as session:
            found = _samples(session, existing_profile(session, profile))
        return found if matching is None else list(filter(matching.matches, found))

    def texts(self, profile: str) -> set[str]:
        """Empty if there is no such profile."""
        own = select(SampleRow.text).join(ProfileRow).filter_by(name=profile_name(profile))
        with self._database.reading() as session:
            return set(session.scalars(own))

    def sources(self, profile: str) -> dict[str, int]:
        with self._database.reading() as session:
            own = select(SampleRow.source, func.count()).group_by(SampleRow.source)
            rows = session.execute(own.filter_by(profile_id=existing_profile(session, profile).id))
            return dict(rows.all())

    def revision(self, profile: str) -> tuple[int, int]:
        """Differs whenever the profile's samples do, whichever process changed them."""
        with self._database.reading() as session:
            row = existing_profile(session, profile)
            return row.id, row.revision

    def selection(self, profile: str) -> Selection:
        """The samples to learn from, oldest first, with their cached sketches."""
        with self._database.reading() as session:
            row = existing_profile(session, profile)
            included = select(SampleRow.id, SampleRow.text).order_by(_WRITTEN, SampleRow.id)
            found = session.execute(included.filter_by(profile_id=row.id, is_excluded=False))
            rows = [(number, text) for number, text in found if text.strip()]
            ids, texts = [number for number, _ in rows], [text for _, text in rows]
            return Selection(self._database, (row.id, row.revision), ids, texts)

    def latest_texts(self, profile: str, count: int) -> list[str]:
        """The end of the selection."""
        newest = select(SampleRow.text).order_by(_WRITTEN.desc(), SampleRow.id.desc())
        with self._database.reading() as session:
            owner = existing_profile(session, profile).id
            included = newest.filter_by(profile_id=owner, is_excluded=False).limit(count)
            return list(session.scalars(included))[::-1]

    def add_samples(self, profile: str, samples: NewSamples) -> int:
        """Makes the profile if need be. Counts the samples that were new to it."""
        with self._database.writing() as session:
            row = find_profile(session, profile) or new_profile(session, profile)
            return _insert(session, row, samples)

    def edit_sample(self, profile: str, id: int, text: str) -> None:
        if not text.strip():
            raise InputError("A sample cannot be empty. Remove it instead.")
        with self._database.erasing() as session:
            row = existing_profile(session, profile)
            _changing(session, row, [id])
            twin = select(SampleRow.id).filter_by(profile_id=row.id, digest=digest(text))
            if session.scalar(twin) not in (None, id):
                raise InputError("The profile already has a sample with that text.")
            edited = update(SampleRow).filter_by(id=id)
            session.execute(edited.values(text=without_surrogates(text), digest=digest(text)))

    def exclude_samples(self, profile: str, ids: Iterable[int], is_excluded: bool = True) -> None:
        with self._database.writing() as session:
            for own in _changing(session, existing_profile(session, profile), ids):
                chosen = update(SampleRow).where(SampleRow.id.in_(own))
                session.execute(chosen.values(is_excluded=is_excluded))

    def remove_samples(self, profile: str, ids: Iterable[int]) -> None:
        with self._database.erasing() as session:
            for own in _changing(session, existing_profile(session, profile), ids):
                session.execute(delete(SampleRow).where(SampleRow.id.in_(own)))


def _samples(session: Session, profile: ProfileRow) -> list[Sample]:
    own = select(SampleRow.id, *_FIELDS).filter_by(profile_id=profile.id)
    return [Sample(*row) for row in session.execute(own.order_by(SampleRow.id))]


def _as_new(sample: Sample) -> NewSample:
    return NewSample(sample.text, sample.source, sample.date, sample.is_excluded)


def _insert(session: Session, profile: ProfileRow, samples: NewSamples) -> int:
    known = set(session.scalars(select(SampleRow.digest).filter_by(profile_id=profile.id)))
    before, shared = len(known), {"profile_id": profile.id, "added_at": now()}

    def rows() -> Iterator[dict[str, object]]:
        for sample in (NewSample(*each) for each in samples):
            if (own := digest(sample.text)) not in known:
                known.add(own)
                yield shared | {
                    "text": without_surrogates(sample.text),
                    "digest": own,
                    "source": without_surrogates(sample.source),
                    "written_on": sample.date,
                    "is_excluded": sample.is_excluded,
                }

    remaining = rows()
    while batch := list(islice(remaining, _BATCH)):
        session.connection().execute(insert(SampleRow), batch)
    if len(known) > before:
        profile.revision += 1
    return len(known) - before


def _changing(session: Session, profile: ProfileRow, ids: Iterable[int]) -> list[Sequence[int]]:
    """Check the ids, drop what was learned from them, and cut them into batches for SQL."""
    wanted = set(ids)
    own = session.scalars(select(SampleRow.id).filter_by(profile_id=profile.id))
    if unknown := wanted.difference(own):
        raise InputError(f"The profile “{profile.name}” has no sample {min(unknown)}.")
    profile.revision += 1
    forget_sketches(session, profile.id, wanted)
    ordered = sorted(wanted)
    return [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
