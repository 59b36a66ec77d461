"""The only code in Ownhand that opens a connection: one file, resumably, checked by its hash."""

import hashlib
import http.client
import os
import urllib.error
import urllib.request
from pathlib import Path

from ownhand.errors import ModelError
from ownhand.jobs import Job

_CHUNK = 1 << 18
_TIMEOUT_SECONDS = "20"


def fetch(url: str, target: Path, size: int, sha256: str) -> Job[None]:
    """Whatever is already in `target` is taken as the start of the file."""
    target.touch()
    if target.stat().st_size < size:
        try:
            yield from _append(url, target, size)
        except (
            urllib.error.URLError,
            http.client.HTTPException,
            ConnectionError,
            TimeoutError,
        ) as error:
            reason = getattr(error, "reason", error)
            raise ModelError(
                f"Could not download {target.name}: {reason}. Check the connection and try again; "
                "the download goes on where it stopped."
            ) from error
    if target.stat().st_size < size:
        raise ModelError(f"The download of {target.name} broke off. Try again to resume it.")
    digest = hashlib.sha256()
    with target.open("rb") as file:
        while chunk := file.read(32 * _CHUNK):
            digest.update(chunk)
            yield 1.0
    if digest.hexdigest() != sha256:
        target.unlink()
        raise ModelError(
            f"{target.name} does not match its checksum, and was discarded. Try again."
        )


def _append(url: str, target: Path, size: int) -> Job[None]:
    have = target.stat().st_size
    yield have / size
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", _TIMEOUT_SECONDS))
    with urllib.request.urlopen(request, timeout=timeout) as response:
        is_resumed = response.status == http.HTTPStatus.PARTIAL_CONTENT
        with target.open("ab" if is_resumed else "wb") as file:
            while file.tell() <= size and (chunk := response.read1(_CHUNK)):
                file.write(chunk)
                yield min(1.0, file.tell() / size)
