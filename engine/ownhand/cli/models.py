"""`ownhand models ...`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from ownhand.cli.console import AsJson, emit, emit_json, printable, say, showing_progress
from ownhand.errors import ModelError
from ownhand.models.catalogue import (
    Model,
    catalogue,
    essentials,
    locate,
    lookup,
    removing_command,
    style_encoders,
)

app = typer.Typer(help="List, download, import and remove models.")

Name = Annotated[str, typer.Argument(help="A name from `ownhand models`.")]


class Listed(NamedTuple):
    name: str
    model: Model | None
    """None for a style encoder that the user has added."""
    state: str
    damage: str
    """What is damaged and what to do about it, if anything is."""


def listing(*, is_thorough: bool = False) -> Iterator[Listed]:
    from ownhand.models.integrity import damaged_files

    places: list[tuple[str, Model | None, Path | None]] = [
        *((model.name, model, locate(model)) for model in catalogue().values()),
        *((folder.name, None, folder) for folder in style_encoders()),
    ]
    for name, model, folder in places:
        if folder is None:
            yield Listed(name, model, "missing" if model in essentials() else "optional", "")
        elif files := damaged_files(folder, model, is_thorough=is_thorough):
            advice = f"Run `{removing_command(folder)}`, then download or import it again."
            yield Listed(name, model, "damaged", f"{name} is damaged: {', '.join(files)}. {advice}")
        else:
            yield Listed(name, model, "installed", "")


@app.callback(invoke_without_command=True)
def _default(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_models(as_json)


@app.command("list")
def list_models(as_json: AsJson = False) -> None:
    """Show each model, its download size, and whether it is installed and whole."""
    rows = list(listing())
    if as_json:
        emit_json(
            [
                {
                    "name": model.name,
                    "title": model.title,
                    "bytes": model.size,
                    "installed": state in ("installed", "damaged"),
                    "damaged": bool(damage),
                }
                for _, model, state, damage in rows
                if model
            ]
        )
    for name, model, state, _ in () if as_json else rows:
        size, title = (model.size_text, f"{model.title}, {model.licence}") if model else ("", name)
        emit(printable(f"{name if model else '(style)':14} {state:10} {size:>7}  {title}\n"))
    for damage in filter(None, (row.damage for row in rows)):
        say(f"ownhand: {damage}")


@app.command()
def download(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="If left out, all that are not optional."),
    ] = None,
    skip_optional: Annotated[
        bool,
        typer.Option("--skip-optional", help="Leave out the optional ones, even if named."),
    ] = False,
) -> None:
    """Download models. Ctrl+C stops, and the next run goes on from there."""
    from ownhand.models import install

    wanted = [*map(lookup, names)] if names else essentials()
    missing = [m for m in wanted if not locate(m) and not (skip_optional and m.is_optional)]
    for model in missing:
        say(f"To download: {model.title}, {model.size_text}, {model.licence} licence.")
    has_failed = False
    for model in missing:
        try:
            with showing_progress(model.title, is_long=True) as checkpoint:
                install.download(model, checkpoint)
        except ModelError as error:
            say(f"ownhand: {error}")
            has_failed = True
    if has_failed:
        raise typer.Exit(1)


@app.command("import")
def import_folder(name: Name, folder: Annotated[Path, typer.Argument(readable=False)]) -> None:
    """Copy a model from a folder, for a computer with no connection. It must load and run."""
    from ownhand.models import install

    with showing_progress("Copying") as checkpoint:
        install.import_folder(lookup(name), folder, checkpoint)


@app.command()
def remove(name: Name) -> None:
    """Delete a model, and any part of its download."""
    from ownhand.models import install

    install.remove(lookup(name))


@app.command()
def add_style(
    source: Annotated[str, typer.Argument(help="A folder, or a hub name such as owner/model.")],
) -> None:
    """Add LUAR or a sentence-transformers style model to the panel that steers revising."""
    from ownhand.models import install

    with showing_progress("Adding") as checkpoint:
        folder = install.add_style(source, checkpoint)
    say(f"Added {folder.name}.")


@app.command()
def remove_style(name: Name) -> None:
    """Take a style model out of the panel, and delete it."""
    from ownhand.models import install

    install.remove_style(name)
