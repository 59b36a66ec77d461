"""The surface and syntax proposers: wherever a habit shows, offer its other variants."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ownhand.revise.aims import Aim
from ownhand.revise.lattice import Option
from ownhand.style.habits.choice import Choice, habits
from ownhand.text.document import Document
from ownhand.text.edits import Edit, Span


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
        for variant in habits()[name].variants:
            changed = [choice for choice in group if variant in choice.others]
            if changed and aim.allows(name, changed[0].variant, variant, document):
                edits = tuple(_edit(document, choice, variant, aim) for choice in changed)
                old = tuple(choice.variant for choice in changed)
                yield Option(text, site, name, old, variant, edits, _family(name))


def _family(habit: str) -> str:
    is_syntax = habits()[habit].kind == "syntax" or habit.startswith(("join_", "optional_"))
    return "syntax" if is_syntax else "surface"


def _edit(document: Document, choice: Choice, variant: str, aim: Aim) -> Edit:
    """Without the last words that stay the same, which other edits may then change."""
    old, new = choice.span.of(document.text), choice.others[variant]
    while " " in old.rstrip() and new.endswith(tail := old[old.rindex(" ") :]):
        old, new = old.removesuffix(tail), new.removesuffix(tail)
    span = Span(choice.span.start, choice.span.start + len(old))
    reason = aim.reason(choice.habit, choice.variant, variant)
    return Edit(span, new, habits()[choice.habit].kind, reason)
