"""What the sentence around a detail says, and how new words are fitted into it."""

from bisect import bisect_right
from dataclasses import replace
from typing import Literal, TypeAlias

import regex

from ownhand.privacy.leaks.clue import TAKEN, Clue, pattern
from ownhand.text.edits import Span
from ownhand.text.sentences import sentences

Tie: TypeAlias = Literal["close", "loose"] | None
"""Of a name to the writer: "loose" if it is only part of their story, None if it is public."""

_REACH = 200
"""Unpunctuated text is one endless sentence, so no more than this is read on either side."""
_ARTICLE = regex.compile(r"(?i)(?:an?|the) ")
_VOWEL_SOUND = regex.compile(r"(?i)(?!uni|us[eu]|eu|one\b)[aeiou]|hour|hon[eo]")
_REST_OF_CLAUSE = r"(?:(?!\s(?:and|but|so)\s)[^,;.!?\n]){0,100}"
_NEW_SUBJECT = r"\s(?:and|but|so)\s(?=(?:my|our|i|we|s?he|they)\s)"
_PAST = r"\b(?:(?<!getting\s)\w+[^e\W]ed|<past_verbs>)\b"
_OPINION = r"""\b(?:i|we)(?:'d|\swould|\sdon'?t|\sdo|\salso|\sreally)?\s<opinion_verbs>\b
    | \bmy\s(?:opinion|experience|view|advice|guess|point|understanding)\b"""


class Context:
    def __init__(self, text: str, is_first_person: bool = False) -> None:
        self.text = text
        self._sentences = sentences(text) or [Span(0, len(text))]
        self._starts = [sentence.start for sentence in self._sentences]
        firsts = [text[start : start + 1] for start in self._starts]
        self.has_capitals = sum(map(str.isupper, firsts)) >= sum(map(str.islower, firsts))
        self.is_first_person = is_first_person or bool(pattern(r"\b<me>\b").search(text))

    def sentence(self, span: Span) -> Span:
        whole = self._sentences[max(0, bisect_right(self._starts, span.start) - 1)]
        start = min(span.start, max(whole.start, span.start - _REACH))
        return Span(start, max(span.end, min(whole.end, span.end + _REACH)))

    def before(self, source: str, span: Span) -> regex.Match[str] | None:
        """A match that ends where `span` starts."""
        return pattern(f"(?r)(?:{source})").match(self.text, self.sentence(span).start, span.start)

    def after(self, source: str, span: Span) -> regex.Match[str] | None:
        return pattern(source).match(self.text, span.end)

    def says(self, source: str, span: Span) -> bool:
        return bool(pattern(source).search(self.sentence(span).of(self.text)))

    def opens(self, span: Span) -> bool:
        return bool(self.before(r"""(?:^|\A)[\s"“(*•-]*|[.!?]["”]?\s+""", span)) or (
            span.start == self.sentence(span).start
        )

    def is_personal(self, span: Span) -> bool:
        """The sentence tells of the writer, and not only of what they think."""
        told = pattern(_OPINION).sub("", self.sentence(span).of(self.text))
        return bool(pattern(r"\b<me>\b(?<!(?-i:US))").search(told))

    def is_common_noun(self, span: Span) -> bool:
        """A writer who uses capitals would have given one to a name."""
        is_cased = self.has_capitals and not self.says(r"(?-i:\bi\b)", span)
        return is_cased and span.of(self.text).islower()

    def is_past(self, span: Span) -> bool:
        """By its clause, or by its sentence if the clause only says when or where."""
        left, right = self.before(r"[^,;]*", span), self.after(_REST_OF_CLAUSE, span)
        *earlier, opening = pattern(_NEW_SUBJECT).split(left[0] if left else "")
        words = f"{opening} {right[0] if right else ''}"
        is_bare = len(words.split()) <= 3 and not earlier
        if is_bare or pattern(r"\s*(?:on|at|in|during|after)\b").match(words):
            words = self.sentence(span).of(self.text)
        is_ahead = pattern(
            r"\b(?:will|going\sto|gonna|due|scheduled|next\s(?:week|month|year))\b|'ll\b"
        ).search(words)
        return not is_ahead and bool(pattern(_PAST).search(words))

    def fitted(self, clue: Clue) -> Clue:
        """With its new words in the right case, the right article, and no stray space."""
        span, words = clue.detail or clue.span, clue.general
        if clue.is_left_out:
            following = self.after(rf",?\s+(?P<word>[^\s{TAKEN}]+)", span)
            if following and (self.opens(span) or self._article(span)):
                span, words = Span(span.start, following.end()), following["word"]
            else:
                gap = self.before(r"[^\S\n]*", span)
                return replace(clue, detail=Span(gap.start() if gap else span.start, span.end))
        if not words:
            return clue
        article = self._article(span)
        if article or self.before(r"\b(?:the|my|our|your|their|his|its)\s|<owners>", span):
            words = _ARTICLE.sub("", words, 1) if _ARTICLE.match(words) else words
        if article:
            span, words = Span(article.start(), span.end), f"a {words}"
        words = regex.sub(r"\ban? (?=(\S+))", lambda m: _article(m[1]), words)
        old = span.of(self.text)
        if self.sentence(span).of(self.text).isupper():
            words = words.upper()
        elif self.opens(span) and (old[0].isupper() or not old[0].isalpha()) and self.has_capitals:
            words = words[0].upper() + words[1:]
        return replace(clue, general=words, detail=span, is_left_out=False)

    def _article(self, span: Span) -> regex.Match[str] | None:
        """The indefinite one. The letter of "plan A" is none."""
        found = self.before(r"\ban?\s", span)
        is_letter = found and found[0].strip() == "A" and not self.opens(Span(*found.span()))
        return None if is_letter and not self.sentence(span).of(self.text).isupper() else found


def _article(word: str) -> str:
    return "an " if _VOWEL_SOUND.match(word) else "a "
