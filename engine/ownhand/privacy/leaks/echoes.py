"""What a text shares with the writer's own lists and samples."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import TypeAlias

import regex

from ownhand.privacy.leaks.clue import Clue, listed
from ownhand.text import lexicon
from ownhand.text.edits import Span
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import WORD, entry, plain
from ownhand_resources import table

_Wording: TypeAlias = tuple[set[str], set[str]]

_PHRASE_WORDS = 3
_RUN = regex.compile(rf"{WORD.pattern}(?:[ ,-]{{1,2}}{WORD.pattern})*+")
_MISSPELLABLE = regex.compile(r"(?<![\w'’.@/-])\p{L}[a-z]{3,24}(?![\w'’@/-]|\.\w)")
_RIGHT_FORM_IS_COMMONER = 8


def terms(text: str, wanted: Iterable[str]) -> Iterator[Clue]:
    """In any case, and inside links and file names too."""
    for term in sorted({term.strip() for term in wanted} - {""}, key=lambda t: (-len(t), t)):
        body = r"[\s_.-]*".join(map(regex.escape, term.replace("’", "'").split()))
        whole = rf"(?<![\p{{L}}\d]){body}(?:(?<=\p{{L}})s?(?!\p{{L}})|(?![\p{{L}}\d]))"
        for match in regex.finditer(whole, text, regex.IGNORECASE | regex.FULLCASE):
            yield Clue(Span(*match.span()), "term", default="remove", subject=term.casefold())


def misspellings(text: str, samples: Sequence[str]) -> Iterator[Clue]:
    own, _ = _seen(tuple(samples))
    for match in _MISSPELLABLE.finditer(text):
        word = match[0].lower()
        known = entry(word)
        if word not in own or known.marks or word in everyday_words() | listed("not_slips"):
            continue
        right = lexicon.correction(word)
        # An unusual plural is a choice, not a slip.
        if right is None or word == f"{right}s":
            continue
        if entry(right).authors >= _RIGHT_FORM_IS_COMMONER * known.authors:
            general = right.capitalize() if match[0][0].isupper() else right
            yield Clue(Span(*match.span()), "misspelling", general)


def rare_phrases(text: str, samples: Sequence[str]) -> Iterator[Clue]:
    """Stretches that the samples have too, with two pairs of words that few others write."""
    _, own = _seen(tuple(samples))
    for run in _RUN.finditer(text):
        found = list(WORD.finditer(text, *run.span()))
        forms = [plain(word[0]) for word in found]
        start = 0
        while start + _PHRASE_WORDS <= len(forms):
            end = start + _PHRASE_WORDS - 1
            while end < len(forms) and " ".join(forms[end - _PHRASE_WORDS + 1 : end + 1]) in own:
                end += 1
            # Two are enough, and a text that is itself a sample is one long stretch.
            pairs = pairwise(forms[start:end])
            rare = len(list(islice((p for p in pairs if not lexicon.is_common_pair(*p)), 2)))
            if end - start >= _PHRASE_WORDS and rare >= (2 if end - start < 5 else 1):
                yield Clue(Span(found[start].start(), found[end - 1].end()), "rare_phrase")
                start = end
            else:
                start = end - 1


def regional_spellings(text: str) -> Iterator[Clue]:
    others = _other_spellings()
    for match in WORD.finditer(text):
        if other := others.get(match[0].lower()):
            dressed = other.upper() if match[0].isupper() else match[0][0] + other[1:]
            yield Clue(Span(*match.span()), "regional", dressed)


@lru_cache(maxsize=1)
def _other_spellings() -> dict[str, str]:
    found = {}
    for line in table("spelling")["pairs"].strip().splitlines():
        american, british, *endings = line.split()
        for ending in (ending.strip("-") for ending in endings):
            found[british + ending] = american + ending
            # Other American forms, such as "realize", are met on both sides of the Atlantic.
            if american.endswith(("or", "er")):
                found[american + ending] = british + ending
    return found


@lru_cache(maxsize=2)  # The profile, and an earlier post.
def _seen(samples: tuple[str, ...]) -> _Wording:
    """The words of the samples, and their phrases."""
    words, phrases = set[str](), set[str]()
    for run in (run for sample in samples for run in _RUN.finditer(plain(sample))):
        last = deque[str](maxlen=_PHRASE_WORDS)
        for word in WORD.finditer(run[0]):
            words.add(word[0])
            last.append(word[0])
            if len(last) == _PHRASE_WORDS:
                phrases.add(" ".join(last))
    return words, phrases
