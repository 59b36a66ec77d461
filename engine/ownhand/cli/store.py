"""`ownhand store ...`"""

import getpass
import os
import sys
from contextlib import closing
from typing import Annotated

import typer

from ownhand.cli.console import emit, opened_library, read_input, say
from ownhand.errors import InputError, PassphraseNeededError

app = typer.Typer(help="Guard against losing the store's key.", no_args_is_help=True)


@app.command("recovery-key")
def recovery_key() -> None:
    """Print the key that opens the store when its keyring or passphrase is lost."""
    with opened_library() as library:
        emit(library.store.recovery_key() + "\n")
    say("Keep it away from this computer. With it and the store's file, anyone can read it all.")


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
            passphrase = _ask_passphrase()
        try:
            library.store.keep_key(passphrase)
        except PassphraseNeededError as error:
            raise PassphraseNeededError(f"{error} Put a new one in OWNHAND_PASSPHRASE.") from error
    say(f"The store now opens by {'the new passphrase' if passphrase else 'the system keyring'}.")


def _ask_passphrase() -> str:
    passphrase = getpass.getpass("New passphrase (empty for the system keyring): ")
    if passphrase and passphrase != getpass.getpass("Once more: "):
        raise InputError("The two passphrases differ. Nothing was changed.")
    return passphrase
