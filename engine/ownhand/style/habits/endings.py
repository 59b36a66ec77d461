"""How sentences end. No rule adds an exclamation mark, which would change the tone."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.text.document import WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.sentences import count_words, ends_in_abbreviation

_MARKS = regex.compile(r"(?<=[\p{L}\d)%])[!?]+(?=\s|\Z)")
_DOTS = regex.compile(
    rf"(?<=\w\w)(?P<dots>\.{{2,}}+|…)(?:(?=\s*?(?:\n|\Z))| ?(?P<word>{WORD.pattern}))"
)
_OPEN_LIST = regex.compile(r"(?r), (?!and |or )\p{L}+(?: \p{L}+)?\Z")
_INVERSION = regex.compile(
    r"\b(?:(?:do|did|can|could|would|will|should|are|have) (?:i|you|u|we|they)"
    r"|(?:does|is|would|will|should) (?:it|that|this|there|he|she|anyone|anybody)|am i)\b|, right\Z"
)
_CLAUSE = 400  # The most characters that are read before dots.
_SHORTEST_SENTENCE = 4
_SHORTEST_PARAGRAPH = 9  # A shorter line with no stop may be a title or a greeting.


def closing_stops(document: Document) -> Iterator[Choice]:
    text = document.text
    for index, sentence in enumerate(document.sentences):
        is_last = index == len(document.sentences) - 1
        gap = "" if is_last else text[sentence.end : document.sentences[index + 1].start]
        if not (is_last or gap.count("\n") > 1) or not document.is_prose(sentence.end):
            continue
        habit = "final_stop" if is_last else "paragraph_stop"
        body = sentence.of(text)
        if regex.search(r"\p{L}\.\Z", body) and not ends_in_abbreviation(text, sentence.end - 1):
            yield Choice(habit, Span(sentence.end - 1, sentence.end), "stop", {"none": ""})
        elif _wants_stop(document, sentence, is_last):
            mark = {} if _may_be_question(body) else {"stop": "."}
            yield Choice(habit, Span(sentence.end, sentence.end), "none", mark)


def emphatic_marks(document: Document) -> Iterator[Choice]:
    for match in _MARKS.finditer(document.text):
        span = Span(*match.span())
        variant = "single" if len(match[0]) == 1 else "repeated"
        if "?" in match[0]:
            yield choice_among("question_mark", span, variant, {"single": "?"})
            continue
        forms = {"single": "!"}
        # "5!" may be a factorial, and "Yahoo! is" a name.
        is_name = document.capitalizes and regex.match(r" \p{Ll}", document.text, pos=span.end)
        is_factorial = regex.match(r"(?r)(?:\d|\b[knx])", document.text, endpos=span.start)
        if not is_factorial and not is_name:
            forms["stop"] = "."
        yield choice_among("exclamation", span, variant, forms)


def trailing_dots(document: Document) -> Iterator[Choice]:
    text, start = document.text, 0
    for match in _DOTS.finditer(text):
        opening = max(document.sentence_at(match.start()).start, start, match.start() - _CLAUSE)
        so_far, word, start = text[opening : match.start()], match["word"], match.end("dots")
        before = [*map(plain, WORD.findall(so_far))]
        is_aside = bool(word and before) and before[-1] in rule_words("asides") and len(before) < 3
        if not before or (before[-1] in rule_words("unfinished") and not is_aside):
            continue
        # After a list the dots say "and so on", and after an "if" the sentence is not over.
        is_open = before[0] in rule_words("subordinators") and "," not in so_far
        if _may_be_question(so_far) or _OPEN_LIST.search(so_far) or (is_open and not word):
            continue
        if word is None:
            yield Choice("trailing_off", Span(*match.span()), "dots", {"mark": "."})
            continue
        is_clause = plain(word).partition("'")[0] in rule_words("clause_starts")
        is_apart = (is_clause and len(before) > 1) or (word.istitle() and not is_clause)
        mark = f". {document.as_opening(word)}" if is_apart and not is_open else f", {word}"
        yield Choice("trailing_off", Span(*match.span()), "dots", {"mark": mark})


def _wants_stop(document: Document, sentence: Span, is_last: bool) -> bool:
    body = sentence.of(document.text)
    is_alone = (
        "\n" in document.text[max(0, sentence.start - 2) : sentence.start] or not sentence.start
    )
    shortest = _SHORTEST_PARAGRAPH if is_alone and not is_last else _SHORTEST_SENTENCE
    last_line = body.rsplit("\n", 1)[-1]
    ends_in_word = regex.search(r"(?r)(?<=\s)(?:\p{L}[\p{L}'’-]+|\d+)\Z", last_line)
    return (
        bool(ends_in_word)
        and count_words(last_line) >= shortest
        and last_line.split()[-1] not in rule_words("smileys")
        and not document.is_protected(Span(sentence.end - 1, sentence.end))
    )


def _may_be_question(sentence: str) -> bool:
    lead_in = rule_words("conjunctions") | {"also", "ok", "okay", "hey", "wait", "lol"}
    first = next((w for w in map(plain, WORD.findall(sentence)) if w not in lead_in), "")
    stems = {regex.sub(r"(?:n't|'.*)$", "", first), regex.sub(r"(?:nt|s)$", "", first)}
    is_asked = stems & (rule_words("question_words") | rule_words("question_verbs"))
    return bool(is_asked or _INVERSION.search(plain(sentence)))
