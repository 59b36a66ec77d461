"""Remarks quoted from a private talk. Whoever made one knows to whom, so it becomes reported."""

from collections.abc import Iterator

import regex

from ownhand.privacy.details.context import Context
from ownhand.privacy.leaks.clue import TAKEN, Clue, listed, pattern
from ownhand.text.edits import Span

_FITS = 0.02
_REMARK = r"""\b(?P<verb>said|says|(?:told|tells|texted|messaged|warned|emailed|dm'?e?d)
      \s(?:me|us|(?:\w+\sand\s)me|him|her|(?:an?|the|my)\s\w+|(?-i:\p{Lu}\p{Ll}+))|replied|answered
      |yelled|shouted|whispered|snapped|screamed|joked|muttered|announced|laughed\sand\ssaid|goes|texted
      |asked|asks|saying|(?:replied|answered|responded|\w+ed\s(?:it|me))\swith|call(?:ed|s)\s(?:me|her|him|us))
    (?P<to_me>\s(?:to|at)\s(?:me|us)|\sback)?(?:\s(?:in|at|on|over|during)(?:\s\w+){1,3}?|\s\w+ly)?
    (?P<it>(?:,?\s(?:and\si\squote|quote))?(?:\s(?P<link>to|that|an?))?[,:]?\s
      (?:["“](?P<words>[^"“”\n]{3,240})["”] | ['‘](?P<words>(?:[^'‘\n]|(?<=\w)'
    (?=\w)){3,240}+)'(?!\w)))"""
_WRITTEN = r"\b<documents>\b(?:\s\w+){0,2}\s|\b(?:it|which|that)\s(?:\w+\s)?"
_SPEAKER = r"""\b(?:s?he|they|<superiors>|<bosses>|<relatives>|<jobs>|(?-i:\p{Lu}\p{Ll}+)),?\s
    (?:[\w']+,?\s){0,5}(?<!\b(?:any|some|every)(?:one|body)\s|people\s)"""
_PRIVATE_NOTE = r"\b(?:note|card|text|voicemail)\b(?:\s\w+){0,4}\s"
_CLAUSE = r"""(?:i|we|you|s?he|it|they|th(?:at|is|ere|ese|ose)|the|my|our|your|if|when|people
    |(?:no|every|some|any)\s?(?:one|body|thing))\b"""
_AGREES = r"""\bi\s(?!(?:\w+ed|<past_verbs>|will|won't|would|can|can't|could|should|might)\b)
    |\b(?:mine|ours|myself)\b|\bi've\b"""
_UNQUOTED = " something I won't quote"
_OF_ONE = {
    "he": {"they're": "he's", "they'll": "he'll", "they'd": "he'd", "them": "him", "their": "his"},
    "she": {
        "they're": "she's",
        "they'll": "she'll",
        "they'd": "she'd",
        "them": "her",
        "their": "her",
    },
}
_ASIDES = r"^(?:<asides>,\s)+|,\s(?:<asides>|(?!too|please|now|right|again)\w+)(?=[.!]*$)"
_PRONOUN = regex.compile(r"(?i)\b(?:you're|you'll|you've|you'd|yourself|yours|your|you)\b")
_OWN = regex.compile(r"(?i)\b(?:i|i'm|im|i'll|i've|i'd|me|my|we|we're|we'll|our|us)\b")
_SHIFTED = {
    "you're": "I'm",
    "you'll": "I'll",
    "you've": "I've",
    "you'd": "I'd",
    "yourself": "myself",
    "yours": "mine",
    "your": "my",
    "i": "they",
    "i'm": "they're",
    "im": "they're",
    "i'll": "they'll",
    "i've": "they've",
    "i'd": "they'd",
    "me": "them",
    "my": "their",
    "we": "they",
    "we're": "they're",
    "we'll": "they'll",
    "our": "their",
    "us": "them",
}


def find(context: Context) -> Iterator[Clue]:
    for match in pattern(_REMARK).finditer(context.text) if context.is_first_person else ():
        whole = Span(*match.span())
        is_spoken = context.before(_SPEAKER, whole) and not context.before(_WRITTEN, whole)
        if TAKEN in match[0] or not (is_spoken or context.before(_PRIVATE_NOTE, whole)):
            continue
        span = Span(match.start("words") - 1, match.end())
        speaker = context.before(r"\b(?P<who>s?he)\s(?:[\w']+,?\s){0,5}", whole)
        general = _reported(match, speaker["who"].lower() if speaker else "they")
        reach = Span(*match.span("it"))
        if match["verb"].lower() == "goes":
            general, reach = f"says{general}", Span(match.start(), reach.end)
        is_ended = match["words"][-1] in ".!?" and not context.after(r"[.,]|\s+(?-i:\p{Ll})", span)
        yield Clue(
            span,
            "remark",
            general + "." * is_ended if general else "",
            reach,
            "generalize" if general else "keep",
            fits=_FITS,
            needs_others=True,
        )


def _reported(match: regex.Match[str], speaker: str) -> str:
    """With the space before it. What would not be a sound clause is not repeated at all."""
    if match["verb"].lower().startswith("call"):
        return " a name"
    words = pattern(_ASIDES).sub("", match["words"].strip()).rstrip(".!,")
    if len(words.split()) < 2:
        return ""
    first, rest = words.split(None, 1)
    if match["verb"].lower().endswith("with"):
        return " a remark" if len(words.split()) > 3 else ""
    is_command = (match["link"] or "").lower() == "to" or first.lower() in listed("commands")
    is_whole = is_command or pattern(rf"{_CLAUSE}|don'?t|do\snot").match(words)
    is_asked = match["verb"].lower().startswith("ask") and not is_command
    # Said to someone else, its "you" is not the writer.
    is_overheard = pattern(r"\w+\s(?!(?:me|us|and\ssaid)$)").match(match["verb"])
    is_whole = is_whole and not (is_overheard and _PRONOUN.search(words))
    if not is_whole or is_asked or regex.search(r"[?.!]", words) or pattern(_AGREES).search(words):
        return _UNQUOTED
    if first.lower() in listed("small_words") | listed("commands") or "'" in first:
        words = f"{first.lower()} {rest}"
    # The speaker's own pronouns go first, or the writer's new ones would be shifted again.
    words = _OWN.sub(lambda word: _own(word[0].lower(), speaker), words)
    words = regex.sub(r"(?i)\byou (?:people|guys|lot|all)\b", "people like me", words)
    words = _PRONOUN.sub(lambda word: _SHIFTED.get(word[0].lower()) or _you(word), words)
    for wrong, right in (("they am", "they are"), ("they was", "they were"), ("I are", "I am")):
        words = regex.sub(rf"\b{wrong}\b", right, words)
    words = regex.sub(r"\bI aren't\b", "I'm not", regex.sub(r"\bI were\b", "I was", words))
    if forbidden := regex.match(r"(?:don'?t|do not) (?!they|I\b)", words):
        return f" not to {words[forbidden.end() :]}"
    if is_command:
        return f" to {words}"
    return f" {words}" if words.startswith("that ") else f" that {words}"


def _own(pronoun: str, speaker: str) -> str:
    if speaker == "they" or pronoun.startswith(("we", "our", "us")):
        return _SHIFTED[pronoun]
    return _OF_ONE[speaker].get(_SHIFTED[pronoun], speaker)


def _you(word: regex.Match[str]) -> str:
    is_subject = pattern(r"(?r)(?:^|,\s|\b<clause_openers>\s)").match(word.string, 0, word.start())
    return "I" if is_subject else "me"
