"""`ownhand doctor`"""

import platform
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.metadata import version

import typer

from ownhand.cli.console import DeviceName, emit, printable
from ownhand.cli.models import listing
from ownhand.errors import OwnhandError
from ownhand.models.catalogue import language_models
from ownhand.paths import data_folder, models_folder

# Each library that has compiled parts, and the module whose import proves that they load.
_LIBRARIES = {
    "torch": "torch",
    "tokenizers": "tokenizers",
    "spacy": "spacy",
    "sqlcipher3": "sqlcipher3",
    "PySide6-Essentials": "PySide6.QtWidgets",
}


def doctor(device: DeviceName = "auto") -> None:
    """Report the device, models, keyring and libraries. It opens no store, and no connection."""
    sections: dict[str, Callable[[], Iterator[str]]] = {
        "Libraries": _libraries,
        "Device": lambda: _device(device),
        "Models": _models,
        "Store": _store,
    }
    emit(f"Ownhand {version('ownhand')}, Python {platform.python_version()}, {platform.system()}\n")
    has_failed = False
    for title, lines in sections.items():
        emit(f"\n{title}\n")
        try:
            for line in lines():
                emit(printable(f"  {line}\n"))
        except (OwnhandError, ImportError, OSError) as error:
            emit(printable(f"  PROBLEM: {error}\n"))
            has_failed = True
    if has_failed:
        raise typer.Exit(1)


def _libraries() -> Iterator[str]:
    for name, module in _LIBRARIES.items():
        try:
            import_module(module)
        except (ImportError, OSError) as error:
            raise OwnhandError(f"{name} does not load: {error}. Run the set-up again.") from error
        yield f"{name} {version(name)}"


def _device(name: str) -> Iterator[str]:
    from ownhand.models.device import choose_device

    device = choose_device(name)
    yield str(device) if device.is_cpu else f"{device}, {device.free_gigabytes:.1f} GB free"
    if device.notice:
        yield device.notice
    yield f"The largest model for suggestions: {language_models(device.spare_gigabytes)[0].name}"


def _models() -> Iterator[str]:
    yield f"In {models_folder()}"
    rows = []
    for row in listing(is_thorough=True):
        rows.append(row)
        is_absent = row.model and row.state in ("missing", "optional")
        size = row.model.size_text if row.model else ""
        fetch = f"; `ownhand models download {row.name}` fetches {size}" if is_absent else ""
        yield f"{row.name}: {row.state}{fetch}"
    if damage := " ".join(filter(None, (row.damage for row in rows))):
        raise OwnhandError(damage)


def _store() -> Iterator[str]:
    from ownhand.library import store_exists
    from ownhand.store.keys import keyring_name

    yield f"In {data_folder()}" + ("" if store_exists() else ", not made yet")
    yield f"Keyring: {keyring_name() or 'none, so the store needs a passphrase'}"
