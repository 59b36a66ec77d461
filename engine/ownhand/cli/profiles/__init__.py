"""`ownhand profile ...`"""

from collections.abc import Callable

import typer

from ownhand.cli.profiles import adding, exporting, managing, samples, table

app = typer.Typer(help="Keep samples of your writing.", no_args_is_help=True)
_COMMANDS: dict[str, Callable[..., None]] = {
    "add": adding.add,
    "list": managing.list_profiles,
    "samples": samples.samples,
    "review": samples.review,
    "table": table.table,
    "edit": samples.edit,
    "exclude": samples.exclude,
    "include": samples.include,
    "rename": managing.rename,
    "duplicate": managing.duplicate,
    "merge": managing.merge,
    "remove": managing.remove,
    "export": exporting.export_profile,
    "import": exporting.import_profile,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)
