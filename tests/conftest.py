import os
import subprocess
import sys
from random import Random

import pytest
import torch
from hypothesis import settings
from writers import CASUAL, FORMAL

import ownhand
from ownhand import tasks
from ownhand.models import language_model
from ownhand.models.catalogue import lookup, require
from ownhand.models.device import choose_device
from ownhand.models.language_model import LanguageModel

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# No test may reach the developer's own keyring.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
if "PYTEST_XDIST_WORKER" in os.environ:
    # Each core has a worker already. The variable is for the programs that tests start.
    os.environ["OMP_NUM_THREADS"] = "1"
    torch.set_num_threads(1)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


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


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("OWNHAND_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("ownhand.models.catalogue.SPACY_PACKAGE", "no_such_package")
    return tmp_path / "models"


@pytest.fixture(scope="session")
def model_folders():
    return {name: require(lookup(name)) for name in ("parser", "suggest")}


@pytest.fixture(scope="session")
def _loaded():
    return {}


@pytest.fixture
def loaded_once(_loaded, model_folders, monkeypatch):
    """Each window and command has an engine of its own. They may share the parts with no state."""

    def share(module, name):
        load = getattr(module, name)

        def shared(folder, *rest):
            if folder not in model_folders.values():
                return load(folder, *rest)
            if name not in _loaded:
                _loaded[name] = load(folder, *rest)
            return _loaded[name]

        monkeypatch.setattr(module, name, shared)

    share(language_model, "OnnxNetwork")
    share(language_model, "Vocabulary")
    share(tasks, "Parser")


@pytest.fixture(scope="session")
def engine(model_folders):
    return ownhand.Engine()


@pytest.fixture(scope="session")
def exact_model(model_folders):
    """The language model in full precision."""
    return LanguageModel(model_folders["suggest"], choose_device("cpu"), may_quantize=False)


@pytest.fixture(scope="session")
def parser(engine):
    return engine._tasks.parser


@pytest.fixture(scope="session")
def casual(engine):
    return engine.style(CASUAL)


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
