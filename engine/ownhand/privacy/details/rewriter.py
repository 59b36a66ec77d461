"""The rewriter generalizes what the table has no phrase for, one detail at a time.

Told to make several details vaguer at once, a model leaves some in and drops other facts. So it is
asked about one, and its answer is used only if the detail is gone, the rest of the sentence stays,
and the original entails it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import regex

from ownhand.models.encoders import EntailmentModel
from ownhand.models.generator import Generator, Prompt, Request
from ownhand.privacy.finding import DOUBTFUL, HIDDEN_MARK, Finding
from ownhand.privacy.leaks.clue import listed
from ownhand.privacy.result import places, reach
from ownhand.progress import Checkpoint, part
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.lexicon import entry, plain
from ownhand.text.sentences import count_words, sentences
from ownhand.text.surrogates import without_surrogates
from ownhand_resources import table

_KINDS = ("age", "family", "health", "role", "tenure")
"""A situation or an amount is too often the point of the post."""
_MOST_DETAILS, _MOST_WORDS = 12, 45
_SLACK = 3
"""So many words on either side of a detail may change with it."""
_ENTAILS = 2.0
"""In log odds: a probability of 0.88."""
_EVERYONES = 400
"""A word that so many of the lexicon's authors use tells nothing by itself."""
_FIGURE = regex.compile(r"\d")
_TOKEN = regex.compile(r"\w+(?:['’-]\w+)*|\S")


def open_details(
    text: str, findings: Sequence[Finding], locked: Sequence[str]
) -> list[tuple[Span, Finding]]:
    """Each with its sentence, the most telling first. A post without a telling detail has none."""
    if not any(finding.default == "generalize" for finding in findings):
        return []
    spans = [span for span in sentences(text) if count_words(span.of(text)) <= _MOST_WORDS]
    spans = [s for s in spans if not any(places(words, s.of(text)) for words in locked)]
    found = [
        (span, finding)
        for finding in findings
        if _is_open(finding, finding.span.of(text))
        for span in spans
        if span.start <= finding.span.start and finding.span.end <= span.end
    ]
    return sorted(found, key=lambda pair: pair[1].fits)[:_MOST_DETAILS]


def _is_open(finding: Finding, words: str) -> bool:
    """A doubtful detail or a figure may be the point, so no answer about it could be applied."""
    has_figure = finding.kind in ("family", "role") and _FIGURE.search(words)
    is_sure = finding.kind in _KINDS and finding.fits < DOUBTFUL and not has_figure
    return is_sure and finding.proposal is None and bool(_telling(words))


def generalize(
    text: str,
    findings: Sequence[Finding],
    asked: Sequence[tuple[Span, Finding]],
    generator: Generator,
    entailment: EntailmentModel,
    checkpoint: Checkpoint,
) -> tuple[Finding, ...]:
    """`findings`, in which each of `asked` that got a sound answer has it as its proposal."""
    requests = [_request(text, sentence, finding) for sentence, finding in asked]
    answers = generator.write(_prompt(), requests, part(checkpoint, 0.0, 0.9))
    drafts = [
        (sentence, finding, edit)
        for (sentence, finding), own in zip(asked, answers, strict=True)
        for edit in _edits(text, sentence, finding, own)
    ]
    pairs = [
        (span.of(text), apply_edits(span.of(text), [edit.shifted(-span.start)]))
        for span, _, edit in drafts
    ]
    pairs = [(without_surrogates(old), without_surrogates(new)) for old, new in pairs]
    odds = entailment.log_odds(pairs, part(checkpoint, 0.9, 1.0))
    settled = {finding: finding for finding in findings}
    for (_, finding, edit), entails in zip(drafts, odds, strict=True):
        changed = replace(finding, default="generalize", _general=edit)
        others = (new for old, new in settled.items() if old != finding and old.kind != HIDDEN_MARK)
        if entails >= _ENTAILS and not any(reach(changed).overlaps(reach(o)) for o in others):
            settled[finding] = changed
    return tuple(settled.values())


def _prompt() -> Prompt:
    own = table("plain_phrases")["prompt"]
    return Prompt(
        own["instruction"], [(_asked(old, detail), new) for old, detail, new in own["examples"]]
    )


def _asked(sentence: str, detail: str) -> str:
    return f"Sentence: {sentence}\nDetail: {detail}"


def _request(text: str, sentence: Span, finding: Finding) -> Request:
    words, detail = (" ".join(span.of(text).split()) for span in (sentence, finding.span))
    return Request(
        without_surrogates(_asked(words, detail)), most_tokens=2 * count_words(words) + 12
    )


def _edits(text: str, sentence: Span, finding: Finding, answers: Sequence[str]) -> Iterator[Edit]:
    """For each answer that changes the words of the detail, and no others."""
    old = list(_TOKEN.finditer(text, sentence.start, sentence.end))
    inside = [n for n, token in enumerate(old) if Span(*token.span()).overlaps(finding.span)]
    for answer in answers:
        new = list(_TOKEN.finditer(answer))
        before, after = ([plain(token[0]) for token in side] for side in (old, new))
        opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        changes = [change for change in opcodes if change[0] != "equal"]
        if not changes:
            continue
        (_, first, _, new_first, _), (_, _, last, _, new_last) = changes[0], changes[-1]
        if first < inside[0] - _SLACK or last > inside[-1] + 1 + _SLACK:
            continue
        if first == last or new_first == new_last:
            # Words were only added or only left out, so the word before them is taken in.
            first, new_first = first - 1, new_first - 1
        if min(first, new_first) < 0:
            continue
        span = Span(old[first].start(), old[last - 1].end())
        words = answer[new[new_first].start() : new[new_last - 1].end()]
        if _is_vaguer(span.of(text), words, finding.span.of(text), answer):
            yield Edit(span, words, finding.kind, finding.reason)


def _is_vaguer(old: str, new: str, detail: str, answer: str) -> bool:
    """Its telling words are gone, no other has gone with them, and no name or figure has come."""
    before, after = ({*map(plain, _TOKEN.findall(side))} for side in (old, new))
    added = [word for word in _TOKEN.findall(new) if plain(word) not in before and word != ","]
    is_plain = all(entry(word).is_ordinary or word == "I" for word in added)
    lost = {word for word in before - after if _telling(word)} - _telling(detail)
    # A long way round, such as "a professional in the field of social work", hides nothing.
    is_brief = count_words(new) <= count_words(old) + _SLACK
    return is_plain and is_brief and not lost and not _telling(detail) & _telling(answer)


def _telling(words: str) -> set[str]:
    tokens = {plain(token) for token in _TOKEN.findall(words) if token[0].isalnum()}
    numbers = table("plain_phrases")["numbers"]
    return {
        word
        for word in tokens
        if word in numbers
        or (entry(word).authors < _EVERYONES and word not in listed("small_words"))
    }
