"""`ownhand suggest`, `rewrite` and `anonymize`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    DeviceName,
    emit,
    emit_json,
    opened_library,
    read_input,
    say,
    with_progress,
)
from ownhand.errors import InputError
from ownhand.revise.settings import DEFAULT_STRENGTH, EFFORTS, Settings
from ownhand.text.revision import Revision

if TYPE_CHECKING:
    from ownhand.style.style import Style
    from ownhand.tasks import Tasks

File = Annotated[
    Path | None, typer.Argument(readable=False, help="A text file; standard input if left out.")
]
ProfileName = Annotated[str | None, typer.Option("--profile", help="Whose samples to use.")]
Effort = Annotated[str, typer.Option(help=f"One of: {', '.join(EFFORTS)}.")]
Seed = Annotated[int | None, typer.Option(help="Makes the result repeatable.")]
Strength = Annotated[float, typer.Option(help="From 0 (change nothing) to 1.")]
Locked = Annotated[list[str] | None, typer.Option("--lock", help="Words to keep. Repeatable.")]


def suggest(
    file: File = None,
    profile: ProfileName = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Print what could come next, one suggestion to a line, best first."""
    from ownhand.text.language import require_english

    # The line end that an editor or `echo` adds is not part of what was typed.
    prefix = _text(file).removesuffix("\n").removesuffix("\r").replace("\r\n", "\n")
    require_english(prefix)
    samples = [] if profile is None else _samples(profile)
    found = with_progress("Suggesting", _tasks(device).suggest(prefix, samples, 3))
    if as_json:
        emit_json([asdict(suggestion) for suggestion in found])
    else:
        emit("".join(f"{suggestion.text}\n" for suggestion in found))


def rewrite(
    file: File = None,
    profile: ProfileName = None,
    effort: Effort = "quick",
    strength: Strength = DEFAULT_STRENGTH,
    locked: Locked = None,
    seed: Seed = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Rewrite a text in a profile's voice."""
    settings = Settings.checked(effort, seed, strength, locked or ())
    if profile is None:
        raise InputError("Rewriting needs a profile to aim at. Name one with --profile.")
    text = _text(file)
    tasks, style = _prepare(profile, device)
    _report(with_progress("Rewriting", tasks.rewrite([text], style, settings))[0], as_json)


def anonymize(
    file: File = None,
    profile: ProfileName = None,
    effort: Effort = "quick",
    strength: Strength = DEFAULT_STRENGTH,
    locked: Locked = None,
    seed: Seed = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Change a text's style away from a profile's. Names and other details stay."""
    settings = Settings.checked(effort, seed, strength, locked or ())
    text = _text(file)
    tasks, style = _prepare(profile, device)
    _report(with_progress("Anonymizing", tasks.anonymize([text], style, settings))[0], as_json)


def _text(file: Path | None) -> str:
    text = read_input(file)
    if not text.strip():
        raise InputError("The text is empty.")
    return text


def _prepare(profile: str | None, device: str) -> "tuple[Tasks, Style | None]":
    if profile is None:
        return _tasks(device), None
    with opened_library() as library:
        tasks = _tasks(device)
        return tasks, with_progress("Learning the style", library.style(profile, tasks))


def _samples(profile: str) -> list[str]:
    from ownhand.style.learning import require_enough

    with opened_library() as library:
        samples = [sample.text for sample in library.store.samples(profile)]
    require_enough(samples)
    return samples


def _tasks(device: str) -> "Tasks":
    from ownhand.tasks import Tasks

    return Tasks(device)


def _report(revision: Revision, as_json: bool) -> None:
    if as_json:
        emit_json({"text": revision.text, **asdict(revision)})
    else:
        emit(revision.text)
    say(f"Changes: {len(revision.edits)}.")
    for line in (revision.verdict, *revision.notes):
        if line:
            say(str(line))
