"""Where Ownhand keeps things on this computer."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder of the encrypted store."""
    return _configured("OWNHAND_HOME") or platformdirs.user_data_path("ownhand", appauthor=False)


def models_folder() -> Path:
    """Downloaded models hold nothing private, so every data folder shares them."""
    default = platformdirs.user_cache_path("ownhand", appauthor=False) / "models"
    return _configured("OWNHAND_MODELS") or default


def _configured(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
