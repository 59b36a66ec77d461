"""Made-up strangers in each register. The cohort ships no text, and is all social media."""

import json
from functools import cache

from ownhand.style.views import Passage, split_all
from ownhand_resources import ROOT


@cache
def strangers_by_register() -> list[list[Passage]]:
    registers = json.loads((ROOT / "panel" / "strangers.json").read_text(encoding="utf-8"))
    return [split_all(texts) for texts in registers.values()]
