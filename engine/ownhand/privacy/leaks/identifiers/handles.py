"""User names, and what only looks like one: `@Override`, `@media`, `$total`."""

from collections.abc import Iterator

import regex

from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.privacy.leaks.identifiers.found import direct, follows
from ownhand.text.edits import Span
from ownhand.text.lexicon import GIVEN, correction, entry

_NAME = r"(?:\w|\\_|[.-](?=\w))"
_MENTION = (
    rf"(?<![\w@\\])@(?![\d.:,]+(?:[a-z]{{1,3}}|ish)?\b)(?P<name>\w{_NAME}{{1,60}})(?:@{_NAME}+)?"
)
_IN_CODE = r"""[({] | /(?!@)[a-z] | [ ](?:annotations?|decorators?|directives?|attribute|rule)\b
    | [ ](?:public|private|protected|def|class|async|fun|func|var|let)[ ]\w+[ ]?(?:[(:{=]|\w+\()"""
_BEFORE_CODE = (
    r"\b(?:annotation|decorator|directive|(?:annotate|decorate)d?(?:[ ]\w+){0,2}[ ]with)[ ]`?"
)
_HANDLES = (
    rf"(?<![\w/])/?u/{_NAME}{{3,30}}",
    r"(?<![\w.])[a-z][\w.]{1,31}\#\d{4}\b(?<!(?:<number_cues>|<account_cues>)\#\d{4})",
    r"(?<![\w./\\@-])(?=[a-z]+[._\d]\w)\w[\w.]{3,30}(?=[ ]on[ ]<platforms>\b)",
)
_CASHTAG = r"(?<![\w$])\$[a-z]\w{2,30}(?![\w$(=])"
_PAYING = r"\b(?:cash[ ]?(?:app|tag)|venmo|send|pay|tip|donate)\b[^.!?\n]{0,40}"
_NAMED = rf"""(?<![a-z])
    (?:(?P<sure>user[ _]?(?:name|id)|handle|gamertag|screen[ ]name)|<handle_cues>)
    (?:[ ](?:name|id|handle|tag|user(?:name)?))?["*]*
    (?:(?P<is>(?<!\buser)'s|[ ](?:is|was|as|under)|[ ]?[:=-]\**)?
      (?:[ ](?:me|at|on|as|it'?s|i'?m))*[ ] | (?P<is>[:=]))
    ["'(`]?(?P<it>[a-z](?:{_NAME}|\\){{2,40}}+)(?![@/(]|'\w)"""
_WITH_PASSWORD = (
    r"\buser(?:name)?:?[ ](?P<it>[\w.\\-]{3,40})(?=,?[ ](?:and[ ])?(?:pass(?:word)?|pwd?)\b)"
)
_LOOSE = r"(?<![\w./\\@-])[a-z]{2,20}(?:[._][a-z]{1,20}){0,2}[._][a-z]{0,20}\d{2,4}(?![\w/(]|\.\w)"


def find(text: str) -> Iterator[Clue]:
    for match in pattern(_MENTION).finditer(text):
        if _is_someone(match):
            yield direct(match.span(), "handle")
    for source in _HANDLES:
        for match in pattern(source).finditer(text):
            yield direct(match.span(), "handle")
    for match in pattern(_CASHTAG).finditer(text):
        is_named = regex.match(r"\$[A-Z][a-z]+[A-Z\d]|\$[a-z]{4,}\d\d", match[0])
        if is_named or follows(_PAYING, text, match.start()):
            yield direct(match.span(), "handle")
    for match in pattern(_NAMED).finditer(text, overlapped=True):
        if _is_handle(match):
            yield direct(match.span("it"), "handle")
    for match in pattern(_WITH_PASSWORD).finditer(text):
        if not entry(match["it"]).is_ordinary:
            yield direct(match.span("it"), "handle")
    for match in pattern(_LOOSE).finditer(text):
        yield Clue(Span(*match.span()), "handle")


def _is_someone(mention: regex.Match[str]) -> bool:
    text, name = mention.string, mention["name"].lower()
    if follows(r"\b<handle_cues>(?:[ ](?:is|as|at)|:)?[ ]", text, mention.start()):
        return True
    first, _, rest = name.partition(".")
    is_listed = {name, first + "."} & listed("not_mentions")
    if first in listed("mail_hosts") and rest:
        return False
    is_code = pattern(_IN_CODE).match(text, mention.end())
    is_introduced = follows(_BEFORE_CODE, text, mention.start())
    return not (is_listed or is_code or is_introduced or _is_class_name(mention))


def _is_class_name(mention: regex.Match[str]) -> bool:
    """As in "put @JsonCreator on the constructor"."""
    words = regex.findall(r"[A-Z][a-z]+", mention["name"])
    if "".join(words) != mention["name"] or entry(words[0]).has(GIVEN):
        return False
    text, reach = mention.string, r"[^.!?\n]{0,60}"
    return follows(rf"\b<code_words>\b{reach}", text, mention.start()) or bool(
        pattern(rf"{reach}\b<code_words>\b").match(text, mention.end())
    )


def _is_handle(named: regex.Match[str]) -> bool:
    name, known = named["it"], entry(named["it"])
    if len(name) < 4 or pattern(r"\.(?:<file_endings>|com|org|net|md|py|js)$").search(name):
        return False
    if regex.search(r"[_\d\\]|\b\w\.\w\w|\w\w\.\w", name):
        return sum(map(str.isdigit, name)) <= sum(map(str.isalpha, name))
    if not (named["is"] and name.isalpha()):
        return False
    is_new = not (known.marks or known.authors) and correction(name.lower()) is None
    return is_new or bool(named["sure"] and not known.is_ordinary and not known.authors)
