"""Contractions, written out or shortened only where grammar allows both."""

from collections.abc import Iterator, Mapping
from functools import cache

import regex

from ownhand.style.habits.choice import Choice
from ownhand.text.document import END, START, WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.tokens import SUBJECT_ROLES
from ownhand_resources import table

_HYPHENATED = regex.compile(r" \w+-")
_AFTER_IS = ("JJ", "DT", "NN", "VBG", "IN", "PRP", "CD", "WRB", "WP", "TO")


def negative_contractions(document: Document) -> Iterator[Choice]:
    for span, short, long, is_short in _find(document, "negative_contractions"):
        if is_short and not _is_inverted(document, span):
            yield Choice(
                "negative_contraction", span, "short", {"long": document.dress(long, span)}
            )
        elif not is_short and _negates_verb(document, span):
            yield Choice(
                "negative_contraction", span, "long", {"short": document.dress(short, span)}
            )


def verb_contractions(document: Document) -> Iterator[Choice]:
    for span, short, long, is_short in _find(document, "verb_contractions"):
        if is_short and (full := _written_out(document, span, long)):
            # "I have got" is stiffer than either "I've got" or "I have".
            others = {"long": document.dress(full, span)}
            is_fixed = document.word_after(span.end) == "got"
            yield Choice("verb_contraction", span, "short", {} if is_fixed else others)
        elif not is_short and _can_shorten(document, span, long):
            yield Choice("verb_contraction", span, "long", {"short": document.dress(short, span)})


def nouns_uncontracted(source: str, wording: str) -> str:
    """`wording` without the contractions on nouns that `source` lacks, as in "the advice's bad"."""

    def written_out(match: regex.Match[str]) -> str:
        full = regex.search(rf"(?i)\b{match[1]} (is|has)\b", source)
        is_pronoun = f"{match[1].lower()}'s" in table("rules")["verb_contractions"]
        if not full or is_pronoun or f"{match[1]}'s".lower() in source.lower():
            return match[0]
        return f"{match[1]} {full[1]}" + (match[2] or "") * (" got" in source)

    return regex.sub(r"\b(?!wh|how)(\w+)'s\b( got\b)?", written_out, wording)


def missing_apostrophes(document: Document) -> Iterator[Choice]:
    bare = bare_forms()
    for match in WORD.finditer(document.text):
        word, span = plain(match[0]), Span(*match.span())
        if not _is_plainly_cased(match[0]):
            continue
        if "'" in word and bare.get(word.replace("'", "")) == word:
            without = regex.sub("['’]", "", match[0])
            yield Choice("missing_apostrophe", span, "typed", {"left_out": without})
        elif word == "its" and _is_it_is(document, span):
            yield Choice(
                "missing_apostrophe", span, "left_out", {"typed": document.dress("it's", span)}
            )
        elif word in bare and is_bare_contraction(document, span):
            typed = match[0][0] + document.dress(bare[word], span)[1:]
            yield Choice("missing_apostrophe", span, "left_out", {"typed": typed})
            # A contraction all the same, and counted as one.
            kind = "negative" if bare[word].endswith("n't") else "verb"
            yield Choice(f"{kind}_contraction", span, "short", {})


def is_bare_contraction(document: Document, span: Span) -> bool:
    """Not "his wont", "the cant of the road", "0.5 mL im", or a name such as "Jony Ive"."""
    written = span.of(document.text)
    before, after = document.word_before(span.start), document.word_after(span.end)
    follows_name = regex.match(r"(?r)\w,? \p{Lu}\p{Ll}+\.? ", document.text, endpos=span.start)
    is_name = written[0].isupper() and (not after or follows_name or before in rule_words("titles"))
    if is_name or before in rule_words("possessives"):
        return False
    if written.lower() == "im":
        return _is_i_am(document, span)
    if written.lower() in ("wont", "cant") and before not in rule_words("subjects") | {"you"}:
        is_stranded = not after and before not in rule_words("before_verb") | rule_words("adverbs")
        return not (is_stranded or after in rule_words("after_noun"))
    return True


def _is_i_am(document: Document, span: Span) -> bool:
    before, after = document.word_before(span.start), document.word_after(span.end)
    earlier = WORD.findall(document.text[max(0, span.start - 12) : span.start].lower())
    is_dose = not rule_words("doses").isdisjoint([*earlier[-1:], after])
    if is_dose or not after or before in rule_words("before_im"):
        return False
    if not before or before in rule_words("before_clause"):
        return True
    so_far = {*document.words_before(span.start), after}
    is_medical = so_far & (rule_words("doses") | rule_words("before_im") - {"or", "get"})
    is_predicate = after in rule_words("after_im") or after.endswith("ing")
    is_foreign = regex.match(r" \p{Lu}\p{Ll}", document.text, pos=span.end)
    is_noun = before in rule_words("prepositions") or after in ("me", "him", "her", "and", "or")
    return is_predicate or not (is_medical or is_foreign or is_noun)


def _is_it_is(document: Document, span: Span) -> bool:
    """Not "its just reward" or "its really long tail"."""
    before, after = document.word_before(span.start), document.word_after(span.end)
    if after not in rule_words("after_bare_its") or _HYPHENATED.match(document.text, span.end):
        return False
    if after in ("a", "an", "the", "been", "because"):
        return True
    if not before or before in rule_words("before_clause") - {"and", "or", "like"}:
        return True
    third = document.word_after(_end_of_next_word(document, span.end))
    is_predicate = after in ("not", "so") or third in rule_words("after_is") | {"not", "so"}
    return is_predicate and before not in rule_words("prepositions")


def _negates_verb(document: Document, span: Span) -> bool:
    """Not "what you do not what you say", or "the truth is not everyone agrees"."""
    before, after = document.word_before(span.start), document.word_after(span.end)
    if after in ("only", "to"):
        return False
    verb = plain(span.of(document.text)).split()[0]
    if verb in ("is", "are", "was", "were"):
        earlier = set(document.words_before(span.start))
        if after in rule_words("question_words") and earlier & rule_words("question_words"):
            return False
        # "All I regret is not going": the "not" belongs to what is regretted.
        is_framed = before in rule_words("framing_nouns") or (
            before not in rule_words("subjects") | rule_words("subjects_or_objects")
            and after.endswith("ing")
            and bool(earlier & (rule_words("framing_nouns") | {"what"}))
        )
        return not is_framed
    if verb in ("cannot", "could", "should", "would"):
        return True
    no_verb = rule_words("question_words") | rule_words("prepositions") | {"because"}
    token = document.token_from(span.start)
    is_noun = before in rule_words("possessives") or bool(token and token.tag == "NN")
    return after not in no_verb and not is_noun


def _find(document: Document, name: str) -> Iterator[tuple[Span, str, str, bool]]:
    """Each use of a form in the table: its span, both forms, and whether it is the short one."""
    pattern, pairs = _compiled(name)
    for match in pattern.finditer(document.text):
        if _is_plainly_cased(match[0]) and plain(match[0]) in pairs:
            short, long = pairs[plain(match[0])]
            yield Span(*match.span()), short, long, plain(match[0]) == short


@cache
def _compiled(name: str) -> tuple[regex.Pattern[str], Mapping[str, tuple[str, str]]]:
    pairs = {form: pair for pair in table("rules")[name].items() for form in pair}
    forms = "|".join(form.replace("'", "['’]") for form in pairs)
    return regex.compile(f"{START}(?:{forms}){END}", regex.IGNORECASE), pairs


@cache
def bare_forms() -> Mapping[str, str]:
    rules = table("rules")
    shorts = [*rules["negative_contractions"], *rules["verb_contractions"]]
    ambiguous = rules["bare"]["ambiguous"].split()
    return {short.replace("'", ""): short for short in shorts if short not in ambiguous}


def _is_plainly_cased(phrase: str) -> bool:
    return phrase[1:] == phrase[1:].lower()


def _is_inverted(document: Document, span: Span) -> bool:
    """Whether the subject comes after the verb, as in "doesn't it?"."""
    before, after = document.word_before(span.start), document.word_after(span.end)
    if before in rule_words("subjects"):
        return False
    if after in rule_words("subjects") or before in rule_words("question_words"):
        return True
    following, earlier = document.token_from(span.end), document.words_before(span.start)
    if (after and following and following.role in SUBJECT_ROLES) or earlier[:1] == ["why"]:
        return True
    if "?" in document.sentence_at(span.start).of(document.text):
        return True
    has_subject = bool(before) and before not in rule_words("conjunctions")
    is_command = plain(span.of(document.text)) == "don't"
    return after in ("you", "ya", "u") or not (has_subject or is_command)


def _written_out(document: Document, span: Span, long: str) -> str | None:
    """Tell "is" from "has", and "would" from "had"; None where the next words do not settle it."""
    subject, verb = long.split()
    if subject in ("it", "you", "they") and _may_be_possessive(document, span):
        return None
    if verb not in ("is", "would"):
        return long
    position = span.end
    while (word := document.word_after(position)) in rule_words("adverbs"):
        position = _end_of_next_word(document, position)
    tag = document.tag_from(position) if word else ""
    if verb == "is":
        if word in ("been", "got"):
            return f"{subject} has"
        # "There's lots" passes, and "there is lots" does not.
        ahead = document.tokens[document.index_from(span.end) :][:4]
        if subject in ("there", "here") and any(token.tag == "NNS" for token in ahead):
            return None
        is_participle = word.endswith(("ed", "en", "ne", "had")) or word in rule_words(
            "same_as_participle"
        )
        is_sure = tag.startswith(_AFTER_IS) and not is_participle
        return long if is_sure or word in rule_words("after_is") else None
    if word in ("been", "better"):
        return f"{subject} had" if word == "been" else None
    is_sure = tag == "VB" and word not in rule_words("same_as_participle") and word[-2:] != "ed"
    return long if is_sure or word in rule_words("after_would") else None


def _may_be_possessive(document: Document, span: Span) -> bool:
    """ "It's tail" is a slip for "its tail", and "you're friend" for "your friend"."""
    if not plain(span.of(document.text)).endswith(("'s", "'re")):
        return False
    after, index = document.word_after(span.end), document.index_from(span.end)
    tags = [token.tag for token in document.tokens[index : index + 2]] if after else []
    if after == "own" or document.word_before(span.start) in rule_words("prepositions"):
        return True
    if not document.tokens:
        return after not in rule_words("after_is") | rule_words("adverbs") and after[-3:] != "ing"
    is_noun = [tag[:2] for tag in tags] == ["JJ", "NN"] or any(t[:2] == "NN" for t in tags[:1])
    return is_noun and after not in rule_words("after_is")


def _end_of_next_word(document: Document, position: int) -> int:
    match = WORD.search(document.text, position)
    return match.end() if match else len(document.text)


def _can_shorten(document: Document, span: Span, long: str) -> bool:
    subject, verb = long.split()
    after = document.word_after(span.end)
    before = document.words_before(span.start)[-4:]
    # A verb whose complement has moved or is left out keeps its stress: "who I am today".
    is_stranded = not after or after in rule_words("after_stranded")
    has_moved = any(
        word in rule_words("question_words") or word in ("as", "than", "here", "there")
        for word in before
    )
    if is_stranded or has_moved or (subject == "i" and before[-1:] in (["and"], ["or"])):
        return False
    index = document.index_from(span.start)
    if index + 1 >= len(document.tokens):
        return subject in ("i", "we", "they") and verb != "have"
    first, second = document.tokens[index], document.tokens[index + 1]
    if verb in ("have", "will", "would") and second.role != "aux":
        return False
    # "He's paid" and "I'd put" have a second reading.
    is_passive = subject in ("he", "she") and verb == "is" and second.role == "auxpass"
    if is_passive or (verb == "would" and after in rule_words("same_as_participle")):
        return False
    is_subject = first.role in SUBJECT_ROLES and first.head in (
        index + 1,
        second.head,
    )
    return after != "to" and (is_subject or first.tag == "MD")
