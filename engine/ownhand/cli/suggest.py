"""`ownhand suggest`, `continue` and `lists`."""

import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ownhand.cli.console import (
    AsJson,
    DeviceName,
    File,
    ProfileOption,
    emit,
    emit_json,
    new_engine,
    opened_library,
    printable,
    say,
    showing_progress,
    text_of,
)
from ownhand.cli.models import download
from ownhand.cli.texts import (
    BlendName,
    Seed,
    ServerAddress,
    ServerModel,
    Weight,
    learned,
    own_server,
)
from ownhand.errors import InputError
from ownhand.models.catalogue import Model, missing_for_continue, small_model_warning
from ownhand.posting import tidy_terms
from ownhand.suggest.limits import Lists

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.suggest.voice import Voice

Entries = Annotated[list[str] | None, typer.Option(help="A word or a phrase. Repeatable.")]


def suggest(
    file: File = None,
    profile: ProfileOption = None,
    blend: BlendName = None,
    weight: Weight = 0.5,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Print what could come next, one suggestion to a line, best first."""
    prefix, engine = _prefix(file), new_engine(device)
    voice = _voice(profile, blend, weight, engine)
    with showing_progress("Suggesting") as checkpoint:
        found = engine.suggesting.next_words(prefix, voice, 3, checkpoint=checkpoint)
    if as_json:
        emit_json([asdict(suggestion) for suggestion in found])
    else:
        emit("".join(f"{suggestion.text}\n" for suggestion in found))


def continue_text(
    file: File = None,
    profile: ProfileOption = None,
    length: Annotated[str, typer.Option(help="sentence or paragraph.")] = "sentence",
    seed: Seed = None,
    blend: BlendName = None,
    weight: Weight = 0.5,
    server: ServerAddress = None,
    server_model: ServerModel = None,
    device: DeviceName = "auto",
) -> None:
    """Print what to append to finish a sentence or a paragraph."""
    own, prefix, engine = own_server(server, server_model), _prefix(file), new_engine(device)
    engine.server = own
    voice = _voice(profile, blend, weight, engine)
    style = None if profile is None else learned(profile, engine, blend, weight)
    if not own and (missing := missing_for_continue()):
        _offer(missing)
    _show_passing("Writing…")
    try:
        added = engine.suggesting.write_on(prefix, voice, style, length, seed, show=_show_passing)
    finally:
        _show_passing("")
    emit(added + "\n")


def lists(
    profile: Annotated[str, typer.Option(help="Whose lists they are.")],
    keep: Entries = None,
    never: Entries = None,
    remove: Entries = None,
) -> None:
    """Print or change what a profile's suggestions keep as written, and never offer."""
    kept, banned, dropped = (tidy_terms(entries or ()) for entries in (keep, never, remove))
    with opened_library() as library:
        old = library.lists(profile)
        if _without(dropped, [*old.keep, *old.never]):
            raise InputError("An entry to remove is on neither list. Nothing was changed.")
        new = Lists.checked(
            _without(tidy_terms([*old.keep, *kept]), [*banned, *dropped]),
            tidy_terms([*_without(list(old.never), [*kept, *dropped]), *banned]),
        )
        if new != old:
            library.save_lists(profile, new)
    lines = (f"{name}: {entry}\n" for name, entries in asdict(new).items() for entry in entries)
    emit(printable("".join(lines)))


def _offer(missing: Model) -> None:
    """A person is asked. A script cannot be, and goes on with the model that is there."""
    question = f"Continue needs a model of its own. Download {missing.title} ({missing.size_text})?"
    is_person = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if is_person and typer.confirm(question, default=True, err=True):
        download([missing.name])
    else:
        say(small_model_warning(missing))


def _show_passing(text: str) -> None:
    """The end of `text` on a terminal's last line, in place of what was there."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{printable(text)[-width:]:{width}}\r", end="", file=sys.stderr, flush=True)


def _without(entries: list[str], others: list[str]) -> list[str]:
    folded = {other.casefold() for other in others}
    return [entry for entry in entries if entry.casefold() not in folded]


def _prefix(file: Path | None) -> str:
    from ownhand.text.language import require_english

    # The line end that an editor or `echo` adds is not part of what was typed.
    prefix = text_of(file).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    require_english(prefix)
    return prefix


def _voice(profile: str | None, blend: str | None, weight: float, engine: "Engine") -> "Voice":
    from ownhand.style.learning import require_enough

    if profile is None:
        if blend is not None:
            raise InputError("A blend needs two profiles. Name the first with --profile.")
        with showing_progress("Preparing") as checkpoint:
            return engine.suggesting.voice((), Lists(), checkpoint)
    with opened_library() as library:
        require_enough(library.store.selection(profile).texts)
        mixed = None if blend is None else (blend, weight)
        with showing_progress("Reading the samples") as checkpoint:
            return library.voice(profile, mixed, engine, checkpoint)
