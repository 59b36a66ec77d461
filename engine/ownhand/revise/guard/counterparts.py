"""Nothing added and nothing dropped: each content word needs a counterpart in the other text.

A function of `one` and `other` looks one way, at what `one` says and `other` does not.
"""

from collections import Counter
from itertools import pairwise

from ownhand.revise.guard.force import unmatched_cues
from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word, are_synonyms


def unshared(one: Reading, other: Reading) -> list[Word]:
    """The content words that `other` lacks in any form, once each."""
    return list({w.stem: w for w in one.content if w.stem not in other.stems}.values())


def unmatched(one: Reading, other: Reading) -> list[Word]:
    """Those for which it has no synonym either."""
    cued = [word for cue in other.cues for word in cue.words]
    offered = {word.lemma for word in (*other.content, *cued)}
    return [w for w in unshared(one, other) if not any(are_synonyms(w.lemma, o) for o in offered)]


def lacks_synonym(one: Reading, other: Reading) -> bool:
    """Whether a word has gone without a synonym coming in its place."""
    came = unshared(other, one)
    return not all(any(are_synonyms(w.lemma, o.lemma) for o in came) for w in unshared(one, other))


def surplus(one: Reading, other: Reading) -> int:
    """How many weighty words are left over, even if all of `other`'s own stand for one each."""
    weighty = sum(not word.is_in("light") for word in unmatched(one, other))
    return max(weighty - len(unmatched(other, one)) - len(unmatched_cues(other, one)), 0)


def cuts_word(old: Reading, new: Reading) -> bool:
    """Whether a noun or a verb is simply missing, between neighbours that now stand together."""
    joined = set(pairwise(new.lemmas)) - set(pairwise(old.lemmas))
    return any(
        old.neighbours(word) in joined and word.tag[:2] in ("NN", "VB") and word.role != "compound"
        for word in unmatched(old, new)
        if not word.is_in("light")
    )


def alters_charge(old: Reading, new: Reading) -> bool:
    """Entailment passes "fled" for "left", and "bothered" for "harassed"."""
    return any(word.is_in("loaded") for word in (*unmatched(old, new), *unmatched(new, old)))


def alters_plural(old: Reading, new: Reading) -> bool:
    """Whether a noun has become one of many, or the reverse, with nothing else to explain it."""
    before, after = (
        {
            (side.neighbours(word), word.lemma, word.plain)
            for word in side.content
            if word.tag in ("NN", "NNS") and word.role != "compound"
        }
        for side in (old, new)
    )
    return bool({key[:2] for key in before - after} & {key[:2] for key in after - before})


def repeats(one: Reading, other: Reading) -> int:
    """Words and cues that both hold, and `one` more often. A model fills gaps with them."""
    own, others = (
        Counter(word.stem for word in side.content)
        + Counter(cue.meaning.upper() for cue in side.cues if cue.kind != "none")
        for side in (one, other)
    )
    return sum(count for key, count in (own - others).items() if key in others)


def extra_persons(one: Reading, other: Reading) -> int:
    """How many more times `one` names the writer, the reader or someone else by a pronoun."""
    own, others = (Counter(w.person for w in side.words if w.person) for side in (one, other))
    return (own - others).total()


def changed_plurals(one: Reading, other: Reading) -> int:
    own, others = (
        {(w.stem, w.tag) for w in side.content if w.tag in ("NN", "NNS") and w.role != "compound"}
        for side in (one, other)
    )
    return len({stem for stem, _ in own - others} & {stem for stem, _ in others - own})
