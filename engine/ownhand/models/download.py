"""Fetches one file, resumably, and checks it by its hash.

`hf_hub_download` is not used: it deletes its partial file, and its Xet client picks its own proxy.
"""

import os
from collections.abc import Generator
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Semaphore, Thread
from typing import TypeVar

import huggingface_hub
import regex
from huggingface_hub.utils import (  # type: ignore[attr-defined]  # it exports them lazily
    build_hf_headers,
    hf_raise_for_status,
    http_stream_backoff,
)

from ownhand.errors import ModelError
from ownhand.models.catalogue import hub_address
from ownhand.models.connection import connected
from ownhand.models.integrity import sha256_of
from ownhand.progress import Checkpoint, part, unwatched

T = TypeVar("T")

_CHUNKS_AHEAD = 64
_PAUSE_SECONDS = 0.1
_TIMEOUT_SECONDS = "20"
_PARTIAL_CONTENT = 206
_SHA256 = regex.compile(r"[0-9a-f]{64}")


def fetch(
    url: str, target: Path, size: int, sha256: str, checkpoint: Checkpoint = unwatched
) -> None:
    """Whatever is already in `target` is taken as the start of the file. `sha256` may be empty."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch()
    if target.stat().st_size < size:
        _append(url, target, size, checkpoint)
    if target.stat().st_size < size:
        raise ModelError(f"The download of {target.name} broke off. Try again to resume it.")
    if sha256 and sha256_of(target, part(checkpoint, 1.0, 1.0)) != sha256:
        target.unlink()
        raise ModelError(
            f"{target.name} does not match its checksum, and was discarded. Try again."
        )


def hub_listing(name: str, patterns: list[str]) -> tuple[str, dict[str, tuple[int, str]]]:
    """The address of a hub model's newest version, and the size and hash of its matching files.

    The hub has a SHA-256 only for large files.
    """
    with connected(name):
        info = huggingface_hub.HfApi(hub_address()).model_info(name)
        address, files = f"{hub_address()}/{name}/resolve/{info.sha}", {}
        for file in (sibling.rfilename for sibling in info.siblings or ()):
            # The server chooses these names, so none may lead out of the model's folder.
            is_inside = regex.fullmatch(r"(?:\w[\w.-]*/)?\w[\w.-]*", file)
            if is_inside and any(
                fnmatch(file, it) and ("/" in it) == ("/" in file) for it in patterns
            ):
                found = huggingface_hub.get_hf_file_metadata(f"{address}/{file}")
                etag = found.etag or ""
                files[file] = found.size or 0, etag if _SHA256.fullmatch(etag) else ""
    return address, files


def _append(url: str, target: Path, size: int, checkpoint: Checkpoint) -> None:
    have = target.stat().st_size
    checkpoint(have / size)
    with (
        closing(_without_blocking(_chunks(url, target.name, have))) as chunks,
        target.open("r+b") as file,
    ):
        for arrival in chunks:
            if arrival is not None:
                file.seek(arrival[0])
                file.write(arrival[1])
                have = file.truncate()
            if have > size:
                return
            checkpoint(have / size)


def _chunks(url: str, name: str, have: int) -> Generator[tuple[int, bytes], None, None]:
    """Each with its place in the file. A server may send all of it, though asked for the rest."""
    with connected(name):
        # The token is for the hub alone. The client drops it at a redirect to another host.
        token = (
            build_hf_headers().get("authorization") if url.startswith(f"{hub_address()}/") else None
        )
        headers = {
            "Accept-Encoding": "identity",
            **({"Authorization": token} if token else {}),
            **({"Range": f"bytes={have}-"} if have else {}),
        }
        timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", _TIMEOUT_SECONDS))
        # After a 429 this waits as long as the server asks.
        with http_stream_backoff(
            "GET", url, headers=headers, timeout=timeout, retry_on_exceptions=()
        ) as response:
            hf_raise_for_status(response)
            place = have if response.status_code == _PARTIAL_CONTENT else 0
            for chunk in response.iter_bytes():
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
