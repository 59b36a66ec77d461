"""The only code in Ownhand that opens a connection: one file, resumably, checked by its hash."""

import hashlib
import http.client
import os
import urllib.error
import urllib.request
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Semaphore, Thread
from typing import TypeVar

from ownhand.errors import ModelError
from ownhand.progress import Checkpoint, unwatched

T = TypeVar("T")

_CHUNK, _CHUNKS_AHEAD = 1 << 18, 8
_PAUSE_SECONDS = 0.1
_TIMEOUT_SECONDS = "20"


def fetch(
    url: str, target: Path, size: int, sha256: str, checkpoint: Checkpoint = unwatched
) -> None:
    """Whatever is already in `target` is taken as the start of the file."""
    target.touch()
    if target.stat().st_size < size:
        try:
            _append(url, target, size, checkpoint)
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
            checkpoint(1.0)
    if digest.hexdigest() != sha256:
        target.unlink()
        raise ModelError(
            f"{target.name} does not match its checksum, and was discarded. Try again."
        )


def _append(url: str, target: Path, size: int, checkpoint: Checkpoint) -> None:
    have = target.stat().st_size
    checkpoint(have / size)
    with closing(_without_blocking(_chunks(url, have))) as chunks, target.open("r+b") as file:
        for arrival in chunks:
            if arrival is not None:
                file.seek(arrival[0])
                file.write(arrival[1])
                have = file.truncate()
            if have > size:
                return
            checkpoint(have / size)


def _chunks(url: str, have: int) -> Generator[tuple[int, bytes], None, None]:
    """Each with its place in the file. A server may send all of it, though asked for the rest."""
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", _TIMEOUT_SECONDS))
    with urllib.request.urlopen(request, timeout=timeout) as response:
        place = have if response.status == http.HTTPStatus.PARTIAL_CONTENT else 0
        while chunk := response.read1(_CHUNK):
            yield place, chunk
            place += len(chunk)


def _without_blocking(source: Generator[T, None, None]) -> Generator[T | None, None, None]:
    """With None now and then while it is silent, so that a stalled download can be given up."""
    arrivals = SimpleQueue[T | Exception]()
    room, is_closed = Semaphore(_CHUNKS_AHEAD), Event()

    def read() -> None:
        with closing(source):
            try:
                while room.acquire() and not is_closed.is_set():
                    arrivals.put(next(source))
            except Exception as end:
                arrivals.put(end)

    Thread(target=read, daemon=True).start()
    try:
        while True:
            try:
                arrival = arrivals.get(timeout=_PAUSE_SECONDS)
            except Empty:
                yield None
                continue
            if isinstance(arrival, StopIteration):
                return
            if isinstance(arrival, Exception):
                raise arrival
            room.release()
            yield arrival
    finally:
        is_closed.set()
        room.release()
