"""The one place where the benchmark asks Ownhand to revise."""

from collections.abc import Iterator, Sequence

from ownhand import Engine, InputError, Revision, Style


def revise_each(
    engine: Engine, goal: str, texts: Sequence[str], style: Style, seeds: Sequence[int], effort: str
) -> Iterator[Revision]:
    """Each text in a call of its own, as the button does."""
    revise = engine.anonymize if goal == "anonymize" else engine.rewrite
    for text, seed in zip(texts, seeds, strict=True):
        try:
            yield revise(text, style, effort, seed)
        except InputError as error:
            # Not English, say. The attacker gets it as it is.
            yield Revision(text, (), (str(error),))
