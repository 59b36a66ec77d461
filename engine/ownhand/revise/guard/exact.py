"""The guard for the rules' small edits. It needs no model, and reads a text of any length."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import regex

from ownhand.revise.guard.numbers import NUMBER_WORDS
from ownhand.text.document import WORD, ordinary_words
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import entry, plain
from ownhand.text.protected import protected_regions
from ownhand_resources import table, words

_TOKEN = regex.compile(rf"\b[wb]/[oc]\b|{WORD.pattern}|[.,?]")
_NUMBER = regex.compile(r"(?:(?<![\w-])[-+−]|[$€£¥<>~])?\.?\d+(?:[.,:/-]\d+)*(?:%|\p{L}+)?")
# "<3" is a heart when nothing is being compared.
_HEART = regex.compile(r"(?<!\S)<3(?=[.!]*\s*(?:\n|\Z))")
_ABBREVIATION = regex.compile(r"\b(?:\p{L}\.){2,}")
_QUESTION = regex.compile(r"[!?]*\?[!?]*")
_EXCLAMATION = regex.compile(r"!(?<![!?]!)(?<=(?P<sentence>[^.!?\n]{0,200})!)!*+(?!\?)")
# Before a clause, "since" gives a reason. Beside a perfect or a past tense, it may give a time.
_CAUSAL_SINCE = regex.compile(
    r"\bsince(?<!\b(?:have|has|had|been|ever)\b[^.?]{0,200})"
    r"(?= (?:i|you|it|we|they|he|she|there|that|this|my|your|the|most|\p{L}+s)\b"
    r"(?= \w+ \w)(?![^.,?]* (?:was|were|had|did|began|started|left|came|got|went)\b))"
)
_OPENING = regex.compile(r"(?r)(?:\A|[\n.!?…:])\W*")
_STRETCH = regex.compile(r"(\p{L})\1{2,}")
_BARE_NEGATIVE = regex.compile(r"(do|does|did|is|are|was|were|have|has|had|would|could|should)n'?t")
_SHORT_HAD = regex.compile(r"'d(?= (?:\p{L}+ )?been\b)")
_CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would", "s": "is"}
_TAKES_CLITIC = ("it", "that", "there", "he", "she", "what", "who", "here")


@dataclass(frozen=True)
class _Facts:
    exact: Mapping[str, object]
    """Must be the same afterwards."""
    capped: Mapping[str, int]
    """Must not grow."""
    words: Sequence[str]
    names: Sequence[str]
    inner_names: frozenset[str]


class ExactGuard:
    def __init__(self, locked: Sequence[str] = ()) -> None:
        self._locked = locked
        self._originals: dict[str, _Facts] = {}

    def objection(self, original: str, revised: str) -> str | None:
        """The kind of thing that `revised` has changed, or None if the rules find nothing."""
        if original not in self._originals:
            self._originals[original] = self._read(original)
        before, after = self._originals[original], self._read(revised)
        for kind, facts in before.exact.items():
            if after.exact[kind] != facts:
                return kind
        for kind, count in before.capped.items():
            if after.capped[kind] > count:
                return kind
        remaining = iter(after.words)
        keeps_names = all(name in remaining for name in before.names)
        new_names = after.inner_names - set(before.words)
        return None if keeps_names and not new_names else "name"

    def _read(self, text: str) -> _Facts:
        spelled = spelled_out(text)
        classes: dict[str, Counter[str]] = {
            kind: Counter() for kind in table("guard_exact")["classes"]
        }
        for word in spelled.split():
            for kind, member in _classes().get(word, ()):
                classes[kind][member] += 1
        found, names, inner_names = [], [], set()
        for match in WORD.finditer(text):
            word = match[0].replace("’", "'")
            found.append(word)
            opens = _OPENING.match(text, max(0, match.start() - 20), match.start()) is not None
            if _is_name(word, opens):
                names.append(word)
                if not opens:
                    inner_names.add(word)
        protected = protected_regions(text, self._locked)
        exact = {
            "protected text": [span.of(text) for span in protected],
            "figure": _NUMBER.findall(_HEART.sub("", text)),
            "abbreviation": _ABBREVIATION.findall(text.lower()),
            "question": len(_QUESTION.findall(text)),
            **classes,
        }
        broken = count_broken(text) + count_broken(text, "guard_exact")
        exclaimed = [match["sentence"] for match in _EXCLAMATION.finditer(text)]
        grave = sum(
            not regex.search(table("guard_exact")["glad"], sentence) for sentence in exclaimed
        )
        capped = {"tone": grave, "grammar": broken}
        return _Facts(exact, capped, found, names, frozenset(inner_names))


def count_broken(text: str, name: str = "guard") -> int:
    """The traces of careless edits that a table lists."""
    return sum(len(pattern.findall(text)) for pattern in _broken_grammar(name))


def _is_name(word: str, opens_sentence: bool) -> bool:
    if word == word.lower():
        return False
    stem = spelled_out(word).partition(" ")[0]
    if stem in ("", "i") or regex.fullmatch(
        r"(?i)ok|lo+l|lmf?ao+|a?(?:ha)+h?|(?:he){2,}|x?d", word
    ):
        return False
    if word.isupper() and len(word) > 1:
        is_shouted = stem in everyday_words() or (len(stem) > 4 and entry(stem).is_ordinary)
        return not is_shouted or word in words("guard", "acronyms")
    is_known = stem in ordinary_words() or stem in everyday_words() or stem in _classes()
    return not (opens_sentence and is_known and word[1:] == word[1:].lower())


def spelled_out(text: str) -> str:
    """In lower case, with contractions and chat spellings written in full."""
    phrases = table("guard_exact")["spelled_out"]
    said = []
    chat = table("guard")["spelled_out"]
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
    return _CAUSAL_SINCE.sub("because", spelled)


def _unstretched(word: str) -> str:
    doubled = _STRETCH.sub(r"\1\1", word)
    return (
        word
        if doubled == word
        else doubled
        if doubled in everyday_words()
        else _STRETCH.sub(r"\1", word)
    )


@cache
def _phrases() -> regex.Pattern[str]:
    longest_first = sorted(table("guard_exact")["spelled_out"], key=len, reverse=True)
    return regex.compile(rf"(?<!\S)(?:{'|'.join(longest_first)})(?!\S)")


@cache
def _classes() -> Mapping[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for kind, entries in table("guard_exact")["classes"].items():
        for member in [*entries.split(), *(NUMBER_WORDS if kind == "number" else ())]:
            for word in member.split("="):
                found.setdefault(word, []).append((kind, member))
    return found


@cache
def _broken_grammar(name: str) -> list[regex.Pattern[str]]:
    return [*map(regex.compile, table(name)["broken_grammar"])]
