"""Finds the plain word behind a writer's own spelling, as "was" is behind "wuz".

It is a noisy channel. The plain word must sound alike, and must be at home among the neighbours
that the odd one has in the samples. All costs and scores are in nats.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import regex

from ownhand.style.habits.choice import listed_forms
from ownhand.style.habits.neighbours import NUMBER, RARE, Use, neighbours
from ownhand.style.habits.spelling import regional_forms
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import DICTIONARY, entry
from ownhand_resources import table

_ODD = regex.compile(r"(?!.*(.)\1\1|\dth$|1st$|2nd$|1$)[a-z]{0,20}[1248]?[a-z]{0,20}")
_VOWELS, _CONSONANT = regex.compile("[aeiou]+"), regex.compile("[^aeiou]")
_FEWEST_USES, _MOST_READ = 2, 12
_LONGEST_REAL_WORD = 4
"""Such as "wit" for "with". A longer word or name is meant as it is written."""
_LOST_VOWEL, _OTHER_VOWEL, _LOST_CONSONANT = 0.7, 1.5, 2.5
_REAL_WORD, _A_LETTER, _A_DIGIT = 2.0, 0.5, 3.0
"""Against a word that has a sense of its own; for a long one, and for one such as "b4"."""
_TEMPERED = 0.4
"""One writer's uses are not independent, so their sum is divided by this power of their count."""
_NO_SPELLING, _LEAD = 1.5, 1.5
"""The score of leaving a word as it is, and the least lead of the best score over the next."""
_USUAL_RATE = 1e-4
_LIKELY, _CERTAIN = 2.0, 6.0


def plain_words(uses: Sequence[Use]) -> dict[str, str]:
    """By odd spelling. A slip that was made only once is no spelling."""
    by_word = defaultdict[str, list[Use]](list)
    for use in uses:
        by_word[use.word].append(use)
    odd = [word for word, own in by_word.items() if len(own) >= _FEWEST_USES and _is_odd(word)]
    found: dict[str, str] = {}
    # Twice, since the neighbours may be odd too.
    for _ in range(2):
        read = {word: [restated(use, found) for use in by_word[word][-_MOST_READ:]] for word in odd}
        found = {word: best for word in odd if (best := _best(word, read[word]))}
    return found


def restated(use: Use, plain: Mapping[str, str]) -> Use:
    """With its neighbours in plain words."""
    before, after = (plain.get(word, word) for word in (use.before, use.after))
    return replace(use, before=before, after=after)


def stands_for(use: Use, plain: str) -> bool:
    """Whether it does so at this place: "2" may be a number, and "wit" may be wit."""
    if use.word.isdigit():
        before, after = _over_a_number(use, plain)
        return before > -_LIKELY and after > 0 and before + after > _LIKELY
    is_word = len(use.word) == 1 or bool(entry(use.word).marks)
    return plain not in neighbours().rows or _fit(plain, use) > (0 if is_word else -_CERTAIN)


def may_replace(use: Use, plain: str) -> bool:
    """A number must never become a word, as that of "on ward 2 the nurse left" would."""
    if use.word.isdigit():
        before, after = _over_a_number(use, plain)
        if before < _LEAD and before + after < _CERTAIN:
            return False
    return stands_for(use, plain)


def _over_a_number(use: Use, plain: str) -> list[float]:
    sides = zip(*(neighbours().fits(word, use) for word in (plain, NUMBER)), strict=True)
    return [own - other for own, other in sides]


def _is_odd(word: str) -> bool:
    # The dictionary lacks "carer", which is no slip for "career".
    forms = word, regex.sub("(?<=e)rs?$", "", word)
    is_real = len(word) > _LONGEST_REAL_WORD and any(entry(form).marks for form in forms)
    is_known = word in neighbours().rows or word in listed_forms() or word in regional_forms()
    return bool(_ODD.fullmatch(word)) and not (is_real or is_known)


def _best(odd: str, uses: Sequence[Use]) -> str | None:
    known, model = entry(odd), neighbours()
    # A word that many people write is more likely to be a word in its own right.
    own_right = (_REAL_WORD * bool(known.marks) + math.log1p(known.authors) / 3) * (len(odd) > 1)
    scores = {RARE: _NO_SPELLING + own_right - _A_LETTER * len(odd)}
    # "Wit" may stand for "with", but "cups" never for "copies".
    is_in_use = known.authors and known.has(DICTIONARY)
    for word, cost in _alike(odd):
        if is_in_use and len(odd) > 1 and word not in everyday_words():
            continue
        fits = [_fit(word, use) for use in uses if not odd.isdigit() or stands_for(use, word)]
        if len(fits) >= max(_FEWEST_USES, len(uses) / 3):
            prior = math.log(model.rates[model.rows[word]] / _USUAL_RATE) / 2
            scores[word] = sum(fits) / len(fits) ** _TEMPERED + prior - cost
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    is_sure = best != RARE and scores[best] - scores[others[0]] >= _LEAD
    # A missing apostrophe is a habit of its own.
    return best if is_sure and best.replace("'", "") != odd else None


def _fit(word: str, use: Use) -> float:
    return sum(neighbours().fits(word, use))


def _alike(odd: str) -> Iterator[tuple[str, float]]:
    """The common words that could be spelled so, each with the cost of the change."""
    names = table("spelling")["names"]
    if len(odd) == 1:
        yield from [(names[odd], 0.0)] if odd in names else []
        return
    if entry(f"{odd}g").has(DICTIONARY) and odd.endswith("in"):
        yield from [(f"{odd}g", 0.0)] if f"{odd}g" in neighbours().rows else []
        return
    sound = _sound(regex.sub(r"\d", lambda digit: names[digit[0]], odd))
    for word in _by_consonants().get(_VOWELS.sub("", sound), ()):
        if (cost := _cost(sound, _sound(word))) < math.inf:
            yield word, cost - _A_DIGIT * (not odd.isalpha() and sound == _sound(word))


def _cost(odd: str, plain: str) -> float:
    own, other = (_CONSONANT.split(sound) for sound in (odd, plain))
    if len(own) < len(other):
        lost = len(plain) - len(odd) - 1
        # "Mile" is no way to write "miles".
        is_ending = plain in (f"{odd}s", f"{odd}d")
        is_clipped = (
            len(odd) > 2 and not is_ending and odd in (plain[: len(odd)], plain[-len(odd) :])
        )
        is_thinned = odd[0] == plain[0] and len(own) > 3 and regex.search(".*".join(odd), plain)
        return _LOST_CONSONANT + _LOST_VOWEL * lost if is_clipped or is_thinned else math.inf
    # A final "e" is mostly silent.
    own[-1], other[-1] = (last * (last != "e" or len(own) < 3) for last in (own[-1], other[-1]))
    return sum(
        _vowel_cost(*pair, len(own) > _LONGEST_REAL_WORD) for pair in zip(own, other, strict=True)
    )


def _vowel_cost(odd: str, plain: str, is_long: bool) -> float:
    """Another vowel makes a short word another word, but for the "u" of "wuz" and "luv"."""
    if set(odd) <= set(plain):
        return _LOST_VOWEL * (set(odd) != set(plain))
    return _OTHER_VOWEL if plain and (is_long or odd == "u") else math.inf


@cache
def _by_consonants() -> Mapping[str, Sequence[str]]:
    """Each common word under the consonants of its sound, and under those with one lost."""
    found = defaultdict(list)
    for word in (word for word in neighbours().rows if word not in (RARE, NUMBER)):
        key = _VOWELS.sub("", _sound(word))
        for own in {key, *(key[:n] + key[n + 1 :] for n in range(len(key)))}:
            found[own].append(word)
    return found


def _sound(word: str) -> str:
    for pattern, sound in _sounds():
        word = pattern.sub(sound, word)
    return word


@cache
def _sounds() -> list[tuple[regex.Pattern[str], str]]:
    return [(regex.compile(key), sound) for key, sound in table("spelling")["sounds"].items()]
