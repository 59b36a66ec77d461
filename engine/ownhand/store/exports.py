"""A profile as a file: one line that names the format, one of JSON, and then the samples.

The samples are JSON too. With a passphrase they are sealed by AES-GCM, which also vouches for the
two lines before them.
"""

import datetime
import json
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ownhand.errors import ExportLockedError, InputError
from ownhand.files import write_atomically
from ownhand.store.keys import SALT_BYTES, passphrase_key
from ownhand.store.records import NewSample, Sample
from ownhand.text.decoding import EXPORT_SIGNATURE

MOST_BYTES = 1_000_000_000
_FORMAT = 1
_CIPHER = "scrypt+aes-256-gcm"
_NONCE_BYTES = 12


def is_export(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return (
                file.readline(len(EXPORT_SIGNATURE) + 2).rstrip() == EXPORT_SIGNATURE
                and file.read(1) == b"{"
            )
    except OSError:
        return False


def write_export(path: Path, name: str, samples: Sequence[Sample], passphrase: str | None) -> None:
    """With None for a passphrase, anyone can read the file."""
    if passphrase == "":
        raise InputError("The passphrase is empty.")
    rows = [
        {
            "text": sample.text,
            "source": sample.source,
            "date": sample.date and sample.date.isoformat(),
            "excluded": sample.is_excluded,
        }
        for sample in samples
    ]
    body = json.dumps({"name": name, "samples": rows}, ensure_ascii=False).encode()
    salt, nonce = secrets.token_bytes(SALT_BYTES), secrets.token_bytes(_NONCE_BYTES)
    sealing = {"cipher": _CIPHER, "salt": salt.hex(), "nonce": nonce.hex()} if passphrase else {}
    head = b"%b\n%b\n" % (EXPORT_SIGNATURE, json.dumps({"format": _FORMAT, **sealing}).encode())
    if passphrase:
        body = AESGCM(passphrase_key(passphrase, salt).secret).encrypt(nonce, body, head)
    write_atomically(path, head + body, is_private=True)


def read_export(path: Path, passphrase: str | None) -> tuple[str, list[NewSample]]:
    """The profile's name, and its samples."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"Cannot import {path}: it is larger than {MOST_BYTES // 10**9} GB.")
        if not is_export(path):
            raise InputError(f"Cannot import {path}: it is not an exported Ownhand profile.")
        with path.open("rb") as file:
            magic, header, body = file.readline(), file.readline(), file.read()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        fields = json.loads(header)
        if fields["format"] > _FORMAT:
            raise InputError(f"{path} was exported by a newer Ownhand. Please upgrade.")
        if "cipher" in fields:
            body = _unsealed(path, magic + header, fields, body, passphrase)
        profile = json.loads(body)
        return _typed(profile["name"], str), [_sample(row) for row in profile["samples"]]
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"Cannot import {path}: it is damaged or cut short.") from None


def _unsealed(path: Path, head: bytes, fields: Any, body: bytes, passphrase: str | None) -> bytes:
    if not passphrase:
        raise ExportLockedError(f"{path} is encrypted. Give the passphrase it was exported with.")
    key = passphrase_key(passphrase, bytes.fromhex(fields["salt"]))
    try:
        return AESGCM(key.secret).decrypt(bytes.fromhex(fields["nonce"]), body, head)
    except InvalidTag:
        raise ExportLockedError(
            f"That passphrase does not open {path}, or the file is damaged."
        ) from None


def _sample(row: Any) -> NewSample:
    text, source = _typed(row["text"], str), _typed(row["source"], str)
    date = None if row["date"] is None else datetime.date.fromisoformat(row["date"])
    return NewSample(text, source, date, _typed(row["excluded"], bool))


def _typed(value: object, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError
    return value
