"""The store's key: random and kept in the OS keyring, or derived from a passphrase.

SQLCipher keeps a 16-byte salt in the clear at the start of the file. It names the keyring entry and
salts the passphrase, so the database needs no second file that could be lost.
"""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass, field

import keyring
from keyring.errors import KeyringError, NoKeyringError

from ownhand.errors import PassphraseNeededError, StoreLockedError

SALT_BYTES = 16
_SERVICE = "ownhand"
# Part of the store's format: with other values, existing passphrases would stop working.
_SCRYPT = {"n": 2**17, "r": 8, "p": 1, "dklen": 32, "maxmem": 2**28}


@dataclass(frozen=True)
class Key:
    secret: bytes = field(repr=False)
    salt: bytes

    @property
    def literal(self) -> str:
        return f"x'{self.secret.hex()}{self.salt.hex()}'"


def new_key(passphrase: str | None) -> Key:
    salt = secrets.token_bytes(SALT_BYTES)
    if passphrase:
        return passphrase_key(passphrase, salt)
    key = Key(secrets.token_bytes(32), salt)
    try:
        _require_safe_keyring()
        keyring.set_password(_SERVICE, salt.hex(), key.secret.hex())
        is_kept = keyring.get_password(_SERVICE, salt.hex()) == key.secret.hex()
    except KeyringError:
        is_kept = False
    if not is_kept:
        raise PassphraseNeededError(
            "No system keyring can hold the key to your samples, so they need a passphrase."
        )
    return key


def passphrase_key(passphrase: str, salt: bytes) -> Key:
    typed = unicodedata.normalize("NFC", passphrase).encode("utf-8", "surrogateescape")
    return Key(hashlib.scrypt(typed, salt=salt, **_SCRYPT), salt)


def keyring_key(salt: bytes) -> Key:
    try:
        secret = keyring.get_password(_SERVICE, salt.hex())
        if secret is not None:
            return Key(bytes.fromhex(secret), salt)
        problem = "The system keyring has no key for your samples."
    except NoKeyringError:
        problem = "Your samples are encrypted, and there is no system keyring."
    except KeyringError:
        problem = "The system keyring is locked, or did not answer."
    except ValueError:
        problem = "The key in the system keyring is damaged."
    raise StoreLockedError(
        f"{problem} Give the store's passphrase if it has one; otherwise unlock or restore the "
        "keyring. Nothing was changed."
    )


def _require_safe_keyring() -> None:
    backend = keyring.get_keyring()
    first = next(iter(getattr(backend, "backends", ())), backend)
    # The backends of keyrings.alt would leave the key in a file beside the database.
    if type(first).__module__.startswith("keyrings.alt"):
        raise NoKeyringError
