"""`ownhand store ...`"""

import getpass
import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from ownhand.cli.console import ask_passphrase, emit, opened_library, read_input, say
from ownhand.errors import InputError, PassphraseNeededError

if TYPE_CHECKING:
    from ownhand.store.store import Store

_NEW_PASSPHRASE = "OWNHAND_NEW_PASSPHRASE"

app = typer.Typer(
    help="Change the store's passphrase, and guard against losing it.", no_args_is_help=True
)


@app.command("recovery-key")
def recovery_key() -> None:
    """Print the key that opens the store when its keyring or passphrase is lost."""
    with opened_library() as library:
        emit(library.store.recovery_key() + "\n")
    say("Keep it away from this computer. With it and the store's file, anyone can read it all.")


@app.command("passphrase")
def change_passphrase() -> None:
    """Give the store a new passphrase, asked for or in OWNHAND_NEW_PASSPHRASE."""
    with opened_library() as library:
        passphrase = os.environ.get(_NEW_PASSPHRASE)
        if not passphrase and sys.stdin.isatty():
            passphrase = ask_passphrase(is_new=True)
        if not passphrase:
            raise InputError(f"No new passphrase was given. Type one, or set {_NEW_PASSPHRASE}.")
        _keep_key(library.store, passphrase)


@app.command()
def recover(
    use_keyring: Annotated[
        bool, typer.Option("--keyring", help="Put the key in the system keyring.")
    ] = False,
) -> None:
    """Open the store by its recovery key, typed or on standard input, and give it a new way in.

    That is the passphrase in OWNHAND_PASSPHRASE, or one that is asked for, or else the keyring.
    """
    from ownhand.library import Library, store_exists
    from ownhand.paths import data_folder
    from ownhand.store.keys import recovered_secret

    if not store_exists():
        raise InputError(f"There is no store in {data_folder()}.")
    is_typed = sys.stdin.isatty()
    typed = getpass.getpass("Recovery key: ") if is_typed else read_input(None)
    if not recovered_secret(typed):
        raise InputError("That is not a recovery key: a letter is wrong or missing.")
    with closing(Library(typed)) as library:
        if recovered_secret(library.store.recovery_key()) != recovered_secret(typed):
            raise InputError("That recovery key belongs to another store. Nothing was changed.")
        passphrase = None if use_keyring else os.environ.get("OWNHAND_PASSPHRASE")
        if is_typed and not (use_keyring or passphrase):
            say("Leave it empty for the system keyring.")
            passphrase = ask_passphrase(is_new=True)
        try:
            _keep_key(library.store, passphrase)
        except PassphraseNeededError as error:
            raise PassphraseNeededError(f"{error} Put a new one in OWNHAND_PASSPHRASE.") from error


def _keep_key(store: "Store", passphrase: str | None) -> None:
    store.keep_key(passphrase)
    if not passphrase:
        say("The store now opens by the system keyring.")
        return
    say("The store now opens by the new passphrase. The old one and the old recovery key do not.")
    if sys.stderr.isatty():
        say(f"Keep the new recovery key away from this computer:\n{store.recovery_key()}")
    else:
        say("Keep the new recovery key, which `ownhand store recovery-key` prints.")
