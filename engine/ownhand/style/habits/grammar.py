"""Small choices of grammar: relative pronouns, particles, negation and dropped subjects."""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.text.document import END, START, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import table

_NEGATED = regex.compile(
    rf"""{START}(?:
      (?P<verb>[Tt]here[ ](?:is|are|was|were))(?:(?P<any>(?:n['’]t|[ ]not)[ ]any)|[ ]no)
    | (?<=\b(?:I|i|[Ww]e|[Yy]ou|[Tt]hey)[ ])(?:(?P<any>do(?:n['’]t|[ ]not)[ ]have[ ]any)|have[ ]no)
    )(?=[ ]\p{{Ll}})""",
    regex.VERBOSE,
)
_COORDINATED = regex.compile(
    r"(?: [\p{L}'’-]+){1,6}?(?:,| and| but)(?! (?i:and|but|so|i|we|you|he|she|it|they)\b)\s"
)
_NEGATED_BE = regex.compile(
    rf"{START}(?P<subject>(?i:it|that|he|she|you|we|they))"
    rf"(?:['’](?:s|re) not| (?:is|are)n['’]t){END}"
)
_LIKE_A_THING = regex.compile(r" like (?!(?i:i|we|you|he|she|it|they|there)\b)")
_HELP = regex.compile(rf"{START}help(?:s|ed)?(?: (?:me|you|us|them))?(?P<gap> to | )(?=\p{{Ll}})")


def relative_pronouns(document: Document) -> Iterator[Choice]:
    """Only straight after the noun: with a comma between, the clause is an aside."""
    tokens = document.tokens
    for index, noun in enumerate(tokens[:-2]):
        word, name = tokens[index + 1], plain(noun.text)
        verb = tokens[word.head]
        if (verb.role, verb.head) != ("relcl", index) or word.start != noun.end + 1:
            continue
        span, following = Span(word.start, word.end), tokens[index + 2]
        is_subject = word.role in ("nsubj", "nsubjpass") and following.start == word.end + 1
        if word.text in ("who", "that") and is_subject:
            if name in rule_words("people_nouns"):
                forms = {"who": "who", "that": "that"}
                yield choice_among("relative_pronoun", span, word.text, forms)
            elif word.text == "that":
                yield Choice("relative_which", span, "that", {})
        elif word.text == "which" and is_subject and _is_indefinite(document, index):
            others = {"that": "that"} if _is_sought(document, index) else {}
            yield Choice("relative_which", span, "which", others)
        elif name not in rule_words("no_relative_nouns") and noun.tag in ("NN", "NNS"):
            if word.text == "that" and word.role == "dobj" and following.tag == "PRP":
                gap = Span(noun.end, following.start)
                yield Choice("object_relative", gap, "present", {"none": " "})
            elif word.tag == "PRP" and word.role == "nsubj" and _lacks_object(document, word.head):
                gap = Span(noun.end, word.start)
                yield Choice("object_relative", gap, "none", {"present": " that "})


def particles(document: Document) -> Iterator[Choice]:
    """With an object of two words, which reads well on either side."""
    tokens = document.tokens
    for index, verb in enumerate(tokens[:-3]):
        three = tokens[index + 1 : index + 4]
        for variant, particle, (first, noun) in (
            ("near", three[0], three[1:]),
            ("far", three[2], three[:2]),
        ):
            is_object = (noun.role, noun.head) == ("dobj", index) and first.tag in ("DT", "PRP$")
            if not is_object or particle.role != "prt" or noun.text in rule_words("not_objects"):
                continue
            span = Span(three[0].start, three[2].end)
            ends_phrase = document.word_after(span.end) in ("", "and", "but", "before", "because")
            is_spaced = span.of(document.text) == " ".join(token.text for token in three)
            # "a tent and a stove" is one object. The parser may hang its rest on the verb.
            noun_index = index + 1 + three.index(noun)
            goes_on = any(
                word.head == noun_index
                or (word.head == index and word.role in ("conj", "dobj") and word.tag[:1] != "V")
                for word in tokens[index + 4 : index + 40]
            )
            if (
                ends_phrase
                and is_spaced
                and not goes_on
                and (plain(verb.text), particle.text) in _separable()
            ):
                thing = f"{first.text} {noun.text}"
                forms = {"near": f"{particle.text} {thing}", "far": f"{thing} {particle.text}"}
                yield choice_among("particle", span, variant, forms)


def negated_objects(document: Document) -> Iterator[Choice]:
    for match in _NEGATED.finditer(document.text):
        span = Span(*match.span())
        is_question = "?" in document.sentence_at(span.start).of(document.text)
        is_fixed = document.word_after(span.end) in ("one", "way", "longer", "such", "doubt")
        if is_question or is_fixed or document.tag_from(span.end) not in ("NN", "NNS"):
            continue
        # In "I have no money and two kids" the "no" must not reach the kids.
        if _COORDINATED.match(document.text, span.end):
            continue
        verb = match["verb"]
        forms = {"no": f"{verb} no", "any": f"{verb}n't any"}
        if not verb:
            forms = {"no": "have no", "any": "don't have any"}
        dressed = {name: document.dress(form, span) for name, form in forms.items()}
        yield choice_among("negated_object", span, "any" if match["any"] else "no", dressed)


def dropped_subjects(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = _subject_pattern().match(document.text, sentence.start, sentence.end)
        if not match or "?" in sentence.of(document.text):
            continue
        span, written = Span(*match.span()), plain(match[0])
        for phrase, next_words in table("rules")["dropped_subjects"].items():
            forms = {"kept": phrase, "dropped": phrase.partition(" ")[2]}
            if written in forms.values() and document.word_after(span.end) in next_words:
                dressed = {name: document.dress(form, span) for name, form in forms.items()}
                variant = "kept" if written == phrase else "dropped"
                # "Seems like a nice guy" has lost a "he".
                if variant == "dropped" and _LIKE_A_THING.match(document.text, span.end):
                    dressed = {}
                yield choice_among("dropped_subject", span, variant, dressed)


def help_with_to(document: Document) -> Iterator[Choice]:
    for match in _HELP.finditer(document.text):
        verb, helper = document.token_from(match.end()), document.index_from(match.start())
        if not verb or verb.tag != "VB" or verb.head != helper:
            continue
        # "It helps to ask" says that asking helps.
        is_impersonal = {"it", "it'll", "it'd"} & set(document.words_before(match.start())[-6:])
        is_verb = document.tokens[helper].tag.startswith("VB")
        if is_verb and verb.role in ("xcomp", "ccomp") and not is_impersonal:
            variant = "present" if "to" in match["gap"] else "none"
            forms = {"present": " to ", "none": " "}
            yield choice_among("help_to", Span(*match.span("gap")), variant, forms)


def negated_be(document: Document) -> Iterator[Choice]:
    for match in _NEGATED_BE.finditer(document.text):
        subject, span = match["subject"].lower(), Span(*match.span())
        verb = "are" if subject in ("you", "we", "they") else "is"
        forms = {"verb": f"{subject}'{verb[1:]} not", "not": f"{subject} {verb}n't"}
        variant = next((name for name in forms if forms[name] == plain(match[0])), None)
        # "It's not been" is short for "has".
        tags = [token.tag for token in document.tokens[document.index_from(span.end) :][:2]]
        is_perfect = tags == ["RB", "VBN"] or document.tag_from(span.end) in ("VBN", "VBD")
        # In "all of you aren't" the pronoun is not the whole subject.
        is_part = document.word_before(span.start) in rule_words("prepositions") or (
            subject == "you" and document.word_before(span.start) in ("and", "or")
        )
        if (
            variant
            and not (is_perfect or is_part)
            and document.word_after(span.end) not in ("only", "been", "got")
        ):
            dressed = {name: document.dress(form, span) for name, form in forms.items()}
            yield choice_among("negated_be", span, variant, dressed)


def _is_indefinite(document: Document, noun: int) -> bool:
    """After "a" the clause picks the thing out. After "the" it may be an aside with no comma."""
    return any(plain(token.text) in ("a", "an", "any") for token in document.children(noun))


def _is_sought(document: Document, noun: int) -> bool:
    """In "I got a B which sucks" the clause is a remark on the whole sentence."""
    token = document.tokens[noun]
    is_wanted = plain(document.tokens[token.head].text) in (
        "need",
        "needs",
        "want",
        "wants",
        "find",
    )
    is_any = any(plain(child.text) == "any" for child in document.children(noun))
    return is_wanted or is_any or token.role in ("nsubj", "nsubjpass")


def _lacks_object(document: Document, verb: int) -> bool:
    return all(
        token.role not in ("dobj", "ccomp", "attr", "acomp") for token in document.children(verb)
    )


@cache
def _separable() -> frozenset[tuple[str, str]]:
    pairs = (entry.split(": ") for entry in table("rules")["separable"])
    return frozenset((form, particle) for forms, particle in pairs for form in forms.split())


@cache
def _subject_pattern() -> regex.Pattern[str]:
    phrases = list(table("rules")["dropped_subjects"])
    forms = "|".join([*phrases, *(phrase.partition(" ")[2] for phrase in phrases)])
    either_apostrophe = forms.replace("'", "['’]")
    return regex.compile(f"(?:{either_apostrophe}){END}", regex.IGNORECASE)
