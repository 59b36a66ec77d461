"""Passwords, door codes, keys and tokens."""

from collections.abc import Iterator

import regex

from ownhand.privacy.leaks.clue import TAKEN, Clue, listed, pattern
from ownhand.privacy.leaks.identifiers.found import direct
from ownhand.text.lexicon import correction, entry

_KEY = r"""(?-i: -----BEGIN[ ][A-Z ]*PRIVATE[ ]KEY[A-Z ]*-----
      (?:(?s:.){1,8000}?-----END[ ][A-Z ]+-----|(?:\s*[\w+/=]{16,})+)
    | \b(?: [sr]k[-_](?=[\w-]*\d)[\w-]{16,} | gh[pousr]_\w{20,} | github_pat_\w{20,}
      | glpat-[\w-]{16,} | hf_[A-Za-z\d]{20,} | xox[a-z]-[\w-]{10,} | A[KS]IA[A-Z\d]{16}
      | AIza[\w-]{30,} | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
      | (?<=Bearer[ ])(?=\S*\d)[\w.~+/-]{12,}=* ) )"""
_VALUE = rf"""(?: (?P<mark>["'`])(?P<it>[^\n{TAKEN}]{{1,100}}?)(?P=mark)(?!\w)
    | (?:\*\*)?(?P<it>[^\s{TAKEN}]{{1,200}}?)(?=(?:\*\*)?[.,;:)"']*(?:[\s{TAKEN}]|\Z)) )"""
_LINK = r"""(?:(?:[ ](?:for|to|on|of|at)(?:[ ][\w'-]+){1,4}?)?["'*]*
    (?: [ ]?(?P<sign>[:=]>?|-(?=[ ]))\**[ ]?
      | (?:(?:[ ](?:still|always|really))?[ ](?P<verb>is|was|to|as|being|remains|of)|(?P<verb>'s))
        (?:[ ](?:still|just|now|literally|always|simply|currently|been|(?:set|reset|changed)[ ]to))*
        (?P<sign>:)?[ ] )
    | [ ]has[ ](?:always[ ])?(?P<verb>been)[ ] | ,?[ ]\(? )"""
_NAMED = rf"""(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))
    (?:(?P<word><password_cues>)|(?P<code><pin_cues>)|<key_cues>){_LINK}{_VALUE}"""
_AFTERWARDS = (
    r"(?<!\S)(?P<it>\S{4,60})[ ](?:is|was|as)[ ](?:my|our|the|his|her)[ ](?:\w+[ ])?password\b"
)
_FURTHER_ON = rf"""\b(?:(?P<word><password_cues>)(?:[ ][\p{{L}}']+){{1,5}}?
    | (?:code|number)[ ](?:for|to|on)[ ](?:the|my|our)[ ](?:\w+[ ])?<locks>)
    [ ](?:is|was):?[ ]{_VALUE}"""
_PAIR = r"""\b(?:log[ -]?in|logon|credentials|creds)(?:[ ](?:is|are|was|were|with|as)|:)[ ]
    (?P<it>[\w.@\\-]{2,60}[ ]?[/:][ ]?(?P<secret>\S{4,60}?))(?=[.,;)]*(?:\s|\Z))"""
_MORE_WORDS = r"(?:[ ](?!<small_words>\b)[\p{L}\d]+){2,23}(?=[.,;!\n]|\Z|[ ]<small_words>\b)"
_MORE_DIGITS = r"(?:[ ]\d{1,4}\b(?![ ]<counted>\b)){1,7}"
_CLAUSE_END = r"[.,;!)]|[ ]*$|[ ](?:and|but|so|for|if|on|btw|lol)\b"
_DESCRIBING = r"\w+(?:ed|ing|ly|ble|less|ful|ive|ous|ic|al|ure|ent|ant|ory)"


def find(text: str) -> Iterator[Clue]:
    for match in pattern(_KEY).finditer(text):
        yield direct(match.span(), "password")
    for match in pattern(_NAMED).finditer(text, overlapped=True):
        if end := _end_of_secret(match):
            yield direct((match.start("it"), end), "password")
    for match in pattern(_AFTERWARDS).finditer(text):
        if _is_mixed(match["it"]):
            yield direct(match.span("it"), "password")
    for match in pattern(_FURTHER_ON).finditer(text):
        if _is_mixed(match["it"]) or (not match["word"] and regex.match(r"\d{3}", match["it"])):
            yield direct(match.span("it"), "password")
    for match in pattern(_PAIR).finditer(text):
        if _is_mixed(match["secret"]):
            yield direct(match.span("it"), "password")


def _end_of_secret(match: regex.Match[str]) -> int | None:
    """None where the words after the label only speak of it, as in "my password is weak"."""
    value, end, text = match["it"], match.end("it"), match.string
    is_given = bool(match["sign"] or match["verb"])
    if not regex.search(r"[\p{L}\d]", value) or regex.match(r"[$%{<\[]+[\w ]+[%}>\]]+$", value):
        return None
    if value[0].isdigit() and regex.fullmatch(r"[\d#*-]+", value):
        more = pattern(_MORE_DIGITS).match(text, end)
        end = more.end() if more else end
        is_count = pattern(r"[ ](?:<counted>|char|digit|letter)").match(text, end)
        digits = sum(map(str.isdigit, text[match.start("it") : end]))
        is_pin = match["word"] or (match["code"] or "pass").lower() != "pass"
        is_long = digits >= (3 if is_pin else 6)
        return end if is_long and not is_count else None
    if not match["word"]:
        is_long = len(value) >= (4 if match["code"] else 8)
        return end if is_long and _is_mixed(value) and regex.search(r"\d", value) else None
    if match["mark"]:
        return end
    if _is_mixed(value):
        second = pattern(rf"[ ]{_VALUE}").match(text, end)
        return second.end() if second and second["it"].isalnum() and _is_mixed(second[0]) else end
    word = value.lower().rstrip("!?")
    if not is_given or word in listed("small_words"):
        return None
    more = pattern(_MORE_WORDS).match(text, end)
    if more and (match["sign"] or match["word"].lower().endswith("phrase")):
        return more.end()
    if word in listed("password_remarks"):
        return None
    known = entry(word)
    if word.isalpha() and not known.is_ordinary and (known.marks or not correction(word)):
        return end
    is_last = value[-1] == "!" or pattern(_CLAUSE_END).match(text, end)
    is_stated = match["sign"] or match["verb"].lower() in ("is", "was", "'s", "been")
    is_plain = word.isalpha() and not pattern(_DESCRIBING).fullmatch(word)
    return end if is_last and is_stated and is_plain else None


def _is_mixed(value: str) -> bool:
    """Unlike any word: it has digits, signs or capitals inside it."""
    value = value.rstrip("!?")
    if len(value) < 4 or pattern(r"\d+(?:st|nd|rd|th|\+?-[a-z]+)|\w+\(.*|[/(].*").fullmatch(value):
        return False
    return bool(regex.search(r"\p{L}.*\d|\d.*\p{L}|[@#$%^&*_+=~]|\w!\w|\p{Ll}\p{Lu}", value))
