"""Rules on whether a text is meant in earnest."""

import regex

from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.spelling import marker
from ownhand.text.identifiers import EMOJI
from ownhand_resources import words


def drops_joke(old: Reading, new: Reading) -> bool:
    """A laugh that opens a light remark only reacts. Any other marks a joke."""
    if marker("irony").search(old.typed):
        return not marker("irony").search(new.typed)
    laughs = marker("laugh").finditer(old.typed)
    is_joke = any(laugh.start() > 0 or old.has("grave") for laugh in laughs)
    return is_joke and not _laughs(new)


def adds_joke(old: Reading, new: Reading) -> bool:
    if _laughs(old):
        return False
    is_light = old.has("glad") and not old.has("grave")
    return bool(marker("irony").search(new.typed)) or (_laughs(new) and not is_light)


def _laughs(reading: Reading) -> bool:
    return any(marker(name).search(reading.typed) for name in ("laugh", "irony"))


def adds_emoji(old: Reading, new: Reading) -> bool:
    """The entailment model cannot read one, and each has a feeling of its own."""
    before, after = ({match[0] for match in EMOJI.finditer(side.typed)} for side in (old, new))
    return bool(after - before) and not (_laughs(old) and _laughs(new))


def makes_light(old: Reading, new: Reading) -> bool:
    """Whether slang, a face or an exclamation mark has entered serious text."""
    return old.has("grave") and bool(_levity(new) - _levity(old))


def _levity(reading: Reading) -> set[str]:
    found = set(regex.findall(r"[\w']+|!", reading.typed.lower()))
    faces = marker("face").findall(reading.typed)
    return found & (words("guard", "slang") | {"!"}) | set(faces)
