"""Puts models in place and removes them: from the network, from a conda client or from a folder."""

import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import filelock
import regex

from ownhand.errors import InputError, ModelError
from ownhand.models.catalogue import STYLE_FOLDER, Model, home_of, locate, size_text, style_encoders
from ownhand.models.connection import proxy_for
from ownhand.models.download import fetch, hub_listing
from ownhand.models.integrity import sha256_of, write_manifest
from ownhand.models.validation import STYLE_FILES, model_files, require_working
from ownhand.progress import Checkpoint, each, held, stages, unwatched

_CONDA_CLIENTS = ("micromamba", "mamba", "conda")
_CONDA_HOST, _CONDA_PACKAGE = "conda.anaconda.org", "spacy-model-en_core_web_sm=3.8"
_HUB_NAME = regex.compile(r"\w[\w.-]*/\w[\w.-]*")


def download(model: Model, checkpoint: Checkpoint = unwatched) -> None:
    """Stopping at any point keeps what has arrived, and the next call goes on from there."""
    with _changing(model):
        if locate(model):
            return
        try:
            arrivals = _fetch_files(model, checkpoint)
        except ModelError:
            if model.kind != "spacy" or not _from_conda(model, checkpoint):
                raise
        else:
            if model.kind != "spacy":
                write_manifest(arrivals, {name: pin[1] for name, pin in model.files.items()})
                arrivals.rename(home_of(model))
                return
            with zipfile.ZipFile(arrivals / next(iter(model.files))) as wheel:
                wheel.extractall(arrivals)
            _copy_in(model, arrivals, model.title, held(checkpoint, 1))
        shutil.rmtree(_arrivals(model), ignore_errors=True)


def import_folder(model: Model, folder: Path, checkpoint: Checkpoint = unwatched) -> None:
    """Copy a model from `folder`. It takes the place of the installed one only if it runs."""
    if not folder.is_dir():
        raise ModelError(f"{folder} is not a folder.")
    with _changing(model):
        _copy_in(model, folder, str(folder), checkpoint)


def remove(model: Model) -> None:
    with _changing(model):
        for folder in (home_of(model), _arrivals(model)):
            if folder.exists():
                shutil.rmtree(folder)


def add_style(source: str, checkpoint: Checkpoint = unwatched) -> Path:
    """A published style encoder, from a folder or else from the hub. It joins the panel."""
    folder = Path(source).expanduser()
    if folder.is_dir():
        import_folder(model := _style(folder.resolve().name), folder, checkpoint)
        return home_of(model)
    if not _HUB_NAME.fullmatch(source):
        raise InputError(f"“{source}” is neither a folder nor a hub name such as owner/model.")
    address, files = hub_listing(source, STYLE_FILES)
    model = replace(_style(folder.name), address=address, files=files)
    with _changing(model):
        stage = stages(checkpoint, fetching=9, copying=1)
        arrivals = _fetch_files(model, stage["fetching"])
        try:
            _copy_in(model, arrivals, source, stage["copying"])
        finally:
            shutil.rmtree(arrivals)
    return home_of(model)


def remove_style(name: str) -> None:
    own_name = name.rpartition("/")[2]
    if own_name not in (folder.name for folder in style_encoders()):
        raise InputError(f"No style model “{name}” is installed. `ownhand models` lists them.")
    remove(_style(own_name))


def _style(name: str) -> Model:
    name = name.lstrip(".") or "unnamed"
    return Model(name, name, "", "", "style", "", {}, folder=f"{STYLE_FOLDER}/{name}")


def _beside(model: Model, suffix: str) -> Path:
    """Hidden among the style encoders, where every other folder counts as one."""
    home = home_of(model)
    return home.with_name(f"{'.' * (model.kind == 'style')}{home.name}{suffix}")


def _arrivals(model: Model) -> Path:
    return _beside(model, ".partial")


@contextmanager
def _changing(model: Model) -> Iterator[None]:
    try:
        home_of(model).parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(_beside(model, ".lock"), blocking=False):
            yield
    except filelock.Timeout as error:
        raise ModelError(f"Another Ownhand is already fetching {model.title}.") from error
    except OSError as error:
        raise ModelError(f"Could not install {model.title}: {error.strerror or error}.") from error


def _fetch_files(model: Model, checkpoint: Checkpoint) -> Path:
    arrivals = _arrivals(model)
    arrivals.mkdir(exist_ok=True)
    arrived = sum(file.stat().st_size for file in arrivals.rglob("*"))
    _require_room(model, model.size - arrived)
    sizes = [size for size, _ in model.files.values()]
    for name, share in each(model.files, checkpoint, sizes):
        fetch(model.url(name), arrivals / name, *model.files[name], share)
    return arrivals


def _require_room(model: Model, needed: float) -> None:
    folder = home_of(model).parent
    if (free := shutil.disk_usage(folder).free) < needed:
        raise ModelError(
            f"{model.title} needs {size_text(needed)} more in {folder}, and {size_text(free)} "
            "is free. Make room, or set OWNHAND_MODELS to another folder."
        )


def _copy_in(model: Model, folder: Path, source: str, checkpoint: Checkpoint) -> None:
    root, files = model_files(model.kind, folder)
    _require_room(model, sum(file.stat().st_size for file in files))
    home, scratch = home_of(model), _beside(model, ".copying")
    # A kill may have left gigabytes here.
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        fresh, hashes = scratch / "fresh", {}
        fresh.mkdir(parents=True)
        stage = stages(checkpoint, copying=4, trying=1)
        for file, share in each(files, stage["copying"]):
            share(0.0)
            name = file.relative_to(root).as_posix()
            (fresh / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, fresh / name)
            hashes[name] = sha256_of(fresh / name, share)
        write_manifest(fresh, hashes)
        require_working(model.kind, fresh, source, stage["trying"])
        if home.exists():
            home.rename(scratch / "replaced")
        fresh.rename(home)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _from_conda(model: Model, checkpoint: Checkpoint) -> bool:
    """conda-forge also packages the parser, for networks that cannot reach its makers."""
    client = next(filter(None, map(shutil.which, _CONDA_CLIENTS)), None)
    if client is None:
        return False
    # Each client reads other variables, so the proxy goes in all of them.
    proxy = proxy_for("https", _CONDA_HOST)
    names = ("https_proxy", "http_proxy", "HTTPS_PROXY", "HTTP_PROXY")
    environment = os.environ | (dict.fromkeys(names, proxy) if proxy else {})
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "parser")
        command = [client, "create", "-y", "-p", str(prefix), "-c", "conda-forge", "--no-deps"]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(
            [*command, _CONDA_PACKAGE], stdin=quiet, stdout=quiet, stderr=quiet, env=environment
        )
        try:
            while process.poll() is None:
                checkpoint(0.0)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
        finally:
            process.kill()
            process.wait()
        package = next(prefix.rglob("en_core_web_sm"), None)
        if process.returncode != 0 or package is None:
            return False
        _copy_in(model, package, model.title, checkpoint)
    return True
