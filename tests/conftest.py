import ctypes
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import psutil
import pytest
import torch
from hypothesis import settings
from writers import CASUAL, CHATTY, FORMAL

import ownhand
from ownhand.models import cache as model_cache
from ownhand.models import language_model
from ownhand.models.catalogue import catalogue, locate, lookup, require
from ownhand.models.device import Device, choose_device
from ownhand.models.language_model import LanguageModel
from ownhand.store import keys

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# No test may reach the developer's own keyring.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
# Rewording is slow, so its tests ask for the `rewriter` fixture.
os.environ["OWNHAND_REWRITER"] = "none"
if "PYTEST_XDIST_WORKER" in os.environ:
    # Each core has a worker already. The variable is for the programs that tests start.
    os.environ["OMP_NUM_THREADS"] = "1"
    torch.set_num_threads(1)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")
_passphrase_key = cache(keys.passphrase_key)
_WITH_MODELS = {"model_folders", "loaded_once", "only_the_tagger", "rewriter"}
_BYTES_A_WORKER, _MOST_WORKERS = 7e9, 4
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Each worker holds its own copy of the models. For one, the tests need no worker at all."""
    if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ:
        return None
    limit = _CONTAINER_LIMIT.read_text().strip() if _CONTAINER_LIMIT.exists() else "max"
    memory = min(psutil.virtual_memory().total, float(limit.replace("max", "inf")))
    workers = min(int(memory // _BYTES_A_WORKER), os.cpu_count(), _MOST_WORKERS)
    return workers if workers > 1 else 0


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Programs that load their own models go first, while this one is small, and T5 goes last."""

    def turn(item):
        if "python" in item.fixturenames or item.get_closest_marker("models"):
            return 0
        return 1 + ("rewriter" in item.fixturenames)

    items.sort(key=turn)
    for item in items:
        if _WITH_MODELS.intersection(item.fixturenames):
            item.add_marker("models")


@pytest.fixture(autouse=True)
def only_models_that_are_declared(request, tmp_path, monkeypatch):
    """So that the tests without the mark `models` pass where nothing is downloaded."""
    if not request.node.get_closest_marker("models"):
        monkeypatch.setenv("OWNHAND_MODELS", str(tmp_path / "models"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("OWNHAND_HOME", str(folder))
    monkeypatch.setenv("OWNHAND_PASSPHRASE", "a test passphrase")
    return folder


@pytest.fixture(autouse=True)
def repeatable_search(monkeypatch):
    """The window gives no seed, and a test must get the same revision each time."""
    monkeypatch.setattr("ownhand.revise.reviser.Random", lambda seed: Random(seed or 0))


@pytest.fixture(autouse=True)
def keys_derived_once(monkeypatch):
    """The real derivation, which is slow on purpose, but once for each passphrase and salt."""
    monkeypatch.setattr(keys, "passphrase_key", _passphrase_key)


@pytest.fixture(scope="module", autouse=True)
def memory_given_back():
    """glibc keeps what the tests' threads have freed, which adds up to gigabytes."""
    yield
    if trim := sys.platform == "linux" and getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


@pytest.fixture
def one_salt(monkeypatch):
    """For tests that are not about the store, so that one derivation serves them all."""
    new_key, salt = keys.new_key, bytes(range(keys.SALT_BYTES))
    monkeypatch.setattr(
        keys, "new_key", lambda typed: _passphrase_key(typed, salt) if typed else new_key(typed)
    )


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("OWNHAND_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("ownhand.models.catalogue.SPACY_PACKAGE", "no_such_package")
    return tmp_path / "models"


@pytest.fixture
def only_the_tagger(_loaded, no_models):
    """Its model is part of the set-up, and the others come later."""
    (folder,) = (folder for folder in _loaded if folder.name == "entailment-deberta")
    no_models.mkdir(exist_ok=True)
    (no_models / folder.name).symlink_to(folder)


@pytest.fixture
def rewriter(monkeypatch):
    monkeypatch.delenv("OWNHAND_REWRITER")
    return require(lookup("writer"))


@pytest.fixture(scope="session")
def model_folders():
    return {name: require(lookup(name)) for name in ("parser", "suggest")}


@pytest.fixture(scope="session")
def _loaded():
    """What has been loaded from each installed model's folder."""
    return {folder.resolve(): {} for folder in map(locate, catalogue().values()) if folder}


def _share(loaded, patch, module, name):
    load = getattr(module, name)

    def shared(folder, *rest):
        parts, key = (
            loaded.get(folder.resolve(), {}),
            (name, *(str(r) for r in rest if isinstance(r, Device))),
        )
        if key not in parts:
            parts[key] = load(folder, *rest)
        return parts[key]

    patch.setattr(module, name, shared)


@pytest.fixture(scope="session", autouse=True)
def _bases_loaded_once(_loaded):
    """A copy of these for each engine would not fit in memory."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("Deberta", "T5"):
            _share(_loaded, patch, model_cache, name)
        yield


@pytest.fixture
def loaded_once(_loaded, monkeypatch):
    """Each window and command has an engine of its own. They share parts that no use changes."""
    for name in ("Llama", "Vocabulary"):
        _share(_loaded, monkeypatch, language_model, name)
    _share(_loaded, monkeypatch, model_cache, "Parser")


@pytest.fixture(scope="session")
def engine(model_folders):
    return ownhand.Engine()


@pytest.fixture(scope="session")
def exact_model(model_folders):
    """The language model in full precision."""
    return LanguageModel(model_folders["suggest"], choose_device("cpu"), dtype=torch.float32)


@pytest.fixture(scope="session")
def parser(engine):
    return engine.models.parser


@pytest.fixture(scope="session")
def casual(engine):
    return engine.style(CASUAL)


@pytest.fixture(scope="session")
def chatty(engine):
    return engine.style(CHATTY)


@pytest.fixture(scope="session")
def formal(engine):
    return engine.style(FORMAL)


@pytest.fixture
def python(tmp_path):
    """Runs a program in a fresh interpreter, outside the checkout, and returns what it printed."""

    def run(program, *arguments, **options):
        command = [sys.executable, "-c", program, *map(str, arguments)]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    return run
