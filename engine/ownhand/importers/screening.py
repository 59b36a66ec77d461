"""The checks that every piece of writing passes, whatever its format."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import regex

from ownhand.errors import InputError
from ownhand.importers.harvest import Account, Dropped, Item, Reason, folded
from ownhand.importers.limits import MOST_SAMPLE_CHARACTERS
from ownhand.importers.plain import as_sample
from ownhand.text.language import is_english, require_english

_ONLY_LINKS = regex.compile(r"(?:https?://\S++|[\s\p{Cf}]++)*+")
# JSON can spell half an emoji or a NUL, which no database or terminal takes.
_UNSTORABLE = regex.compile(r"[\x00\ud800-\udfff]")
_SAMPLED = 20_000


def screened(piece: Item | Dropped) -> Item | Dropped:
    if _UNSTORABLE.search(piece.text) or _UNSTORABLE.search(piece.speaker or ""):
        speaker = piece.speaker and _UNSTORABLE.sub("\ufffd", piece.speaker)
        piece = replace(piece, text=_UNSTORABLE.sub("\ufffd", piece.text), speaker=speaker)
    if isinstance(piece, Dropped):
        return piece
    text = as_sample(piece.text)
    if reason := _flaw(text):
        return Dropped(text, piece.source, reason, piece.speaker)
    return piece if text == piece.text else replace(piece, text=text)


def speaker_names(speakers: Sequence[str], accounts: Sequence[Account]) -> dict[str, str]:
    """One name for each address, account or name in any letter case: the one that it uses most."""

    def address(speaker: str) -> str:
        return folded(speaker.removesuffix(">").rpartition(" <")[2])

    names = {folded(account.id): _UNSTORABLE.sub("\ufffd", account.name) for account in accounts}
    counts = Counter(speakers)
    for speaker in sorted(counts, key=lambda speaker: (" <" not in speaker, -counts[speaker])):
        names.setdefault(address(speaker), speaker)
    return {speaker: names[address(speaker)] for speaker in counts}


def _flaw(text: str) -> Reason | None:
    if _ONLY_LINKS.fullmatch(text):
        return Reason.NO_WORDS
    if len(text) > MOST_SAMPLE_CHARACTERS:
        return Reason.TOO_LONG
    # The quick test passes nearly everything; the slow one sets quotations and code aside.
    if not is_english(text[:_SAMPLED]):
        try:
            require_english(text[:_SAMPLED])
        except InputError:
            return Reason.LANGUAGE
    return None
