"""Fetches one file, resumably, and checks it by its hash.

`hf_hub_download` deletes its partial file, and its Xet client picks its own proxy. So this calls
the hub client's `http_get`, which resumes after a dropped connection and waits out a rate limit.
"""

from concurrent.futures import Future, wait
from fnmatch import fnmatch
from pathlib import Path
from threading import Thread
from typing import Any, BinaryIO, cast

import huggingface_hub
import regex
from huggingface_hub.file_download import http_get
from huggingface_hub.utils.tqdm import silent_tqdm

from ownhand.errors import ModelError
from ownhand.models.catalogue import hub_address
from ownhand.models.connection import connected
from ownhand.models.integrity import sha256_of
from ownhand.progress import Checkpoint, held, unwatched

_PAUSE_SECONDS = 0.1
_SHA256 = regex.compile(r"[0-9a-f]{64}")


def fetch(
    url: str, target: Path, size: int, sha256: str, checkpoint: Checkpoint = unwatched
) -> None:
    """Whatever is already in `target` is taken as the start of the file. `sha256` may be empty."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("ab") as file:
        if file.tell() < size:
            checkpoint(file.tell() / size)
            _append(url, file, size, checkpoint)
    is_whole = target.stat().st_size == size
    if not is_whole or (sha256 and sha256_of(target, held(checkpoint, 1)) != sha256):
        target.unlink()
        raise ModelError(
            f"{target.name} does not match its checksum, and was discarded. Try again."
        )


def hub_listing(name: str, patterns: list[str]) -> tuple[str, dict[str, tuple[int, str]]]:
    """The address of a hub model's newest version, and the size and hash of its matching files.

    The hub has a SHA-256 only for large files.
    """
    with connected(name):
        info = huggingface_hub.HfApi(hub_address()).model_info(name, token=False)
        address, files = f"{hub_address()}/{name}/resolve/{info.sha}", {}
        for file in (sibling.rfilename for sibling in info.siblings or ()):
            # The server chooses these names, so none may lead out of the model's folder.
            is_inside = regex.fullmatch(r"(?:\w[\w.-]*/)?\w[\w.-]*", file)
            if is_inside and any(
                fnmatch(file, it) and ("/" in it) == ("/" in file) for it in patterns
            ):
                found = huggingface_hub.get_hf_file_metadata(f"{address}/{file}", token=False)
                etag = found.etag or ""
                files[file] = found.size or 0, etag if _SHA256.fullmatch(etag) else ""
    return address, files


def _append(url: str, file: BinaryIO, size: int, checkpoint: Checkpoint) -> None:
    """On a thread, so that a stalled download can be given up. Closing the file ends the thread."""
    outcome = Future[None]()

    def get() -> None:
        try:
            with connected(Path(file.name).name):
                http_get(
                    url,
                    file,
                    resume_size=file.tell(),
                    expected_size=size,
                    headers={"Accept-Encoding": "identity"},
                    tqdm_class=cast(Any, silent_tqdm),
                )
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=get, daemon=True).start()
    while not wait([outcome], _PAUSE_SECONDS).done and file.tell() <= size:
        file.flush()
        checkpoint(file.tell() / size)
    if file.tell() <= size:
        outcome.result()
