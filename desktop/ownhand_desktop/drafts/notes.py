"""What is kept beside a draft: its locked words and its open review.

They are one preference in the encrypted store, under the draft's key, and go when the draft does.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.privacy.post import dumps, loads
from ownhand_desktop.review.review import Review

if TYPE_CHECKING:
    from ownhand.store.store import Store


@dataclass(frozen=True)
class Notes:
    locked: tuple[str, ...] = field(default=(), repr=False)
    review: Review | None = None
    problem: str = ""
    """Why a review that was kept could not be opened."""


def save_notes(store: "Store", key: str, notes: Notes) -> None:
    if review := notes.review:
        kept = {
            "goal": review.goal,
            "stage": review.stage,
            "post": dumps(review.post, review.decisions),
        }
        store.preferences.set(_name(key), {"locked": notes.locked, "review": kept})
    elif notes.locked:
        store.preferences.set(_name(key), {"locked": notes.locked, "review": None})
    elif store.preferences.get(_name(key)) is not None:
        remove_notes(store, key)


def load_notes(store: "Store", key: str) -> Notes:
    saved = store.preferences.get(_name(key), {"locked": (), "review": None})
    locked, kept = tuple(saved["locked"]), saved["review"]
    try:
        return Notes(locked, kept and Review(kept["goal"], *loads(kept["post"]), kept["stage"]))
    except InputError as error:
        return Notes(locked, problem=str(error))


def remove_notes(store: "Store", key: str) -> None:
    store.preferences.remove(_name(key))


def _name(key: str) -> str:
    return f"draft {key}"
