"""A habit, and one place in a text where it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ownhand.text.edits import Span
from ownhand_resources import table

_WORDING_COST = {"abbreviation": 0.7, "wording": 1.5}


@dataclass(frozen=True)
class Habit:
    """An entry of `habits.toml`, which explains the fields, or a group of `wording.toml`."""

    kind: str
    variants: Mapping[str, str]
    whole_text: bool = False
    sloppy: Sequence[str] = ()
    casual: Sequence[str] = ()
    otherwise: str | None = None
    cost: float = 1.0

    @property
    def marked(self) -> tuple[str, ...]:
        """The variants that catch the eye."""
        return (*self.sloppy, *self.casual)


@dataclass(frozen=True)
class Choice:
    """The writer took `variant` at `span`; each of `others` could replace the span."""

    habit: str
    span: Span
    variant: str
    others: Mapping[str, str]


def choice_among(habit: str, span: Span, variant: str, forms: Mapping[str, str]) -> Choice:
    return Choice(habit, span, variant, {name: forms[name] for name in forms if name != variant})


def group_forms(group: Mapping[str, Any]) -> list[str]:
    return [*group["forms"], *group.get("casual", ()), *group.get("marked", ())]


def group_name(group: Mapping[str, Any]) -> str:
    return "|".join(group_forms(group))


def entry_key(habit: str, variant: str) -> str:
    """That of the entry in a writer's table which turns this variant off."""
    if "|" not in habit:
        return f"habit:{habit}={variant}"
    return f"{'spelling' if habits()[habit].kind == 'abbreviation' else 'word'}:{variant}"


@cache
def listed_forms() -> frozenset[str]:
    groups = (group for section in table("wording").values() for group in section)
    return frozenset(form.lower() for group in groups for form in group_forms(group))


@cache
def habits() -> Mapping[str, Habit]:
    found = {name: Habit(**entry) for name, entry in table("habits").items()}
    for kind, groups in table("wording").items():
        for group in groups:
            found[group_name(group)] = Habit(
                kind,
                {form: f"write “{form}”" for form in group_forms(group)},
                sloppy=group.get("marked", ()),
                casual=group.get("casual", ()),
                cost=_WORDING_COST[kind],
            )
    return found
