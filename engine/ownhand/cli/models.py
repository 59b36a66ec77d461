"""`ownhand models ...`"""

from pathlib import Path
from typing import Annotated

import typer

from ownhand.cli.console import AsJson, emit, emit_json, printable, say, showing_progress
from ownhand.errors import ModelError
from ownhand.models import install, style_install
from ownhand.models.catalogue import catalogue, locate, lookup

app = typer.Typer(help="List, download, import and remove models.")

Name = Annotated[str, typer.Argument(help="A name from `ownhand models`.")]


@app.callback(invoke_without_command=True)
def _default(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_models(as_json)


@app.command("list")
def list_models(as_json: AsJson = False) -> None:
    """Show each model, its download size, and whether it is installed."""
    models = catalogue().values()
    if as_json:
        emit_json(
            [
                {"name": m.name, "title": m.title, "bytes": m.size, "installed": bool(locate(m))}
                for m in models
            ]
        )
        return
    for model in models:
        state = "installed" if locate(model) else "optional" if model.is_optional else "missing"
        emit(f"{model.name:11} {state:10} {model.size_text:>7}  {model.title}, {model.licence}\n")
    for folder in style_install.installed():
        emit(printable(f"{'(style)':11} {'installed':10} {'':7}  {folder.name}\n"))


@app.command()
def download(
    names: Annotated[
        list[str] | None, typer.Argument(help="If left out, all but those for a GPU.")
    ] = None,
    skip_optional: Annotated[
        bool,
        typer.Option("--skip-optional", help="Leave out those that the main jobs can do without."),
    ] = False,
) -> None:
    """Download models. Ctrl+C stops, and the next run goes on from there."""
    wanted = [m for m in map(lookup, names or catalogue()) if not (skip_optional and m.is_optional)]
    missing = [
        model for model in wanted if not locate(model) and (names or not model.gpu_gigabytes)
    ]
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
    """Copy a model from a folder, for a computer with no connection."""
    with showing_progress("Copying") as checkpoint:
        install.import_folder(lookup(name), folder, checkpoint)


@app.command()
def remove(name: Name) -> None:
    """Delete a model, and any part of its download."""
    install.remove(lookup(name))


@app.command()
def add_style(
    source: Annotated[str, typer.Argument(help="A folder, or a hub name such as owner/model.")],
) -> None:
    """Add LUAR or a sentence-transformers style model to the panel that steers revising."""
    say(f"Added {style_install.add(source).name}.")


@app.command()
def remove_style(name: Name) -> None:
    """Take a style model out of the panel, and delete it."""
    style_install.remove(name)
