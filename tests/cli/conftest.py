import io
import shlex
import sys
from dataclasses import dataclass

import pytest
from writers import CASUAL

from ownhand.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str


@pytest.fixture
def ownhand(loaded_once, one_salt, monkeypatch, capfd, tmp_path):
    """Anything but a clean exit, a traceback included, fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(command, text=""):
        monkeypatch.setattr(sys, "argv", ["ownhand", *shlex.split(command)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def me(ownhand, tmp_path):
    (tmp_path / "mine").mkdir()
    for number, sample in enumerate(CASUAL):
        (tmp_path / "mine" / f"{number:02}.txt").write_text(sample)
    assert ownhand("profile add me mine") == Result(0, "", "Added 12 samples.\n")
