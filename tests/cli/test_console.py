"""What reaches a terminal, and an output that takes nothing."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ownhand.cli import console
from ownhand.library import Library

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a pty and /dev/full")

HOSTILE = "a\x1b]52;c;Zm9v\x07 b\x9b2J c\rd\x7f\r\n\te 😀\n"


@pytest.mark.parametrize("emit", [console.emit, console.emit_json, console.say])
def test_no_control_character_reaches_a_terminal(monkeypatch, emit):
    import tty

    reader, terminal = os.openpty()
    tty.setraw(terminal)
    with os.fdopen(terminal, "w", encoding="utf-8") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        patch.setattr(sys, "stderr", stream)
        emit(HOSTILE)
        shown = os.read(reader, 1000).decode()
    os.close(reader)
    assert "e 😀" in shown and set(shown).isdisjoint("\x1b\x07\x9b\r\x7f")


def test_a_pipe_gets_the_text_exactly(capfd):
    console.emit(HOSTILE)
    assert capfd.readouterr().out == HOSTILE
    console.emit_json(HOSTILE)
    assert json.loads(capfd.readouterr().out) == HOSTILE


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("models >/dev/full", "No space left on device"),
        ("--help >/dev/full", "No space left on device"),
        ("models >&-", "the standard output is closed"),
    ],
)
def test_an_output_that_takes_nothing_gets_a_plain_message(no_models, rest, cause):
    command = ["sh", "-c", f'"$0" -m ownhand {rest}', sys.executable]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (
        1,
        f"ownhand: Cannot write the result: {cause}.\n",
    )


def test_a_passphrase_of_the_first_version_that_is_typed_brings_a_new_recovery_key(
    home, monkeypatch, capsys
):
    home.mkdir()
    for file in (Path(__file__).parents[1] / "store" / "formats").glob("2.*"):
        shutil.copy(file, home / f"ownhand{file.suffix}")
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    monkeypatch.setattr("getpass.getpass", lambda _: "a later passphrase")
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    # Another Ownhand that has the store open only puts the step off.
    with closing(Library("a later passphrase")) as other, console.opened_library() as library:
        assert library.store.recovery_key() == other.store.recovery_key()
    for is_new in (True, False):
        with console.opened_library() as library:
            assert (library.store.recovery_key() in capsys.readouterr().err) == is_new
            assert library.store.samples("Zoë") and not (home / "ownhand.key").exists()
