"""Seeks a name that was found once everywhere else, and tells which names mean one thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from ownhand.privacy.leaks.clue import pattern
from ownhand.privacy.tags import NAMES, Tag, glue
from ownhand.text.edits import Span
from ownhand.text.lexicon import FAMILY, GIVEN, WORD, entry
from ownhand_resources import table, words

_COMPOUND = r"""(?<![\w\#@-])(?: [\#@]\w[\w-]*
      | [\w-]{1,80}+(?:\.[\w-]{1,40}){0,3}?\.<file_endings>\b )
    | (?<![^\W_])(?: [^\W_]++(?:_+[^\W_]++)+ | \p{L}{3,}+\d+\b )"""
_SHORTEST_INSIDE = 4
_OPENS_SENTENCE = regex.compile(r"(?r)(?:\A|[.!?:\r\n])\W*")


def name_words(text: str, tag: Tag) -> list[str]:
    """Those that name somebody or something, as they are written."""
    titles = words("stand_ins", "titles") | table("stand_ins")["title_roles"].keys() | glue()
    found = [word.removesuffix("'s") for word in WORD.findall(tag.span.of(text))]
    found = [word for word in found if len(word) > 1 and word.lower() not in titles]
    is_person = tag.label in ("self", "person")
    return [
        w for w in found if not entry(w).is_ordinary or (is_person and entry(w).has(GIVEN + FAMILY))
    ]


class Names:
    """The names that the tagger has found in a text."""

    def __init__(self, text: str, tags: Sequence[Tag]) -> None:
        self._text, self._tags = text, dict[str, Tag]()
        for tag in sorted((t for t in tags if t.label in NAMES), key=lambda t: not t.is_sure):
            own = name_words(text, tag)
            whole = WORD.findall(tag.span.of(text))
            # Together, ordinary words are a name too: Blue Heron.
            if len(whole) > 1 and all(word[0].isupper() for word in whole):
                own.append("".join(whole))
            # Two small letters are too often a word that we do not know.
            for word in (word for word in own if len(word) > 2 or not word.islower()):
                self._tags.setdefault(word.casefold(), tag)

    def is_in(self, string: str) -> bool:
        """Whether a link, a file name, a hashtag or a user name holds one of them."""
        parts = [p.casefold() for p in regex.findall(r"\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})", string)]
        # Inside an ordinary word it is no mention: "Anna" in "savannah".
        joined = "".join("/" if entry(p).is_ordinary and len(p) > 7 else p for p in parts)[:400]
        inner = (
            joined[start:end]
            for start in range(len(joined))
            for end in range(start + _SHORTEST_INSIDE, min(start + 30, len(joined)) + 1)
        )
        return any(n in self._tags and not entry(n).is_ordinary for n in (*parts, *inner))

    def mentions(self, free: str) -> Iterator[Tag]:
        """Those that stand as words in `free`, which is the text with what is taken blotted out."""
        for run in regex.finditer(rf"{WORD.pattern}(?:\s{{1,2}}{WORD.pattern})*+", free):
            own, position = list(WORD.finditer(free, *run.span())), 0
            while position < len(own):
                for size in (4, 3, 2, 1):
                    some = own[position : position + size]
                    if tag := self._named("".join(word[0] for word in some), some[0].start()):
                        yield replace(tag, span=Span(some[0].start(), some[-1].end()))
                        break
                position += size

    def _named(self, word: str, start: int) -> Tag | None:
        for form in (word, word.removesuffix("'s"), word.removesuffix("s")):
            if tag := self._tags.get(form.casefold()):
                # "Mark" is the name, but not "mark", nor "Mark my words".
                is_first = _OPENS_SENTENCE.match(self._text, max(0, start - 20), start)
                is_plain = entry(word).is_ordinary or entry(form).is_ordinary
                return None if is_plain and (is_first or not word.istitle()) else tag
        return None


def compounds(text: str) -> Iterator[Span]:
    """File names, hashtags and user names."""
    return (Span(*match.span()) for match in pattern(_COMPOUND).finditer(text))


def with_subjects(text: str, tags: Sequence[Tag]) -> list[Tag]:
    """Each of "Denise Okoro", "denise" and "Ms Okoro" gets one subject; "Sam Okoro" does not."""
    names = [
        tuple(w.casefold() for w in name_words(text, tag)) if tag.label in NAMES else ()
        for tag in tags
    ]
    groups = ["person" if tag.label == "self" else tag.label for tag in tags]
    holders, fullest = defaultdict[tuple[str, str], set[str]](set), dict[object, str]()
    for group, name in sorted(set(zip(groups, names, strict=True)), key=lambda own: -len(own[1])):
        longer = set.intersection(*(holders[group, word] for word in name)) if name else set()
        fullest[group, name] = full = longer.pop() if len(longer) == 1 else " ".join(name)
        for word in name:
            holders[group, word].add(full)
    return [
        replace(tag, subject=fullest[group, name] or " ".join(tag.span.of(text).casefold().split()))
        for tag, group, name in zip(tags, groups, names, strict=True)
    ]
