"""What is checked exactly. A model that is nearly always right is not enough for these."""

from collections import Counter
from itertools import pairwise

import regex

from ownhand.revise.guard.exact import count_broken, spelled_out
from ownhand.revise.guard.numbers import find_numbers
from ownhand.text import lexicon
from ownhand.text.language import everyday_words
from ownhand.text.protected import protected_regions
from ownhand.text.sentences import sentences
from ownhand_resources import table, words

# A sign belongs to a grade or a language, as in "C-" and "C++".
_WORD = regex.compile(r"(?:\p{L}\.){2,}|(?<![\w'’])\p{L}\w*(?:(?<=\b\p{L})[-+#]+(?!\w))?")
_ASKED, _CLOSED = regex.compile(r"\?+"), regex.compile(r"\?|[^.]\.\Z")
# The model cannot tell "turned on the nurses" from "turned the nurses on".
_STRANDED = regex.compile(r"\b(?:on|over|through|around)[.,;?!]")
# "Not only cheap but quick" denies nothing.
_NOT_ONLY = regex.compile(r"\bnot (?=only\b.*\b(?:but|also)\b)")
_FEELING = regex.compile(r"[!\p{Extended_Pictographic}]")
_STEM = 4
_NAMES = lexicon.PROPER + lexicon.GIVEN + lexicon.FAMILY + lexicon.PLACE


def objection(source: str, wording: str) -> str | None:
    """The kind of thing that `wording` alters, if it does."""
    if _protected(source) != _protected(wording):
        return "protected text"
    if _loses_number(source, wording) or _loses_number(wording, source):
        return "number"
    if _loses_name(source, wording) or _invents_word(source, wording):
        return "name"
    old, new = (spelled_out(text).split() for text in (source, wording))
    if _negations(old) != _negations(new):
        return "negation"
    if _alters_person(old, new):
        return "person"
    # A question may have been typed without its mark.
    if len(_ASKED.findall(source)) != len(_ASKED.findall(wording)) and _CLOSED.search(source):
        return "question"
    if len(_STRANDED.findall(wording)) > len(_STRANDED.findall(f"{source}.")):
        return "particle"
    irony = regex.compile(table("guard")["irony"])
    is_earnest_alike = len(irony.findall(source)) == len(irony.findall(wording))
    if not is_earnest_alike or set(_FEELING.findall(wording)) - set(source):
        return "tone"
    return "grammar" if count_broken(wording) > count_broken(source) else None


def loses_rare_word(source: str, wording: str) -> bool:
    """Another form of it will do."""
    old, new = (_WORD.findall(spelled_out(text)) for text in (source, wording))
    stems = {word[:_STEM] for word in new}
    return any(word[:_STEM] not in stems and lexicon.is_rare(word) for word in old)


def _protected(text: str) -> list[str]:
    return sorted(span.of(text) for span in protected_regions(text))


def _loses_number(one: str, other: str) -> bool:
    stated = Counter((n.value, n.qualifier) for n in find_numbers(one) if not n.is_loose)
    return bool(stated - Counter((n.value, n.qualifier) for n in find_numbers(other)))


def _loses_name(source: str, wording: str) -> bool:
    """A name keeps its spelling and its capitals. One typed in lower case may gain them."""
    starts = {sentence.start for sentence in sentences(source)}
    kept = {word.removesuffix("s") for word in _WORD.findall(wording)}
    lowered = {word.lower() for word in kept}
    for match in _WORD.finditer(source):
        word, entry = match[0].removesuffix("s"), lexicon.entry(match[0])
        is_common = entry.is_ordinary or match[0].lower() in everyday_words()
        if match[0].islower() or (match.start() in starts and match[0].istitle()):
            is_lost = not is_common and entry.has(_NAMES) and word.lower() not in lowered
        elif is_common and len(word) > 1 and word not in words("guard", "acronyms"):
            # A title such as "Biology" or a shouted word may lose its capitals.
            may_go = match[0].isupper() and match[0].lower() in everyday_words()
            is_lost = not may_go and word.lower() not in lowered
        else:
            is_lost = word != "I" and word not in kept
        if is_lost:
            return True
    return False


def _invents_word(source: str, wording: str) -> bool:
    """Such as a name that the source lacks, or one that is misspelled."""
    known = f"{source.lower()} {spelled_out(source)}".replace("-", "")
    found = (word.lower() for word in _WORD.findall(wording))
    new = (word for word in found if word.removesuffix("s") not in known)
    return any(not (lexicon.entry(w).is_ordinary or w in everyday_words()) for w in new)


def _negations(said: list[str]) -> int:
    denials = _NOT_ONLY.sub("", " ".join(said)).split()
    return sum(word in words("guard", "negations") for word in denials)


def _alters_person(old: list[str], new: list[str]) -> bool:
    # The "you" of "you have to" may be anyone.
    definite = " ".join(old).replace("you needto", "").split()
    # A diary leaves out its "I". But "Might try that" may be advice, and "Total liar" of anyone.
    # Nor may it come with a verb that the source lacks.
    verbs = {*old, "do", "have"} - words("guard", "after_guessed_i")
    is_guess = any(first == "i" and second not in verbs for first, second in pairwise(new))
    implied = set() if is_guess else {"I"}
    return not _persons(definite) <= _persons(new) <= _persons(old) | implied


def _persons(said: list[str]) -> set[str]:
    persons = table("guard")["persons"].items()
    return {person for person, forms in persons if not set(forms.split()).isdisjoint(said)}
