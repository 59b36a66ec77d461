"""A text with what every rule needs to know about it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import regex

from ownhand.text.edits import Span
from ownhand.text.identifiers import EMOJI
from ownhand.text.language import foreign_sentences
from ownhand.text.lexicon import plain
from ownhand.text.protected import merged, protected_regions
from ownhand.text.sentences import sentences
from ownhand.text.tokens import Token
from ownhand_resources import ROOT, words

WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)*")
# A word of its own: not part of a compound, a code or a pair such as "and/or".
START = r"(?<![\w'’/@#$&+=-]|\w\.)"
END = r"(?![\w/@&+=-]|['’.]\w)"

_NEXT_WORD = regex.compile(rf"[^\S\n]*+\n?[^\S\n]*+({WORD.pattern}|\d+)")
_PREVIOUS_WORD = regex.compile(rf"(?r)({WORD.pattern}|\d+)[^\S\n]*\n?[^\S\n]*")
_NOT_PROSE = regex.compile(r"\s*(?:[-*+•#>|]|\d+[.)]\s)")
_LOWER_I = regex.compile(rf"{START}i(?=['’ ])")


def rule_words(key: str) -> frozenset[str]:
    return words("rules", key)


@cache
def ordinary_words() -> frozenset[str]:
    """Words that the training writers hardly ever capitalize mid-sentence, so are not names."""
    return frozenset((ROOT / "panel" / "ordinary-words.txt").read_text(encoding="utf-8").split())


class Document:
    """`tokens` is empty when there is no parser; rules that need them then find nothing."""

    def __init__(
        self,
        text: str,
        tokens: Sequence[Token] = (),
        apostrophe: str = "'",
        locked: Iterable[str] = (),
    ) -> None:
        """`apostrophe` goes into new words if the text has none to go by."""
        self.text = text
        self._fallback_apostrophe = apostrophe
        self.tokens = tokens
        self.sentences = sentences(text)
        # No rule may change a protected region, or a sentence in another language.
        self._protected = merged(protected_regions(text, locked) + foreign_sentences(text))
        self._protected_ends = [span.end for span in self._protected]
        self._sentence_starts = [span.start for span in self.sentences]
        self._token_starts = [token.start for token in tokens]

    def is_protected(self, span: Span) -> bool:
        index = bisect_right(self._protected_ends, span.start)
        return index < len(self._protected) and self._protected[index].overlaps(span)

    def sentence_at(self, position: int) -> Span:
        """The last sentence that starts at or before `position`, else the first."""
        return self.sentences[max(0, bisect_right(self._sentence_starts, position) - 1)]

    def opens_sentence(self, position: int) -> bool:
        return self.sentence_at(position).start == position

    def is_prose(self, position: int) -> bool:
        """Whether the line at `position` is neither a heading nor an item of a list."""
        return not _NOT_PROSE.match(self.text, self.text.rfind("\n", 0, position) + 1)

    def word_after(self, position: int) -> str:
        """The next word in plain form, or "" if punctuation or a paragraph break comes first."""
        match = _NEXT_WORD.match(self.text, position)
        return plain(match[1]) if match else ""

    def word_before(self, position: int) -> str:
        match = _PREVIOUS_WORD.match(self.text, max(0, position - 60), position)
        return plain(match[1]) if match else ""

    def words_before(self, position: int) -> list[str]:
        """The sentence so far, or its last stretch if it is endless."""
        start = max(self.sentence_at(position).start, position - 400)
        return [plain(word) for word in WORD.findall(self.text, start, position)]

    def is_negated(self, position: int) -> bool:
        return any(
            word in rule_words("negations") or word.endswith(("n't", "dont", "cant", "snt", "dnt"))
            for word in self.words_before(position)
        )

    def index_from(self, position: int) -> int:
        """The index of the first token at or after `position`."""
        return bisect_left(self._token_starts, position)

    def token_from(self, position: int) -> Token | None:
        index = self.index_from(position)
        return self.tokens[index] if index < len(self.tokens) else None

    def tag_from(self, position: int) -> str:
        token = self.token_from(position)
        return token.tag if token else ""

    def token_range(self, span: Span) -> range:
        return range(self.index_from(span.start), self.index_from(span.end))

    def dress(self, phrase: str, span: Span) -> str:
        """`phrase` as this writer would type it at `span`."""
        old = span.of(self.text)
        phrase = regex.sub(r"\b[iI]\b", self._pronoun, phrase).replace("'", self._apostrophe)
        # The capital of "I" or "OK" says nothing about its place in the sentence.
        if regex.match(r"(?:I|OK)\b", old):
            is_capital = self.opens_sentence(span.start) and self.capitalizes
        else:
            is_capital = old[:1].isupper()
        return phrase[:1].upper() + phrase[1:] if is_capital else phrase

    def as_opening(self, word: str) -> str:
        """`word` moved to the start of a sentence."""
        return word[:1].upper() + word[1:] if self.capitalizes and word.islower() else word

    @cached_property
    def capitalizes(self) -> bool:
        firsts = [self.text[span.start] for span in self.sentences]
        return sum(map(str.isupper, firsts)) >= sum(map(str.islower, firsts))

    @cached_property
    def is_casual(self) -> bool:
        chat = words("style", "informal") - rule_words("not_only_chat")
        found = (word for word in WORD.findall(self.text) if len(word) > 2)
        is_chatty = any(word.lower() in chat and not word.isupper() for word in found)
        return is_chatty or not self.capitalizes or bool(EMOJI.search(self.text))

    @cached_property
    def is_grim(self) -> bool:
        """Whether it speaks of harm or loss anywhere, so that nothing cheerful may be added."""
        return any(plain(word) in rule_words("grim") for word in WORD.findall(self.text))

    @cached_property
    def _apostrophe(self) -> str:
        curly, straight = self.text.count("’"), self.text.count("'")
        return "’" if curly > straight else "'" if straight else self._fallback_apostrophe

    @cached_property
    def _pronoun(self) -> str:
        return "i" if _LOWER_I.search(self.text) or not self.capitalizes else "I"


def as_inner(word: str) -> str | None:
    """A sentence's first word moved inside one, or None if it might be a name."""
    stem = plain(word).partition("'")[0]
    if stem == "i" or word.islower():
        return word
    is_ordinary = stem in ordinary_words() and word[1:] == word[1:].lower()
    return word.lower() if is_ordinary else None
