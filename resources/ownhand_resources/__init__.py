"""Ownhand's data files: trained weights, word lists and icons."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    """The parsed contents of `words/<name>.toml`."""
    return tomllib.loads((ROOT / "words" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def words(name: str, key: str) -> frozenset[str]:
    """One space-separated word list of a table."""
    return frozenset(table(name)[key].split())
