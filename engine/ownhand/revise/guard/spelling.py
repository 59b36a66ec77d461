"""Puts informal text into the plain form that the parser and the entailment model were taught."""

from functools import cache

import regex

from ownhand.text import lexicon
from ownhand_resources import table

_WORD = regex.compile(r"(?<![\w/'&-])(?:[wb]/[oc]?(?!\w)|&(?= )|b4\b|\p{L}+(?:'\p{L}+)?(?![\w/&]))")
_STRAIGHT = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "−": "-"})
_STRETCH = regex.compile(r"(\p{Ll})\1{2,}")
_EMPHASIS = regex.compile(r"(?<!\w)[*_]+(?=\w)|(?<=[\w.,!?])[*_]+(?!\w)")
_DASH = regex.compile(r"\s*—\s*|\s+(?:–|--?)\s+|(?<=\p{L})--(?=\p{L})")
_SENTENCE_START = regex.compile(r"(?:^|(?<=\w\w[.!?] ))\p{Ll}(?=\p{Ll}*\b)")


def straightened(text: str) -> str:
    return text.translate(_STRAIGHT)


@cache
def marker(name: str) -> regex.Pattern[str]:
    """Finds a laugh, a mark of irony or a face."""
    return regex.compile(table("guard")["markers"][name])


def spelled_out(text: str) -> str:
    """Without laughs and faces, with chat spellings in full, and punctuated as a sentence."""
    text = straightened(text)
    for name in table("guard")["markers"]:
        text = marker(name).sub(" ", text)
    text = _DASH.sub(", ", _EMPHASIS.sub("", " ".join(text.split())))
    for pattern, plain in _respellings():
        text = pattern.sub(plain, text)
    return _punctuated(_WORD.sub(lambda word: _in_full(word[0]), text))


def _punctuated(text: str) -> str:
    """As a sentence, without the spaces and commas that a removed word leaves."""
    text = regex.sub(r"(?<=[.!?]) [,.!]+", "", " ".join(text.split()))
    text = regex.sub(r" (?=[,.!?;:](?!\w))|^[,.!; ]+(?!\d)|[,;: ]+$|,(?= ?[,.!?])", "", text)
    text = regex.sub(r"[!?]*\?[!?]*", "?", regex.sub(r"!+", "!", text))
    text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
    return text + "." if text[-1:].isalnum() else text


def _in_full(word: str) -> str:
    lower = word.lower()
    if (word.isupper() and len(word) <= 2) or (word.isupper() and lower in ("atm", "prob", "def")):
        return word
    if _STRETCH.search(word):
        doubled = _STRETCH.sub(r"\1\1", word)
        is_word = lexicon.entry(doubled).has(lexicon.DICTIONARY) and len(doubled) > 3
        word = doubled if is_word or doubled == "too" else _STRETCH.sub(r"\1", word)
        lower = word.lower()
    full: str = table("guard")["spelled_out"].get(lower) or table("spelling")["misspelled"].get(
        lower, word
    )
    return full


@cache
def _respellings() -> list[tuple[regex.Pattern[str], str]]:
    return [(regex.compile(old), new) for old, new in table("guard")["respelled"].items()]
