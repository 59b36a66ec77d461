"""`ownhand analyze`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    File,
    emit,
    emit_json,
    new_engine,
    opened_library,
    printable,
    read_input,
    say,
    showing_progress,
)
from ownhand.errors import InputError
from ownhand.text.decoding import read_text

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.style.habits.table import Entry
    from ownhand.style.register.analysis import Analysis
    from ownhand.style.register.drift import Drift
    from ownhand.style.register.writer import WriterRegister

_MOST_ENTRIES = 8


@dataclass(frozen=True)
class _Profile:
    name: str
    table: "Sequence[Entry]"
    writer: "WriterRegister"
    better_fit: str | None


def analyze(
    file: File = None,
    profile: Annotated[
        str | None, typer.Option(help="Show this profile's register and habits too.")
    ] = None,
    original: Annotated[
        Path | None,
        typer.Option(readable=False, help="Show the drift from this earlier version of the text."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a text's register: how personal, narrative, explicit and persuasive it is."""
    text, earlier = read_input(file), None if original is None else read_text(original)

    from ownhand.style.register.drift import drift

    engine = new_engine("cpu")
    with showing_progress("Analyzing") as checkpoint:
        analysis = engine.analyze(text, progress=checkpoint)
    moved = None
    if earlier is not None:
        with showing_progress("Analyzing") as checkpoint:
            moved = drift(engine.analyze(earlier, progress=checkpoint), analysis)
    own = None if profile is None else _study(profile, text, engine)
    if as_json:
        emit_json(_as_json(analysis, moved, own))
    else:
        emit(printable("\n".join(_lines(analysis, moved, own))) + "\n")
    if analysis.warning:
        say(analysis.warning)
    if own and own.writer.analysis.warning:
        say(f"The profile is small. {own.writer.analysis.warning}")


def _study(profile: str, text: str, engine: "Engine") -> _Profile:
    from ownhand.store.records import profile_name
    from ownhand.style.comparison.fitting import better_fit, find_rivals
    from ownhand.style.register.writer import study_writer

    parser, table = engine.models.required_parser, []
    with opened_library() as library:
        store, name = library.store, profile_name(profile)
        samples = store.selection(name).texts
        others = {p.name: store.selection(p.name).texts for p in store.profiles() if p.name != name}
        # A profile may be too small for a Style, and still have a register.
        with showing_progress("Learning the style") as checkpoint, suppress(InputError):
            table = engine.table(library.style(name, engine, checkpoint))
    with showing_progress("Reading the profile") as checkpoint:
        writer = study_writer(samples, parser, checkpoint)
    with showing_progress("Reading the other profiles") as checkpoint:
        rivals = find_rivals(samples, others, parser, checkpoint)
    with showing_progress("Comparing") as checkpoint:
        return _Profile(name, table, writer, better_fit(text, rivals, parser, checkpoint))


def _lines(analysis: "Analysis", moved: "Drift | None", own: _Profile | None) -> list[str]:
    from ownhand.style.register.features import DIMENSIONS, FEATURES
    from ownhand.style.register.reference import USUAL, nearest_landmark

    lines = [f"{f'Words: {analysis.words:,}':32}  Text{' Profile' if own else ''}  Nearest to"]
    for index, dimension in enumerate(DIMENSIONS):
        score = analysis.dimensions[index]
        beside = f"{round(own.writer.analysis.dimensions[index]):+8}" if own else ""
        poles = f"{dimension.low} to {dimension.high}"
        nearest = nearest_landmark(index, analysis.dimensions)
        lines.append(f"{poles:32}{round(score):+6}{beside}  {nearest}")
    if moved:
        lines += ["", f"Against the original: {moved}"]
    if own and own.better_fit:
        lines += ["", f"This reads more like “{own.better_fit}” than “{own.name}”."]
    if own and (own.table or own.writer.habits):
        lines += ["", f"Habits of “{own.name}”"]
        for entry in own.table[:_MOST_ENTRIES]:
            lines += [f"  {entry}", f"      {entry.example}"]
        for habit in own.writer.habits:
            lines += [f"  {habit}", *(f"      {example}" for example in habit.examples)]
    lines += ["", f"{'Per 100 words':50}  Text  Usual"]
    for feature in FEATURES:
        if rate := analysis.features[feature.name]:
            lines.append(f"{feature.label:50}{rate:6.1f}{USUAL[feature.name][0]:7.1f}")
    return lines


def _as_json(analysis: "Analysis", moved: "Drift | None", own: _Profile | None) -> object:
    result: dict[str, object] = {
        "words": analysis.words,
        "features": analysis.features,
        "dimensions": analysis.dimensions,
        "spans": {name: [[s.start, s.end] for s in at] for name, at in analysis.spans.items()},
        "warning": analysis.warning,
    }
    if moved:
        result["drift"] = {
            "summary": moved.summary,
            "shifts": moved.shifts,
            "delta": moved.delta,
            "ratios": moved.ratios,
            "lost": {change.feature.name: [change.before, change.after] for change in moved.lost},
        }
    if own:
        result["profile"] = {
            "dimensions": own.writer.analysis.dimensions,
            "table": [*map(str, own.table)],
            "habits": [
                {"feature": h.feature.name, "ratio": h.ratio, "examples": [*map(str, h.examples)]}
                for h in own.writer.habits
            ],
            "better_fit": own.better_fit,
        }
    return result
