"""The rules in the order in which they are asked, each with the reason that it gives."""

from collections.abc import Callable

from ownhand.revise.guard import counterparts, facts, force, roles, tone
from ownhand.revise.guard.reading import Reading

RULES: list[tuple[Callable[[Reading, Reading], bool], str]] = [
    (facts.alters_quotation, "changes a quotation"),
    (facts.alters_number, "changes a number"),
    (facts.alters_name, "changes a name"),
    (facts.alters_negation, "changes a negation"),
    (force.alters_question, "changes whether it is a question"),
    (facts.alters_person, "changes a person"),
    (facts.alters_term, "changes a special term"),
    (facts.misspells_verb, "misspells a word"),
    (force.breaks_grammar, "breaks the grammar"),
    (force.alters_tense, "changes the tense"),
    (force.alters_future, "changes the tense"),
    (tone.drops_joke, "makes a joke sound serious"),
    (tone.adds_joke, "makes it sound like a joke"),
    (tone.adds_emoji, "adds a feeling"),
    (force.merges_hedges, "changes the modality"),
    (tone.makes_light, "makes light of something serious"),
    (roles.swaps_roles, "changes who does what"),
    (roles.swaps_nouns, "changes who does what"),
    (roles.reverses_compound, "changes who does what"),
    (roles.reverses_direction, "changes a direction"),
    (roles.alters_doer, "changes who does what"),
    (force.turns_or_into_and, "changes the connective"),
    (roles.swaps_clauses, "changes what depends on what"),
    (roles.moves_negation, "moves a negation"),
    (roles.moves_particle, "changes the sense of a verb"),
    (roles.guesses_referent, "guesses what a pronoun stands for"),
    (counterparts.alters_charge, "changes how serious it is"),
    (counterparts.cuts_word, "leaves something out"),
    (counterparts.alters_plural, "changes how many"),
]


def strict_objection(old: Reading, new: Reading) -> str | None:
    """For want of an entailment model, each word has to stay or give way to a listed synonym."""
    for one, other, reason in ((old, new, "leaves something out"), (new, old, "adds something")):
        if force.unmatched_cues(one, other) or counterparts.lacks_synonym(one, other):
            return reason
    return "changes the tense" if force.alters_auxiliary(old, new) else None


def objection(old: Reading, new: Reading) -> str | None:
    if reason := next((reason for is_broken, reason in RULES if is_broken(old, new)), None):
        return reason
    kind = force.altered_cue(old, new)
    return kind and f"changes the {kind}"
