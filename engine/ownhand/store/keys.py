"""The store's key: random and kept in the OS keyring, or derived from a passphrase.

SQLCipher keeps a 16-byte salt in the clear at the start of the file. It names the keyring entry and
salts the passphrase, so the database needs no second file that could be lost.
"""

import base64
import hashlib
import secrets
import unicodedata
from dataclasses import dataclass, field

import keyring
import regex
from keyring.errors import NoKeyringError

from ownhand.errors import PassphraseNeededError, StoreError, StoreLockedError

SALT_BYTES = 16
_SERVICE = "ownhand"
# Part of the store's format: with other values, existing passphrases would stop working.
_SCRYPT = {"n": 2**17, "r": 8, "p": 1, "dklen": 32, "maxmem": 2**28}
_SECRET = regex.compile(r"[0-9a-f]{64}")
_CHECK_BYTES = 3
_RECOVERY_LETTERS = 56
_RECOVERY_GROUP = 7
_MISREAD = str.maketrans("018", "OIB")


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
    keep_in_keyring(key)
    return key


def keep_in_keyring(key: Key) -> None:
    try:
        if keyring_name() is None:
            raise NoKeyringError
        keyring.set_password(_SERVICE, key.salt.hex(), key.secret.hex())
        is_kept = keyring.get_password(_SERVICE, key.salt.hex()) == key.secret.hex()
    # Its back ends for Windows and the Secret Service raise errors of every type.
    except Exception:
        is_kept = False
    if not is_kept:
        raise PassphraseNeededError(
            "No system keyring can hold the key to your writing, so it needs a passphrase."
        )


def passphrase_key(passphrase: str, salt: bytes) -> Key:
    typed = unicodedata.normalize("NFC", passphrase).encode("utf-8", "surrogateescape")
    return Key(hashlib.scrypt(typed, salt=salt, **_SCRYPT), salt)


def keyring_key(salt: bytes) -> Key:
    try:
        secret = keyring.get_password(_SERVICE, salt.hex())
    except NoKeyringError:
        problem = "Your writing is encrypted, and there is no system keyring."
    except Exception:
        problem = "The system keyring is locked, or did not answer."
    else:
        if secret is not None and _SECRET.fullmatch(secret):
            return Key(bytes.fromhex(secret), salt)
        problem = (
            "The system keyring has no key for your writing."
            if secret is None
            else "The key in the system keyring is damaged."
        )
    raise StoreLockedError(
        f"{problem} Give the store's passphrase or its recovery key, or unlock the keyring. "
        "Nothing was changed."
    )


def recovery_key(key: Key) -> str:
    """The secret and a checksum, in groups of letters that can be copied by hand."""
    letters = base64.b32encode(key.secret + _checksum(key.secret)).decode()
    starts = range(0, len(letters), _RECOVERY_GROUP)
    return "-".join(letters[start : start + _RECOVERY_GROUP] for start in starts)


def looks_like_recovery_key(typed: str) -> bool:
    """Near enough that a slip of the pen is likelier than a passphrase."""
    return abs(len(_letters(typed)) - _RECOVERY_LETTERS) <= 2


def recovered_secret(typed: str) -> bytes | None:
    letters = _letters(typed)
    try:
        data = base64.b32decode(letters) if len(letters) == _RECOVERY_LETTERS else b""
    except ValueError:
        return None
    secret, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
    return secret if check == _checksum(secret) else None


def keyring_name() -> str | None:
    """None if there is no keyring that would be trusted with a key. Nothing is read from it."""
    try:
        backend = keyring.get_keyring()
    except Exception as error:
        raise StoreError(
            f"The system keyring could not be set up ({type(error).__name__}). "
            "Check PYTHON_KEYRING_BACKEND and keyringrc.cfg, or use a passphrase."
        ) from error
    first = type(next(iter(getattr(backend, "backends", ())), backend)).__module__
    # The backends of keyrings.alt would leave the key in a file beside the database.
    is_refused = first.startswith(("keyrings.alt", "keyring.backends.fail"))
    return None if is_refused else first.removeprefix("keyring.backends.")


def _letters(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper().translate(_MISREAD)


def _checksum(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()[:_CHECK_BYTES]
