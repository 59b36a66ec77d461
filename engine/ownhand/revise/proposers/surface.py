"""Surface proposers: wherever a habit shows, offer its other variants."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ownhand.revise.aims import Aim
from ownhand.revise.lattice import Option
from ownhand.style.habits.choice import Choice, habits
from ownhand.style.habits.document import Document
from ownhand.text.edits import Edit


def propose(
    document: Document, choices: Sequence[Choice], aim: Aim, text: int, sites: Iterator[int]
) -> Iterator[Option]:
    """`sites` hands out numbers that no other site has."""
    conventions = defaultdict(list)
    groups = []
    for choice in choices:
        if habits()[choice.habit].whole_text:
            conventions[choice.habit].append(choice)
        else:
            groups.append([choice])
    for group in (*conventions.values(), *groups):
        site, name = next(sites), group[0].habit
        habit = habits()[name]
        for variant in habit.variants:
            changed = [choice for choice in group if variant in choice.others]
            if changed and aim.allows(name, changed[0].variant, variant, document):
                edits = tuple(
                    Edit(
                        c.span, c.others[variant], habit.kind, aim.reason(name, c.variant, variant)
                    )
                    for c in changed
                )
                yield Option(text, site, name, tuple(c.variant for c in changed), variant, edits)
