"""Rules on who does what to whom. They need the parser."""

from collections import defaultdict
from itertools import combinations, pairwise

from ownhand.revise.guard.cues import Cue
from ownhand.revise.guard.facts import negations
from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word, are_synonyms

Place = tuple[str, str]
"""A role, and the stem of the word that gives it."""

_ROLES = {"nsubj": "doer", "csubj": "doer", "nsubjpass": "object", "dobj": "object"}
_ROLES |= {"dative": "to", "poss": "of", "nummod": "count", "amod": "kind", "compound": "kind"}
_NOT_FROM = {"to", "into", "toward", "for", "in"}
_ACROSS_SENTENCES = 5
_LEADS_CLAUSE = ("cause", "condition", "before", "after", "until", "since")


def _key(word: Word) -> str:
    return word.person or word.stem


def _places(reading: Reading) -> dict[str, set[Place]]:
    """Where each word stands, alike in the active and the passive."""
    found: defaultdict[str, set[Place]] = defaultdict(set)
    for word in reading.words:
        if (word.person or not word.is_in("function")) and (place := _place(word, reading)):
            found[_key(word)].add(place)
    return found


def _place(word: Word, reading: Reading) -> Place | None:
    while word.role in ("conj", "appos") and word.head != word.index:
        word = reading.words[word.head]
    head = reading.words[word.head]
    if word.role == "pobj":
        role = "doer" if head.role == "agent" else head.plain
        return role, "" if role in ("from", "than") else reading.words[head.head].stem
    if word.role in _ROLES and head.lemma != "be":
        return _ROLES[word.role], head.stem
    if word.role == "nsubj" and (said := reading.children(head, "acomp")):
        return "doer", said[0].stem
    return None


def swaps_roles(old: Reading, new: Reading) -> bool:
    """Whether two words have each taken the other's place."""
    before, after = _places(old), _places(new)
    moved = [key for key in before if key in after and before[key] != after[key]]
    return any(
        (before[one] - after[one]) & (after[other] - before[other])
        and (before[other] - after[other]) & (after[one] - before[one])
        for one, other in combinations(moved, 2)
    )


def swaps_nouns(old: Reading, new: Reading) -> bool:
    """Whether two nouns have changed places, by the words before them. It needs no right parse."""
    before, after = (
        {
            (side.neighbours(word)[0], word.lemma)
            for word in side.content
            if word.tag.startswith("NN") and not _is_listed(word, side)
        }
        for side in (old, new)
    )
    came = after - before
    return any(
        (first[0], second[1]) in came and (second[0], first[1]) in came
        for first, second in combinations(before - after, 2)
    )


def _is_listed(word: Word, reading: Reading) -> bool:
    return word.role == "conj" or bool(reading.children(word, "conj"))


def reverses_compound(old: Reading, new: Reading) -> bool:
    """Whether "a business model" has become "a model business"."""
    before, after = (
        {(a.lemma, b.lemma) for a, b in pairwise(side.words) if a.tag[:2] == b.tag[:2] == "NN"}
        for side in (old, new)
    )
    return any((second, first) in after - before for first, second in before - after)


def reverses_direction(old: Reading, new: Reading) -> bool:
    """Whether "from the bank" has become "to the bank", or "by 5%" has become "to 5%"."""
    before, after = _prepositions(old), _prepositions(new)
    return any(
        ("from" in changed and changed & _NOT_FROM) or changed == {"by", "to"}
        for changed in (before[key] ^ after[key] for key in before.keys() & after.keys())
    )


def _prepositions(reading: Reading) -> dict[str, set[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    for word in reading.words:
        if word.role == "pobj":
            found[_key(word)].add(reading.words[word.head].plain)
    return found


def alters_doer(old: Reading, new: Reading) -> bool:
    """Whether a deed or a thing has passed from one person to another."""
    before, after = _owners(old), _owners(new)
    for one, other in ((before, after), (after, before)):
        for (role, lemma), owners in one.items():
            others = other.get((role, lemma)) or set().union(
                *(
                    found
                    for (own_role, own), found in other.items()
                    if own_role == role and (role, own) not in one and are_synonyms(lemma, own)
                )
            )
            if others and owners.isdisjoint(others):
                return True
    return False


def _owners(reading: Reading) -> dict[Place, set[str]]:
    found: defaultdict[Place, set[str]] = defaultdict(set)
    for word in reading.words:
        head = reading.words[word.head]
        is_someone = word.person not in (None, "they") or (
            word.tag == "NNP" and word.text.istitle()
        )
        if is_someone and word.role in ("nsubj", "poss", "dobj") and not head.is_in("function"):
            found[word.role, head.lemma].update(map(_key, [word, *reading.children(word, "conj")]))
        if (
            word.plain == "me"
            and head.role == "ROOT"
            and head.tag == "VB"
            and not reading.children(head, "nsubj")
        ):
            # "Call me" tells the reader to.
            found["nsubj", head.lemma].add("you")
    return found


def swaps_clauses(old: Reading, new: Reading) -> bool:
    """Whether a "because" or an "if" leads the other clause now. Entailment often misses that."""
    shared = {word.stem for word in old.content} & {word.stem for word in new.content}
    for meaning in _LEADS_CLAUSE:
        before, after = (_led_by(meaning, side) & shared for side in (old, new))
        if before and after and before.isdisjoint(after):
            return True
    return False


def _led_by(meaning: str, reading: Reading) -> set[str]:
    led = [_clause_after(cue, reading) for cue in reading.cues if cue.meaning == meaning]
    if meaning == "cause":
        starts = (cue.words[0].index for cue in reading.cues if cue.meaning == "result")
        led += [list(reading.words[:start]) for start in starts]
    return {word.stem for clause in led for word in clause}


def _clause_after(cue: Cue, reading: Reading) -> list[Word]:
    rest = list(reading.words[cue.words[-1].index + 1 :])
    stops = (place for place, word in enumerate(rest) if word.text in ",.;!?")
    return rest[: next(stops, len(rest))]


def moves_negation(old: Reading, new: Reading) -> bool:
    """Whether one verb has lost a "not", and another has gained it."""
    before, after = (_negated(side) for side in (old, new))
    return bool((before - after) & _verbs(new) and (after - before) & _verbs(old))


def _verbs(reading: Reading) -> set[str]:
    return {word.stem for word in reading.content if word.tag[:2] in ("VB", "JJ")}


def _negated(reading: Reading) -> set[str]:
    heads = [reading.words[word.head] for word in negations(reading) if word.role == "neg"]
    heads += [w for head in heads for w in reading.children(head, "acomp", "xcomp")]
    return {head.stem for head in heads}


def moves_particle(old: Reading, new: Reading) -> bool:
    """Whether "turned on the nurses" has become "turned the nurses on"."""
    before, after = (_particles(side) for side in (old, new))
    return any(before[key] != after[key] for key in before.keys() & after.keys())


def _particles(reading: Reading) -> dict[tuple[str, str], bool]:
    """For each verb and particle, whether the particle ends its phrase, after an object."""
    return {
        (reading.words[word.head].lemma, word.plain): word.index > word.head + 1
        and not reading.children(word, "pobj", "pcomp")
        for word in reading.words
        if word.is_in("two_faced_particles") and reading.words[word.head].tag.startswith("VB")
    }


def guesses_referent(old: Reading, new: Reading) -> bool:
    """Whether an "it" has become a noun that the original does not hold."""
    if _pronouns(new) >= _pronouns(old):
        return False
    gone = [word for word in old.content if word.stem not in new.stems]
    return any(
        word.tag.startswith("NN")
        and word.stem not in old.stems
        and not word.is_in("light")
        and any(
            d.plain in ("the", "that", "this", "those", "these") for d in new.children(word, "det")
        )
        and not any(o.tag[:2] == "NN" or are_synonyms(o.lemma, word.lemma) for o in gone)
        for word in new.content
    )


def _pronouns(reading: Reading) -> int:
    return sum(
        word.plain in ("it", "this", "that", "they", "them", "these", "those", "one")
        and word.role in ("nsubj", "nsubjpass", "dobj", "pobj")
        and word.tag != "WDT"
        for word in reading.words
    )


def new_attachments(old: Reading, new: Reading) -> int:
    """How many words now depend on a word that stood far from them in the original's tree."""
    shared = _anchors(old) & _anchors(new)
    count = 0
    for word in new.words:
        above = [new.words[index] for index in _path(word, new)[1:3]]
        head = next((other for other in above if _key(other) in shared), None)
        if head and _key(word) in shared and _key(word) != _key(head):
            before = min(
                _distance(first, second, old)
                for first in old.words
                if _key(first) == _key(word)
                for second in old.words
                if _key(second) == _key(head)
            )
            count += before >= _distance(word, head, new) + 2
    return count


def _anchors(reading: Reading) -> set[str]:
    numbers = [word for number in reading.numbers for word in reading.within(number.digits)]
    return set(map(_key, [*reading.content, *numbers, *(w for w in reading.words if w.person)]))


def _path(word: Word, reading: Reading) -> list[int]:
    """From the word up to its sentence's root."""
    path = [word.index]
    while (head := reading.words[path[-1]].head) not in path:
        path.append(head)
    return path


def _distance(first: Word, second: Word, reading: Reading) -> int:
    paths = set(_path(first, reading)), set(_path(second, reading))
    return len(paths[0] ^ paths[1]) if paths[0] & paths[1] else _ACROSS_SENTENCES
