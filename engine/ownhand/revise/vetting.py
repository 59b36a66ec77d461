"""The guard for what a model wrote: the rules, then every word, then entailment both ways."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from ownhand.models.cache import ModelCache
from ownhand.models.encoders import Pair
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.guard import Guard, spelled_out
from ownhand.revise.synonyms import synonyms_of
from ownhand.style.habits.inflection import verb_forms
from ownhand.style.habits.spelling import american
from ownhand.text.document import rule_words
from ownhand.text.lexicon import plain
from ownhand.text.tokens import SUBJECT_ROLES, Token
from ownhand_resources import table, words

_SURE = 0.85
_OBJECT_ROLES = ("dobj", "pobj", "dative")


class Vetting:
    def __init__(self, rules: Guard, parser: Parser, models: ModelCache) -> None:
        self._rules, self._parser, self._models = rules, parser, models

    def objection(
        self, original: str, revised: str, checkpoint: Checkpoint = unwatched
    ) -> str | None:
        """The kind of thing that `revised` has changed, or None."""
        if found := self.first_objection(original, revised):
            return found
        (is_same,) = self.entail([(original, revised)], checkpoint)
        return None if is_same else "entailment"

    def first_objection(self, original: str, revised: str) -> str | None:
        """All but entailment, which is slow and is asked only about what the search takes."""
        if found := self._rules.objection(original, revised):
            return found
        if not _keeps_words(original, revised):
            return "word"
        before, after = self._parser.parse_all([original, revised])
        if _pasts(before) != _pasts(after):
            return "tense"
        return "roles" if _swaps_roles(before, after) or _swaps_clauses(before, after) else None

    def entail(self, pairs: Sequence[Pair], checkpoint: Checkpoint = unwatched) -> list[bool]:
        """Chat spellings are written out first, because the model has seen few."""
        asked = [(_readable(first), _readable(second)) for first, second in pairs]
        return [chance >= _SURE for chance in self._models.entailment.both_ways(asked, checkpoint)]


def _readable(text: str) -> str:
    chat = table("guard")["chat"]
    spelled = (chat.get(word.lower(), word) for word in text.replace("’", "'").split())
    return " ".join(filter(None, spelled))


def _keeps_words(original: str, revised: str) -> bool:
    """Whether each word that went has a synonym among those that came, and no other came."""
    before, after = _weighty_words(original), _weighty_words(revised)
    came = list((after - before).elements())
    for word in (before - after).elements():
        partner = next((other for other in came if _is_alike(word, other)), None)
        if partner is None:
            return False
        came.remove(partner)
    return not came


def _weighty_words(text: str) -> Counter[str]:
    found = (american(word) for word in spelled_out(text).split() if word[0].isalnum())
    return Counter(word for word in found if word not in words("guard", "weightless"))


def _is_alike(word: str, other: str) -> bool:
    """A past counts as its verb: "did not see" and "saw no". Tense is checked apart."""
    is_past = other == verb_forms(word)["VBD"] or word == verb_forms(other)["VBD"]
    return is_past or other in synonyms_of(word) or any({word, other} <= e for e in _equals())


@cache
def _equals() -> list[frozenset[str]]:
    classes = (entry for entries in table("guard")["classes"].values() for entry in entries.split())
    return [frozenset(entry.split("=")) for entry in classes]


def _pasts(tokens: Sequence[Token]) -> int:
    return sum(token.tag == "VBD" for token in tokens)


def _swaps_roles(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether a doer has become one who is done to, or the reverse."""

    def nouns(tokens: Sequence[Token], roles: Sequence[str]) -> set[str]:
        return {plain(t.text) for t in tokens if t.role in roles and t.tag.startswith("NN")}

    subjects, objects = (
        [nouns(side, roles) for side in (before, after)] for roles in (SUBJECT_ROLES, _OBJECT_ROLES)
    )
    lost, gained = subjects[0] - subjects[1], subjects[1] - subjects[0]
    return bool(lost & objects[1] or gained & objects[0])


def _swaps_clauses(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether a "because" or an "if" leads another clause now. Entailment often misses that."""
    old, new = (
        [plain(side[t.head].text) for t in side if plain(t.text) in rule_words("subordinators")]
        for side in (before, after)
    )
    return not all(any(word == other or _is_alike(word, other) for other in new) for word in old)
