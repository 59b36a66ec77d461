"""The writer's own name, in a sign-off or a declaration. The place gives it away, in any script."""

from collections.abc import Iterator
from functools import cache

from ownhand.privacy.details.name_kinds import in_public_lists
from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.text.edits import Span
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import FAMILY, GIVEN, WORD, entry

_PART = (
    r"\p{L}[\p{L}\p{M}]*+(?:['·・-]\p{L}[\p{L}\p{M}]*+)*+(?:(?<=\b(?:\p{L}|dr|mrs?|ms|[js]r))\.)?"
)
_NAME = rf"(?P<name>{_PART}(?:[ \u3000]{_PART}){{0,5}})"
_LINE_START, _LINE_END = (
    r"(?<=\A|[\r\n])[ \t]*",
    r"(?=[ \t]*(?:[,(|][^\r\n]{0,60})?\.?[ \t]*(?:[\r\n]|\Z))",
)
_LAST_LINES = r"(?=[^\r\n]*(?:[\r\n]+(?:[^\r\n]{1,60}|p\.?s\b[^\r\n]*)){0,5}\s*\Z)"
_SURE = (
    rf"""(?:{_LINE_START}|[.!?][ ])(?:\w+[ ]){{0,2}}<sign_offs>
    (?:[ ]\w+){{0,4}}[,.!:]?[ \t]*[\r\n]\s*(?:[-–—~][ ]?)?{_NAME}{_LINE_END}""",
    rf"(?:{_LINE_START}|[.!?][ ])<sign_offs>[,:]?[ ](?:[-–—~][ ]?)?{_NAME}(?=\.?\s*\Z)",
    rf"""\bi,[ ]{_NAME},[ ](?:\w+[ ])?(?:declare|hereby|confirm|certify|swear|state|affirm|am|of
    |wish|have|was|do)\b""",
    rf"{_LINE_START}(?:signed|signature|name|from)[ ]?:[ ]*{_NAME}{_LINE_END}",
)
_LIKELY = (
    rf"(?<=\S\s*[\r\n])[ \t]*(?:[-–—~]{{1,2}}[ ]?)?{_NAME}{_LINE_END}{_LAST_LINES}",
    rf"(?<=[.!?\ufffc])[ ]+(?:[-–—~]{{1,2}}[ ]?)?{_NAME}(?=\s*\Z)",
)


def find(text: str) -> Iterator[Clue]:
    public = cache(lambda: in_public_lists(text))
    for sources, is_sure in ((_SURE, True), (_LIKELY, False)):
        for match in (m for source in sources for m in pattern(source).finditer(text)):
            is_item = not is_sure and match.start("name") in public()
            if not is_item and _is_name(match["name"], is_sure):
                subject = " ".join(WORD.findall(match["name"].lower()))
                yield Clue(Span(*match.span("name")), "person", default="remove", subject=subject)


def _is_name(name: str, is_sure: bool) -> bool:
    """After "Regards", anything but plain words is a name; alone, it must look like one."""
    words = [word for word in WORD.findall(name) if len(word) > 1 or not word.isascii()]
    words = [w for w in words if w.lower() not in listed("name_particles") | listed("sure_titles")]
    if not words:
        return is_sure and name.isupper() and len(name) > 1
    if not pattern(r"\p{Latin}").search(name):
        return is_sure or len(name) <= 30
    entries = [entry(word) for word in words]
    plain = listed("small_words") | listed("not_names") | listed("public_names")
    is_named = [
        known.has(GIVEN) if known.is_ordinary else word.lower() not in everyday_words()
        for word, known in zip(words, entries, strict=True)
    ]
    is_cased = all(word[0].isupper() for word in words)
    if any(word.lower() in plain - listed("also_names") for word in words) and not (
        is_sure and is_cased and entries[0].has(GIVEN) and len(words) > 1
    ):
        return False
    if is_sure:
        is_surname = [known.has(FAMILY) for known in entries]
        return (is_cased and (any(is_named) or all(is_surname))) or all(is_named)
    is_given = entries[0].has(GIVEN) and (len(words) > 1 or not entries[0].is_ordinary)
    is_whole = all(
        named or known.has(FAMILY) for named, known in zip(is_named, entries, strict=True)
    )
    is_unknown = len(words) > 1 and is_cased and not any(known.is_ordinary for known in entries)
    return is_unknown or (is_given and is_whole and (is_cased or not entries[0].is_ordinary))
