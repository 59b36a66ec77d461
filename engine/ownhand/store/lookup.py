"""Finds a profile's row by the name that the user typed."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from ownhand.errors import InputError
from ownhand.store.records import profile_name
from ownhand.store.schema import ProfileRow


def find_profile(session: Session, name: str) -> ProfileRow | None:
    return session.scalar(select(ProfileRow).filter_by(name=profile_name(name)))


def existing_profile(session: Session, name: str) -> ProfileRow:
    row = find_profile(session, name)
    if row is None:
        names = ", ".join(session.scalars(select(ProfileRow.name).order_by(ProfileRow.id)))
        advice = (
            f"There is: {names}." if names else "Make one with `ownhand profile add NAME PATH`."
        )
        raise InputError(f"There is no profile “{profile_name(name)}”. {advice}")
    return row


def new_profile(session: Session, name: str) -> ProfileRow:
    row = ProfileRow(name=free_name(session, name))
    session.add(row)
    session.flush()
    return row


def free_name(session: Session, name: str) -> str:
    if find_profile(session, name):
        raise InputError(f"There is already a profile “{profile_name(name)}”.")
    return profile_name(name)
