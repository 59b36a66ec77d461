"""Laughter, smileys and opening fillers. None is ever added here.

No rule can tell a joke from a threat, so a laugh or a face goes only from a sentence that says the
same without it. Elsewhere a common one can take its place.
"""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.text.document import END, START, WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import table

_LAUGH = r"(?:[Ll]o+l(?:ol)*|LOL|[Ll]mf?ao+|LMF?AO+|a?[Hh]a(?:ha)+h?|[Hh]ehe+|[Hh]ah)"
_LAUGHS = ("lol", "haha")
_INNER_WORD = regex.compile(r"(?<=\p{L}) (\p{Ll}+ly)(?= \p{L})")
_SHORTEST_REST = 3


def asides(document: Document) -> Iterator[Choice]:
    """A laugh, a face or a filler after a clause."""
    for habit, pattern in _aside_patterns().items():
        for match in pattern.finditer(document.text):
            rest = _without_aside(document, match)
            if rest is not None:
                may_go = habit == "opener" or _is_needless(document, match)
                yield Choice(
                    habit, Span(*match.span()), "present", {"none": rest} if may_go else {}
                )


def markers(document: Document) -> Iterator[Choice]:
    """Which laugh or face it is."""
    for match in _marker_pattern().finditer(document.text):
        span, face = Span(*match.span()), match["face"]
        if document.word_before(span.start) in rule_words("mention_words") and not face:
            continue
        space = " " if document.text[max(0, span.start - 1) : span.start].strip() else ""
        if not face or face in rule_words("laughing_faces"):
            variant = match[0].lower() if match[0].lower() in ("lol", "haha") else "own"
            is_capital = match[0].istitle() and document.opens_sentence(span.start)
            forms = {w: (space if face else "") + (w.title() if is_capital else w) for w in _LAUGHS}
            yield choice_among("laugh", span, variant, forms)
        elif face in rule_words("glad_faces") | rule_words("sad_faces"):
            common = ":)" if face in rule_words("glad_faces") else ":("
            variant = "plain" if match[0] == common else "own"
            yield choice_among("face", span, variant, {"plain": space + common})


def openers(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = _opener_pattern().match(document.text, sentence.start, sentence.end)
        if (
            not match
            or len(WORD.findall(document.text, match.start("word"), sentence.end)) < _SHORTEST_REST
        ):
            continue
        # "Honestly speaking" and "to be honest with you" are longer phrases.
        word = match["word"]
        if word in ("though", "tho"):
            continue
        is_clause = plain(word).partition("'")[0] in rule_words("after_opener")
        # "Man, woman and child" is a list, and "OH" a state.
        first = match[0].partition(",")[0]
        may_be_noun = first.lower() in ("man", "like", "well") or first in ("OH", "UM", "UH")
        if may_be_noun and document.tag_from(match.start("word")) in ("", "NN", "NNS", "NNP", "VB"):
            is_clause = is_clause and not first.isupper()
        else:
            is_clause = is_clause or bool(match["comma"])
        if is_clause and word not in table("spelling")["cased"]:
            is_capital = match[0][0].isupper() and word.islower()
            rest = word[0].upper() + word[1:] if is_capital else word
            habit = "laughter" if match["laugh"] else "opener"
            opening = plain(document.text[match.start("word") : sentence.end])
            may_go = not match["laugh"] or _is_earnest(document, opening)
            yield Choice(habit, Span(*match.span()), "present", {"none": rest} if may_go else {})


def intensifiers(document: Document) -> Iterator[Choice]:
    for match in _INNER_WORD.finditer(document.text):
        if match[1] not in rule_words("intensifiers"):
            continue
        before, after = document.word_before(match.start()), document.word_after(match.end())
        # Beside a negation it is a hedge or a denial: "not really", "I really don't".
        is_negative = document.is_negated(match.end() + len(after) + 1)
        is_question = "?" in document.sentence_at(match.start()).of(document.text)
        is_meant = after == match[1] or not after
        # Before an adjective, "really" is a degree.
        is_degree = match[1] == "really" and document.tag_from(match.end()) not in ("VBP", "VBD")
        if before in rule_words("intensified_after") and not (
            is_negative or is_question or is_meant or is_degree
        ):
            others = {"none": ""} if _is_only_emphasis(document, match) else {}
            yield Choice("intensifier", Span(*match.span()), "present", others)


def _is_only_emphasis(document: Document, match: regex.Match[str]) -> bool:
    """ "I literally died" is a figure of speech, and "what I actually said" a contrast."""
    word, after = match[1], document.word_after(match.end())
    contrasts = rule_words("question_words") | {"if", "whether", "than", "unless"}
    if word == "literally" or not contrasts.isdisjoint(document.words_before(match.start())):
        return False
    if word == "actually" or after in rule_words("stance_verbs"):
        return True
    is_manner = document.tag_from(match.end()) in ("", "VBD", "VBN", "VBG")
    return word == "honestly" and not is_manner


def _is_needless(document: Document, match: regex.Match[str]) -> bool:
    """Whether the words before a laugh or a face show the same mood by themselves."""
    said = plain(document.text[document.sentence_at(match.start() - 1).start : match.start()])
    faces = set(regex.findall(_faces(), match[0]))
    if faces and faces <= rule_words("sad_faces"):
        return not rule_words("grim").isdisjoint(WORD.findall(said))
    if _is_earnest(document, said) or regex.search(rf"\b{_LAUGH}\Z", said):
        return True
    # "Good luck lol" doubts that there will be any.
    is_warm = faces and faces.isdisjoint(rule_words("laughing_faces") | rule_words("sad_faces"))
    return (
        bool(is_warm) and said.startswith(tuple(table("rules")["cheers"])) and not document.is_grim
    )


def _is_earnest(document: Document, said: str) -> bool:
    """A second clause, or "thanks for nothing", may hold the joke."""
    is_simple = not regex.search(r"[,;]|\b(?:but|and|so i|maybe|for nothing)\b", said)
    return said.startswith(tuple(table("rules")["earnest"])) and is_simple and not document.is_grim


def _without_aside(document: Document, match: regex.Match[str]) -> str | None:
    """What has to stand in the aside's place, since it often doubles as a full stop."""
    before = document.word_before(match.start())
    if before in rule_words("mention_words"):
        return None
    is_closed = document.text[match.start() - 1] in ".!?…"
    if match["word"] is None:
        is_punctuated = document.text[match.end() : match.end() + 1] in tuple(".!?,)")
        if is_closed and is_punctuated:
            return None
        return "" if is_closed or is_punctuated or not document.capitalizes or not before else "."
    word: str = match["word"]
    if is_closed:
        return f" {document.as_opening(word)}"
    if word in rule_words("conjunctions"):
        return f", {word}"
    starts_clause = word[0].isupper() or plain(word).partition("'")[0] in rule_words(
        "clause_starts"
    )
    is_complete = before and before not in rule_words("unfinished")
    return f". {document.as_opening(word)}" if starts_clause and is_complete else None


@cache
def _faces() -> str:
    return "|".join(map(regex.escape, sorted(rule_words("smileys"), key=len, reverse=True)))


@cache
def _marker_pattern() -> regex.Pattern[str]:
    face = rf"(?:(?<!\S)|(?=\p{{So}}))(?P<face>{_faces()})(?P=face)*+(?=[\s.!?,]|\Z)"
    return regex.compile(rf"{START}{_LAUGH}{END}|{face}")


@cache
def _aside_patterns() -> dict[str, regex.Pattern[str]]:
    faces = _faces()
    closers = "|".join(table("rules")["closers"])
    then = rf"(?:(?=[.!?,)]|[^\S\n]*(?:\n|\Z))| (?P<word>{WORD.pattern}))"
    after_text = r"(?<=[\p{L}\d.!?…])"
    return {
        "laughter": regex.compile(rf"{after_text},? {_LAUGH}{END}{then}"),
        "opener": regex.compile(rf"{after_text},? (?:{closers}){END}{then}"),
        "smiley": regex.compile(rf"{after_text}(?: |(?=\p{{So}}))(?:{faces})+{then}"),
    }


@cache
def _opener_pattern() -> regex.Pattern[str]:
    always = "|".join(table("rules")["openers"])
    with_comma = "|".join(table("rules")["openers_with_comma"])
    return regex.compile(
        rf"(?:(?P<laugh>{_LAUGH})|(?i:{always})|(?i:{with_comma})(?=,))"
        rf"(?P<comma>,?) (?P<word>{WORD.pattern})"
    )
