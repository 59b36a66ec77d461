"""Rules on what can be checked exactly. Each says whether a revision breaks it."""

from collections import Counter
from itertools import pairwise

import regex

from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word
from ownhand.text import lexicon
from ownhand.text.quotations import QUOTATION
from ownhand_resources import words

_ABBREVIATION = regex.compile(r"\b(?:\p{L}\.){2,}")
_NEGATIVE_AFFIX = regex.compile(r"(?:un|in|im|ir|il|dis|non)(\w{3,})|(\w{3,})less(?:ly)?")
_MANY_AUTHORS = 40
_NOT_ALL = regex.compile(r"(?i)(?:\bnot|n't) (?:all|every\w*|always|necessarily)\b")


def alters_quotation(old: Reading, new: Reading) -> bool:
    quoted = (match["inside"].strip(" ,.") for match in QUOTATION.finditer(old.typed))
    return any(inside not in new.typed for inside in quoted)


def alters_number(old: Reading, new: Reading) -> bool:
    return _has_lost_number(old, new) or _has_lost_number(new, old)


def _has_lost_number(one: Reading, other: Reading) -> bool:
    def stated(reading: Reading) -> Counter[tuple[str, str]]:
        return Counter((number.value, number.qualifier) for number in reading.numbers)

    lost = stated(one) - stated(other)
    for number in one.numbers:
        # "One" is mostly a pronoun or an article, and "first" an adverb.
        written = number.digits.of(one.text).lower()
        is_loose = written == "one" or (written == "first" and "initi" in other.text.lower())
        is_part = one.text.startswith(" of ", number.digits.end)
        if is_part and other.plains.isdisjoint(("a", "an", "among")):
            continue
        if is_loose and number.qualifier in ("", "about") and not _counts(one, number.digits.start):
            lost[number.value, number.qualifier] -= 1
    return bool(+lost)


def _counts(reading: Reading, start: int) -> bool:
    word = next((word for word in reading.words if word.start == start), None)
    if word is None or reading.text[:start].lower().endswith(("this ", "that ")):
        return False
    return word.role == "nummod" and reading.words[word.head].lemma != "thing"


def alters_name(old: Reading, new: Reading) -> bool:
    """A name keeps its spelling and its capitals. One typed in lower case may gain them."""
    kept = set(_parts(new.text))
    lost = (w for w in old.words if _is_name(w, old) and not set(_parts(w.text)) <= kept)
    known = set(_parts(old.text.lower())) | {part.lower() for part in _parts(old.text)}
    came = (w for w in new.words if _is_name(w, new) and not set(_parts(w.text.lower())) <= known)
    abbreviations = [_ABBREVIATION.findall(side.typed.upper()) for side in (old, new)]
    return (
        any(not _is_title(word, new) for word in lost)
        or any(not _mends(word, old) and word.stem not in old.stems for word in came)
        or bool(set(abbreviations[0]) - set(abbreviations[1]) - {"E.G.", "I.E."})
    )


def _parts(text: str) -> list[str]:
    """A sign belongs to a grade or a language, as in "C-" and "C++". A plural's "s" does not."""
    singular = regex.sub(r"(?<=\p{Lu}{2})s\b", "", text)
    return regex.findall(r"\w+(?:(?<=\b\p{L})[-+#]+(?!\w))?", singular)


def _is_title(word: Word, other: Reading) -> bool:
    """An ordinary word with a capital, such as "Biology", which may lose it."""
    is_ordinary = lexicon.entry(word.plain).is_ordinary and word.text.istitle()
    is_person = lexicon.entry(word.plain).has(lexicon.GIVEN)
    return is_ordinary and not is_person and len(word.text) > 1 and word.stem in other.stems


def _is_name(word: Word, reading: Reading) -> bool:
    text, entry = word.text, lexicon.entry(word.plain)
    if text == text.lower() or text in ("I", "OK") or not text[0].isalpha():
        return False
    if text.isupper() and len(text) > 1:
        is_shouted = entry.is_ordinary or word.plain in ("not", "ca", "wo")
        return not is_shouted or text in ("US", "IT", "WHO", "SAT", "ACT")
    if reading.opens_sentence(word):
        return not entry.is_ordinary and entry.has("PGFTL")
    return not (word.is_in("function") or word.is_in("fillers")) or len(text) == 1


def alters_term(old: Reading, new: Reading) -> bool:
    """A word that no dictionary holds is jargon, and nobody here knows what it means."""
    lost = (word for word in old.content if _is_term(word) and not _is_in(word, new))
    came = (word for word in new.content if _is_term(word) and not _is_in(word, old))
    mended = (any(_mends(other, old, word) for other in new.words) for word in lost)
    return not all(mended) or any(True for _ in came)


def _is_term(word: Word) -> bool:
    entries = [lexicon.entry(form) for form in (word.text, word.plain, word.lemma)]
    is_known = any(entry.has(lexicon.DICTIONARY) and entry.is_ordinary for entry in entries)
    is_common = len(word.plain) > 4 and max(entry.authors for entry in entries) >= _MANY_AUTHORS
    is_everyday = (
        (is_common and entries[1].is_ordinary) or word.is_in("slang") or word.is_in("unlisted")
    )
    return (not is_known and not is_everyday) or any(map(str.isdigit, word.text))


def _is_in(word: Word, other: Reading) -> bool:
    joined = regex.sub(r"\W", "", other.text.lower())
    whole = regex.sub(r"\W", "", word.plain)
    is_kept = word.stem in other.stems or word.plain.removesuffix("s") in other.plains
    return is_kept or word.plain + "s" in other.plains or (len(whole) > 4 and whole in joined)


def _mends(word: Word, old: Reading, slip: Word | None = None) -> bool:
    """Whether `word` is new, and one keystroke from a word of `old` that is no word."""
    slips = [slip] if slip else old.content
    return word.plain not in old.plains and any(
        other.text.islower()
        and len(other.plain) > 3
        and not lexicon.entry(other.plain).marks
        and word.plain in lexicon.corrections(other.plain)
        for other in slips
    )


def alters_negation(old: Reading, new: Reading) -> bool:
    """A "not" may only give way to a word that denies by itself: "not fair", "unfair"."""
    more, fewer = sorted((old, new), key=lambda side: -len(negations(side)))
    gap = len(negations(more)) - len(negations(fewer))
    return gap > _denials(fewer, more) or _denies_in_part(old) != _denies_in_part(new)


def _denies_in_part(reading: Reading) -> bool:
    """As in "not all", which leaves some."""
    return bool(_NOT_ALL.search(reading.text))


def negations(reading: Reading) -> list[Word]:
    idioms = {word.index for cue in reading.cues if cue.kind == "none" for word in cue.words}
    in_numbers = {w.index for number in reading.numbers for w in reading.within(number.span)}
    skipped = idioms | in_numbers
    found = [w for w in reading.words if w.is_in("negations") and w.index not in skipped]
    # "No, it does not" denies once.
    return [word for word in found if word.tag != "UH" or len(found) == 1]


def _denials(reading: Reading, other: Reading) -> int:
    """How many words deny something, of those that `other` lacks."""
    return sum(
        word.is_in("denying") or _has_negative_affix(word)
        for word in reading.words
        if word.plain not in other.plains or word.plain == "yet"
    )


def _has_negative_affix(word: Word) -> bool:
    match = _NEGATIVE_AFFIX.fullmatch(word.plain)
    root = match and (match[1] or match[2])
    return bool(root and word.tag[:2] in ("JJ", "RB", "VB", "") and lexicon.entry(root).authors)


def alters_person(old: Reading, new: Reading) -> bool:
    before, after = persons(old), persons(new)
    return any(not _is_implied(person, new, old) for person in before - after) or any(
        not _is_implied(person, old, new) for person in after - before
    )


def persons(reading: Reading) -> set[str]:
    return {word.person for word in reading.free if word.person}


def _is_implied(person: str, silent: Reading, spoken: Reading) -> bool:
    """Whether `silent` leaves out a person that it still means."""
    if any(word.person == person for word in silent.words):
        return True
    subjectless = [
        word
        for word in silent.words
        if word.role == "ROOT"
        and word.tag[:2] in ("VB", "JJ")
        and not silent.children(word, "nsubj", "nsubjpass", "expl", "csubj")
    ]
    if person == "I":
        return (bool(subjectless) and not silent.means("advice")) or _is_only_a_frame(spoken)
    if person == "you":
        is_order = any(word.tag in ("VB", "VBP") for word in subjectless)
        return (
            is_order
            or silent.means("thanks", "advice")
            or (_is_anyone(spoken) and not persons(silent))
        )
    if person == "they":
        return bool(persons(silent) <= persons(spoken))
    return False


def _is_only_a_frame(reading: Reading) -> bool:
    """Whether each "I" only introduces a cue, as in "I hope" and "I recommend"."""
    heads = {w.index for cue in reading.cues for w in cue.words if w.tag.startswith("VB")}
    frames = {
        word.index
        for cue in reading.cues
        if cue.meaning in ("hope", "advice", "thanks", "sorry", "opinion")
        for word in cue.words
    }
    return all(word.head in frames & heads for word in reading.words if word.person == "I")


def _is_anyone(reading: Reading) -> bool:
    """Whether each "you" is that of a rule, which holds for anyone: "you have to sign"."""
    starts = {cue.words[0].index for cue in reading.cues if cue.meaning in ("necessity", "ability")}
    return all(word.index + 1 in starts for word in reading.words if word.person == "you")


def misspells_verb(old: Reading, new: Reading) -> bool:
    return any(
        word.text.lower() in words("guard", "nouns_only")
        and word.text not in old.text
        and before.plain in ("i", "we", "you", "they", "he", "she", "to", "please", "will", "not")
        for before, word in pairwise(new.words)
    )
