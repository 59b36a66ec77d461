"""Whether a word is ordinary English."""

from ownhand_resources import words

# Shorter stems would let slips through: "untill" is "un" and "till".
_SHORTEST_STEM = 5


def is_spelled(word: str) -> bool:
    from ownhand.text import lexicon

    if word[0].isupper() and lexicon.entry(word).marks:
        return True
    word = word.lower()
    prefixes = (prefix for prefix in words("spell_check", "prefixes") if word.startswith(prefix))
    stems = [stem for p in prefixes if len(stem := word.removeprefix(p)) >= _SHORTEST_STEM]
    return any(
        lexicon.DICTIONARY in lexicon.entry(stem).marks or _is_newer(stem)
        for stem in (word, *stems)
    )


def _is_newer(word: str) -> bool:
    endings = words("spell_check", "endings")
    stems = {word, word.removesuffix("ing") + "e" * word.endswith("ing")}
    # A bare "d" or "r" follows only an "e".
    stems |= {
        stem
        for ending in endings
        if (stem := word.removesuffix(ending)).endswith("e") == (ending[0] in "dr") or ending == "s"
    }
    return not stems.isdisjoint(words("spell_check", "newer"))
