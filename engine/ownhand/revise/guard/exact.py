"""The guard for the rules' small edits. It needs no model, and reads a text of any length."""

from collections.abc import Sequence
from functools import cache

import regex

from ownhand.text.document import WORD
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import plain
from ownhand.text.protected import protected_regions
from ownhand_resources import table, words

_TOKEN = regex.compile(rf"\b[wb]/[oc]\b|{WORD.pattern}|[.,?]")
_NUMBER = regex.compile(r"(?:(?<![\w-])[-+−]|[$€£¥<>~])?\.?\d+(?:[.,:/-]\d+)*(?:%|\p{L}+)?")
# "<3" is a heart when nothing is being compared.
_HEART = regex.compile(r"(?<!\S)<3(?=[.!]*\s*(?:\n|\Z))")
_ABBREVIATION = regex.compile(r"\b(?:\p{L}\.){2,}")
_QUESTION = regex.compile(r"[!?]*\?[!?]*")
# A rule that drops a filler may not leave a sentence that ends in "is".
_UNFINISHED = regex.compile(r"(?i)\b(?:is|are|was|were)\b(?!\W+\w)")
_STRETCH = regex.compile(r"(\p{L})\1{2,}")
_BARE_NEGATIVE = regex.compile(r"(do|does|did|is|are|was|were|have|has|had|would|could|should)n'?t")
_SHORT_HAD = regex.compile(r"'d(?= (?:\p{L}+ )?been\b)")
_CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would", "s": "is"}
_TAKES_CLITIC = ("it", "that", "there", "he", "she", "what", "who", "here")


class ExactGuard:
    """A rule swaps one listed form for another, so only its neighbours can come to harm."""

    def __init__(self, locked: Sequence[str] = ()) -> None:
        self._locked = locked
        self._original = cache(self._read)

    def objection(self, original: str, revised: str) -> str | None:
        """The kind of thing that `revised` has changed, or None if the rules find nothing."""
        (before, faults), (after, new_faults) = self._original(original), self._read(revised)
        changed = (kind for kind in before if before[kind] != after[kind])
        return next(changed, "grammar" if new_faults > faults else None)

    def _read(self, text: str) -> tuple[dict[str, object], int]:
        """What must stay the same, and the faults of grammar, which must not grow."""
        facts: dict[str, object] = {
            "protected text": [span.of(text) for span in protected_regions(text, self._locked)],
            "figure": _NUMBER.findall(_HEART.sub("", text)),
            "abbreviation": _ABBREVIATION.findall(text.lower()),
            "question": len(_QUESTION.findall(text)),
            "negation": sum(w in words("guard", "negations") for w in spelled_out(text).split()),
        }
        return facts, count_broken(text) + len(_UNFINISHED.findall(text))


def count_broken(text: str) -> int:
    """The traces of careless edits."""
    return sum(len(pattern.findall(text)) for pattern in _broken_grammar())


def spelled_out(text: str) -> str:
    """In lower case, with contractions and chat spellings written in full."""
    phrases, chat, said = table("guard")["phrases"], table("guard")["spelled_out"], []
    tokens = map(_unstretched, _TOKEN.findall(_SHORT_HAD.sub(" had", plain(text))))
    for word in " ".join(chat.get(token, token) for token in tokens).lower().split():
        stem, _, clitic = word.partition("'")
        if negative := _BARE_NEGATIVE.fullmatch(word):
            word = f"{negative[1]} not"
        elif (
            clitic in _CLITICS and word not in phrases and (clitic != "s" or stem in _TAKES_CLITIC)
        ):
            word = f"{stem} {_CLITICS[clitic]}"
        said.append(word)
    spelled = " ".join(said)
    # Twice, because a phrase may hold one that has to be spelled out first: "I dont have any".
    for _ in range(2):
        spelled = _phrases().sub(lambda match: str(phrases[match[0]]), spelled)
    return spelled


def _unstretched(word: str) -> str:
    doubled = _STRETCH.sub(r"\1\1", word)
    is_right = doubled == word or doubled in everyday_words()
    return doubled if is_right else _STRETCH.sub(r"\1", word)


@cache
def _phrases() -> regex.Pattern[str]:
    longest_first = sorted(table("guard")["phrases"], key=len, reverse=True)
    return regex.compile(rf"(?<!\S)(?:{'|'.join(longest_first)})(?!\S)")


@cache
def _broken_grammar() -> list[regex.Pattern[str]]:
    return [*map(regex.compile, table("guard")["broken_grammar"])]
