"""A pseudonym's readers know its name, so a secret goes into its decoy too."""

import secrets

from filelock import FileLock

from ownhand.errors import InputError
from ownhand.files import write_atomically
from ownhand.paths import data_folder
from ownhand.revise.settings import Settings


def decoy_key(settings: Settings) -> str | None:
    """The same for a name in any letter case. The name itself is never stored."""
    if settings.pseudonym is None:
        return None
    name = " ".join(settings.pseudonym.casefold().split())
    return f"{settings.secret or _saved_secret()} {name}"


def _saved_secret() -> str:
    """For a program that has no store to keep one in."""
    file = data_folder() / "pseudonyms.secret"
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                write_atomically(file, secrets.token_hex().encode(), is_private=True)
            secret = file.read_text("latin-1").strip()
    except OSError as error:
        raise InputError(f"Cannot keep a secret in {file}: {error.strerror}.") from error
    if not secret:
        raise InputError(f"{file} is empty. Restore it, or delete it to get new voices.")
    return secret
