"""The words of a text, each with the signs that it is or is not part of a name."""

from dataclasses import dataclass
from functools import cached_property

import regex

from ownhand.privacy.leaks.clue import listed
from ownhand.text.edits import Span
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import (
    DICTIONARY,
    FAMILY,
    GIVEN,
    LARGE_PLACE,
    PLACE,
    PROPER,
    WORD,
    Entry,
    correction,
    entry,
)
from ownhand.text.sentences import sentences

_WHOLE_WORD = regex.compile(rf"(?<![\w<\\]|\br/|&){WORD.pattern}(?![\w>])")
_JOIN = regex.compile(
    r"[ -]|(?:'s)? |[ ]?&[ ]?"
    r"|(?<=\b(?:\p{Lu}|(?i:mrs?|ms|mx|dr|st|prof|sgt|rev|lt|capt|cpl|col|det|fr)))\. ?"
)
_OPENS = regex.compile(r"""(?r)(?:[:"“\n*>|\[]|\s[-–—]|[.!?…]|\p{Extended_Pictographic})[\s(*_]*""")
_ENDING = regex.compile(r"(?:ing|ed|ly|tion|ness|ish|ment|able|ize|ise|ful|less)s?$|(.)\1\1")
_RARE = 25
_HEADLINE_SHARE = 0.75


@dataclass
class Word:
    span: Span
    """Without a possessive ending."""
    text: str
    is_joined: bool
    """Nothing that would end a name stands between it and the word before."""
    has_telling_case: bool
    """It does not start a sentence, and is not in a headline or in shouting."""

    @cached_property
    def form(self) -> str:
        return self.text.lower()

    @cached_property
    def entry(self) -> Entry:
        return entry(self.form)

    @property
    def is_capital(self) -> bool:
        return self.text[0].isupper()

    @property
    def is_acronym(self) -> bool:
        return self.has_telling_case and self.text.isupper() and len(self.text) > 1

    @cached_property
    def is_marked(self) -> bool:
        """It has a capital that only a name explains."""
        is_acronym = self.text.removesuffix("s").isupper() and len(self.text) > 1
        if is_acronym or self.form.partition("'")[0] == "i":
            return self.has_telling_case and self.form in listed("legal_forms")
        return self.has_telling_case and self.is_capital and not self.is_small

    @cached_property
    def is_small(self) -> bool:
        is_name = self.has_telling_case and self.text.istitle() and self.form in ("will", "an")
        is_clipped = self.form.endswith(("n't", "'m", "'ve", "'re"))
        return (self.form in listed("small_words") or is_clipped) and not is_name

    @property
    def is_verb(self) -> bool:
        return self.form in listed("name_verbs") or self.form in listed("speech_verbs")

    @property
    def is_never_name(self) -> bool:
        return self.form in listed("not_names") or self.form.removesuffix("s") in listed(
            "not_names"
        )

    @property
    def is_title(self) -> bool:
        return self.form in listed("titles") or self.form in listed("sure_titles")

    @property
    def is_job(self) -> bool:
        return self.form in listed("jobs") and not self.entry.has(FAMILY)

    @property
    def is_company(self) -> bool:
        return self.form in listed("company_words") or self.form in listed("legal_forms")

    @property
    def is_rare(self) -> bool:
        return self.entry.authors < _RARE

    @property
    def is_namelike(self) -> bool:
        """An ordinary word that people are called too, such as "mark" or "grace"."""
        is_both = self.entry.has(PROPER) and (self.is_rare or self.entry.capitalized >= 8)
        return self.entry.has(GIVEN + FAMILY) and (is_both or self.form in listed("also_names"))

    @cached_property
    def is_listed_name(self) -> bool:
        """A known name that is no ordinary word."""
        known = self.entry
        if known.is_ordinary or self.is_never_name or self.form in everyday_words():
            return False
        if len(self.form) < (5 if self.is_acronym else 3):
            return False
        if known.has(PROPER) and known.has(GIVEN + FAMILY + PLACE + LARGE_PLACE):
            return True
        is_listed = known.has(GIVEN + LARGE_PLACE) or (
            known.has(FAMILY + PLACE) and len(self.form) > 5
        )
        return is_listed and (len(self.form) > 3 or known.has(GIVEN)) and not known.has(DICTIONARY)

    @cached_property
    def is_odd(self) -> bool:
        """Neither a word nor, by the look of it, a slip for one."""
        known, form = self.entry, self.form
        if known.is_ordinary or self.is_never_name or self.is_acronym or not 3 <= len(form) <= 24:
            return False
        if known.marks:
            return not known.has(DICTIONARY) and self.is_rare
        if known.authors or _ENDING.search(form) or not regex.search("[aeiouy]", form):
            return False
        if form in listed("jobs") or entry(form.removesuffix("s")).is_ordinary:
            return False
        # Any short string is one letter away from some word.
        return len(form) <= 5 or correction(form) is None


def read_words(text: str) -> list[Word]:
    words: list[Word] = []
    for sentence in sentences(text):
        found = list(_WHOLE_WORD.finditer(text, sentence.start, sentence.end))
        small = [match[0] for match in found[1:] if match[0].lower() in everyday_words()]
        capitals = sum(word[0].isupper() for word in small if len(word) > 1)
        is_headline = (capitals >= 2 and capitals >= _HEADLINE_SHARE * len(small)) or (
            sentence.of(text).isupper()
        )
        for number, match in enumerate(found):
            word = regex.sub(r"(?i)(?<=..)'(?:s|ll|d)$", "", match[0])
            start = match.start()
            is_joined = bool(words and _JOIN.fullmatch(text, words[-1].span.end, start))
            opens = not is_joined and (not number or _OPENS.match(text, max(0, start - 6), start))
            words.append(
                Word(Span(start, start + len(word)), word, is_joined, not (opens or is_headline))
            )
    return words
