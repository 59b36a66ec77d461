"""`ownhand rewrite` and `rephrase`."""

from dataclasses import asdict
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
    say,
    showing_progress,
    text_of,
)
from ownhand.errors import InputError
from ownhand.models.server import Server
from ownhand.revise.settings import DEFAULT_EFFORT, DEFAULT_STRENGTH, EFFORTS, Settings
from ownhand.text.revision import NO_WORDING, Revision

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.style.style import Style

Effort = Annotated[str, typer.Option(help=f"One of: {', '.join(EFFORTS)}.")]
Seed = Annotated[int | None, typer.Option(help="Makes the result repeatable.")]
Strength = Annotated[float, typer.Option(help="From 0 (change nothing) to 1.")]
Locked = Annotated[list[str] | None, typer.Option("--lock", help="Words to keep. Repeatable.")]
BlendName = Annotated[str | None, typer.Option(help="A second profile to blend in.")]
Weight = Annotated[float, typer.Option(help="The second profile's share, 0 to 1.")]
ServerAddress = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="ADDRESS",
        help="Also use your own OpenAI-compatible server on this computer. It may keep logs.",
    ),
]
ServerModel = Annotated[str | None, typer.Option(help="Its model, if it has several.")]


def rewrite(
    file: File = None,
    profile: ProfileOption = None,
    effort: Effort = DEFAULT_EFFORT,
    strength: Strength = DEFAULT_STRENGTH,
    locked: Locked = None,
    seed: Seed = None,
    blend: BlendName = None,
    weight: Weight = 0.5,
    server: ServerAddress = None,
    server_model: ServerModel = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Rewrite a text in a profile's voice, or in a blend of two."""
    settings = Settings.checked(effort, seed, strength, locked or ())
    if profile is None:
        raise InputError("Rewriting needs a profile to aim at. Name one with --profile.")
    own, text = own_server(server, server_model), text_of(file)
    engine = new_engine(device, own)
    style = learned(profile, engine, blend, weight)
    with showing_progress("Rewriting") as checkpoint:
        (revision,) = engine.revising.revise("rewrite", [text], style, settings, checkpoint)
    if as_json:
        emit_json(_as_json(revision))
    else:
        emit(revision.text)
    for line in (f"Changes: {len(revision.edits)}.", revision.verdict, *revision.notes):
        if line:
            say(str(line))


def rephrase(
    file: File = None,
    profile: ProfileOption = None,
    effort: Effort = DEFAULT_EFFORT,
    strength: Strength = DEFAULT_STRENGTH,
    locked: Locked = None,
    seed: Seed = None,
    server: ServerAddress = None,
    server_model: ServerModel = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Print up to three other wordings of a text, with an empty line between them."""
    settings = Settings.checked(effort, seed, strength, locked or ())
    own, text = own_server(server, server_model), text_of(file)
    engine = new_engine(device, own)
    style = None if profile is None else learned(profile, engine)
    with showing_progress("Rephrasing") as checkpoint:
        wordings = engine.revising.revise("rephrase", [text], style, settings, checkpoint)
    if as_json:
        emit_json([_as_json(revision) for revision in wordings])
    else:
        line_end = "\r\n" if "\r\n" in text else "\n"
        emit(line_end.join(revision.text.rstrip("\r\n") + line_end for revision in wordings))
    for line in wordings[0].notes if wordings else [NO_WORDING]:
        say(line)


def own_server(address: str | None, model: str | None) -> Server | None:
    if address is None and model is not None:
        raise InputError("--server-model needs --server, with the server's address.")
    return None if address is None else Server(address, model)


def learned(
    profile: str, engine: "Engine", blend: str | None = None, weight: float = 0.5
) -> "Style":
    with opened_library() as library, showing_progress("Learning the style") as checkpoint:
        return library.blended(
            profile, None if blend is None else (blend, weight), engine, checkpoint
        )


def _as_json(revision: Revision) -> dict[str, object]:
    return {"text": revision.text, **asdict(revision)}
