"""Reads the corpora that are not arranged by author."""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ownhand.errors import InputError


def read_rows(corpora: Path, name: str, keys: Sequence[str]) -> list[dict[str, Any]]:
    path = corpora / f"{name}.jsonl.gz"
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows = map(json.loads, filter(str.strip, lines))
            return [{key: row[key] for key in keys} for row in rows]
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"Cannot read {path} as JSON Lines of {', '.join(keys)}.") from error
