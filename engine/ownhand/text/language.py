"""Tells English from other languages, erring toward English for short or slangy text."""

import io
import lzma
from functools import cache
from typing import Any

import numpy as np
import regex

from ownhand.errors import InputError
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.protected import protected_regions
from ownhand.text.sentences import sentences
from ownhand_resources import words

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN = regex.compile(r"\p{Latin}")
_OTHER_SCRIPT = regex.compile(r"(?!\p{Latin})\p{L}")
# A name is of no language: capitalized words in a row, or a few of another script after Latin.
_NAME = regex.compile(
    r"""\b\p{Lu}\p{Ll}[\p{L}\p{M}]*+(?:[ -]
    (?:\p{Ll}{2,3}[ ]){0,2}\p{Lu}\p{Ll}[\p{L}\p{M}]*+){1,5}(?![ ]\p{L})
    | (?<=\p{Latin}[^\p{L}]{1,6})(?:(?!\p{Latin})\p{L}[\p{M}·・]*+){1,15}+
      (?:[ ](?:(?!\p{Latin})\p{L}\p{M}*+){1,15}+){0,3}+(?=[^\p{L}]*+(?:\p{Latin}|\Z))""",
    regex.VERBOSE,
)
_MIN_WORDS = 3
_PLAINLY_ENGLISH = 0.3
_ENGLISH_CHANCE = 0.002


@cache
def everyday_words() -> frozenset[str]:
    """Function words, topic-neutral words and chat spellings."""
    return words("style", "function") | words("style", "general") | words("style", "informal")


def is_english(text: str) -> bool:
    """Text with no letters, or too few to tell, counts as English."""
    text = _NAME.sub(" ", text)
    if len(_OTHER_SCRIPT.findall(text)) > len(_LATIN.findall(text)):
        return False
    found = _WORD.findall(text.lower())
    if len(found) < _MIN_WORDS:
        return True
    # Short words such as "a", "no" and "me" are common to many languages.
    telling = [word for word in found if len(word) > 2]
    known = sum(word in everyday_words() for word in telling)
    if known >= min(max(2, _PLAINLY_ENGLISH * len(telling)), len(telling)):
        return True
    return bool(dict(_identifier().rank(" ".join(found)))["en"] > _ENGLISH_CHANCE)


def foreign_sentences(text: str) -> list[Span]:
    return [span for span in sentences(text) if not is_english(span.of(text))]


def require_english(text: str, subject: str = "The text") -> None:
    """Refuse text whose own prose, without quotations and code, is mostly in another language."""
    protected = protected_regions(text)
    prose = apply_edits(text, [Edit(span, " ", "", "") for span in protected])
    foreign = sum(len(span.of(prose)) for span in foreign_sentences(prose))
    if foreign > len(prose.strip()) / 2 and not is_english(prose):
        raise InputError(f"{subject} does not look like English, the only language Ownhand knows.")


@cache
def _identifier() -> Any:
    """Its own loader would unpack 68 MB into the temporary folder, which may be full."""
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

    with np.load(io.BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes()))) as model:
        return LanguageIdentifier(
            model["ptc"],
            model["pc"],
            model["classes"].tolist(),
            memoryview(model["nextmove"]),
            model["out_feat"].tolist(),
            norm_probs=True,
            tk_row=model["nextmove_row"].tolist(),
        )
