"""What the tagger finds writers saying of themselves, in words that no rule foresaw."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import regex

from ownhand.privacy.leaks.clue import TAKEN, Clue, listed
from ownhand.privacy.leaks.tagger import KINDS, TOKEN, Floats, chances
from ownhand.text.edits import Span
from ownhand.text.sentences import sentences

_LIKELY = 0.2
"""A finding is a run of words that are each this likely to tell something."""
_ENOUGH = 0.6
"""Their chances add up to this, so a doubtful word alone is not one."""
_SURE = 0.7
"""Where the writer is not mentioned, as in "Night porter here", one word is this likely."""
_CLEAR_KIND = 0.6
"""If no kind has this share of the chances, the finding gets the most general one."""
_JUST_AFTER = 4
_MOST_READ = 80
_MOST_TOKENS = 10
_CLAUSE_BREAK = regex.compile(rf"[,;:()\[\]!?—{TAKEN}]|but$|because$")
_WORD_START = regex.compile(r"(?r)(?:\w{1,20}[-/&'.]?){0,2}")
_WORD_END = regex.compile(r"(?:[-/&'.]?\w{1,20}){0,2}")


def find(text: str, found: Sequence[Clue]) -> Iterator[Clue]:
    """`found` is what the rules have found. They know better where a detail begins and ends."""
    told = {i for c in found if c.kind in KINDS for i in range(c.span.start, c.span.end)}
    for tokens in readings(text):
        words = [token[0].lower() for token in tokens]
        for first, last, kind in _telling(words, chances(words)):
            span = _whole_words(text, tokens[first].start(), tokens[last].end())
            if told.isdisjoint(range(span.start, span.end)):
                yield Clue(span, kind)


def readings(text: str) -> Iterator[list[regex.Match[str]]]:
    """The tokens of each sentence. Unpunctuated text is one endless sentence, and is cut."""
    for sentence in sentences(text):
        tokens = list(TOKEN.finditer(text, sentence.start, sentence.end))
        for start in range(0, len(tokens), _MOST_READ):
            yield tokens[start : start + _MOST_READ]


def _telling(words: Sequence[str], by_kind: Floats) -> Iterator[tuple[int, int, str]]:
    """The first and last word of each run that tells something, and its kind."""
    chance = 1 - by_kind[:, 0]

    def is_likely(place: int) -> bool:
        return bool(chance[place] >= _LIKELY) and not _CLAUSE_BREAK.match(words[place])

    runs = [list(run) for likely, run in groupby(range(len(words)), is_likely) if likely]
    for run in runs:
        while len(run) > _MOST_TOKENS:
            run.pop(0 if chance[run[0]] < chance[run[-1]] else -1)
        while run and not words[run[0]][0].isalnum():
            run.pop(0)
        while run and (not words[run[-1]][0].isalnum() or words[run[-1]] in listed("loose_ends")):
            run.pop()
        if chance[run].sum() >= _ENOUGH and _is_about_writer(words, run, chance):
            sums = by_kind[run, 1:].sum(axis=0)
            is_clear = sums.max() >= _CLEAR_KIND * sums.sum()
            yield run[0], run[-1], KINDS[1 + int(sums.argmax())] if is_clear else "situation"


def _is_about_writer(words: Sequence[str], run: Sequence[int], chance: Floats) -> bool:
    """The writer is mentioned before it or just after, or else nobody is and the tagger is sure."""
    if not listed("me").isdisjoint(words[: run[-1] + 1 + _JUST_AFTER]):
        return True
    is_worded = any(words[place].isalpha() for place in run)
    is_unowned = listed("others").isdisjoint(words[: run[0]])
    return is_worded and is_unowned and bool(chance[run].max() >= _SURE)


def _whole_words(text: str, start: int, end: int) -> Span:
    """An edit must not leave half of "co-directing" or "4.5" behind."""
    before, after = _WORD_START.match(text, 0, start), _WORD_END.match(text, end)
    return Span(before.start() if before else start, after.end() if after else end)
