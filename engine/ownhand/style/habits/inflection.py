"""The forms of the verbs and nouns in our own tables, by Penn tag."""

import regex

from ownhand_resources import table, words


def verb_forms(base: str) -> dict[str, str]:
    stem = base + base[-1] if base in words("inflection", "doubling") else base
    past = regex.sub(r"(?<=[^aeiou])y$", "i", stem.removesuffix("e")) + "ed"
    past, participle = table("inflection")["verbs"].get(base, f"{past} {past}").split()
    return {
        "VB": base,
        "VBP": base,
        "VBZ": "has" if base == "have" else _with_s(base),
        "VBG": regex.sub(r"(?<=[^e])e$", "", stem) + "ing",
        "VBD": past,
        "VBN": participle,
    }


def noun_forms(base: str) -> dict[str, str]:
    return {"NN": base, "NNS": table("inflection")["nouns"].get(base) or _with_s(base)}


def _with_s(word: str) -> str:
    if regex.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "sh", "ch")) or word in ("go", "do") else "s")
