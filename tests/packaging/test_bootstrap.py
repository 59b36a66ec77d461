"""The set-up script's choices, on computers and cards that are described to it."""

import os
import platform
import subprocess
import sys
import urllib.request
from pathlib import Path

import bootstrap
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell and links")


@pytest.mark.parametrize(
    ("cards", "build", "message"),
    [
        ("8.6, 580.95.05", "cu130", ""),
        ("12.0, 590.10", "cu130", ""),
        ("6.1, 580.95.05", "cu126", ""),
        ("7.0, 535.1", "cu126", ""),
        ("8.6, 550.54", "cu126", ""),
        ("3.5, 470.1", "cpu", "card is too old"),
        ("12.0, 570.1", "cpu", "driver is too old"),
        ("Field is not valid", "cpu", "driver is too old"),
    ],
)
def test_torch_is_chosen_by_the_card_and_its_driver(
    tmp_path, monkeypatch, capsys, cards, build, message
):
    program = tmp_path / "nvidia-smi"
    program.write_text(f'#!/bin/sh\nif [ "$1" = -L ]; then echo "GPU 0"; else echo "{cards}"; fi')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert bootstrap.torch_build() == build
    said = capsys.readouterr().err
    assert message in said and bool(said) == bool(message)


@pytest.mark.parametrize(
    ("system", "build", "index"),
    [
        ("Linux", "cpu", "cpu"),
        ("Linux", "cu130", None),
        ("Linux", "cu126", "cu126"),
        ("Windows", "cu130", "cu130"),
        ("Windows", "cpu", None),
        ("Darwin", "cpu", None),
    ],
)
def test_each_build_has_its_index(system, build, index):
    found = bootstrap.torch_index(system, build)
    assert (found and Path(found).name) == index


@pytest.mark.parametrize(
    ("python", "system", "machine", "version", "named"),
    [
        ((3, 10), "Linux", "x86_64", "2.36", "Python 3.10"),
        ((3, 15), "Linux", "x86_64", "2.36", "Python 3.15"),
        ((3, 12), "Linux", "x86_64", "2.17", "glibc 2.17"),
        ((3, 12), "Linux", "x86_64", "", "without glibc"),
        ((3, 12), "Linux", "riscv64", "2.36", "Linux on riscv64"),
        ((3, 12), "Darwin", "x86_64", "15.1", "Intel Mac"),
        ((3, 12), "Darwin", "arm64", "13.6", "macOS 13.6"),
        ((3, 12), "Windows", "ARM64", "", "Windows on Arm"),
        ((3, 14), "Darwin", "arm64", "26.0", None),
        ((3, 11), "Windows", "AMD64", "", None),
        ((3, 13), "Linux", "aarch64", "2.39", None),
    ],
)
def test_what_is_unsupported_is_named_before_anything_is_installed(
    monkeypatch, python, system, machine, version, named
):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", python)
        patch.setattr(sys, "argv", ["bootstrap.py", "app"])
        patch.setattr(platform, "system", lambda: system)
        patch.setattr(platform, "machine", lambda: machine)
        patch.setattr(platform, "mac_ver", lambda: (version,))
        patch.setattr(platform, "libc_ver", lambda: (version and "glibc", version))
        patch.setattr(bootstrap, "keep_to_the_proxy", lambda: sys.exit("went on"))
        bootstrap.main()
    assert (named or "went on") in str(stop.value)


def test_a_change_of_python_remakes_the_environment(tmp_path, monkeypatch):
    folder = tmp_path / ".venv"
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", folder)
    monkeypatch.setattr(bootstrap, "PYTHON", python := folder / "bin" / "python")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    bootstrap.remove_foreign_environment()
    assert python.exists()
    python.unlink()
    python.write_text(f"#!/bin/sh\necho '(3, 9) {sys.base_prefix} {sys.maxsize}'")
    python.chmod(0o755)
    bootstrap.remove_foreign_environment()
    assert not folder.exists()


@pytest.mark.parametrize(
    ("variable", "given"), [("HTTP_PROXY", "http://"), ("SOCKS_PROXY", "socks5h://")]
)
def test_pip_is_given_any_proxy_that_is_set(monkeypatch, variable, given):
    monkeypatch.setattr(os, "environ", {variable: "http://127.0.0.1:9050"})
    bootstrap.keep_to_the_proxy()
    assert os.environ["HTTPS_PROXY"] == f"{given}127.0.0.1:9050"


@pytest.mark.parametrize(
    ("source", "settings", "given"),
    [
        ("getproxies_macosx_sysconf", {"https": "http://127.0.0.1:1"}, "http://127.0.0.1:1"),
        ("getproxies_registry", {"https": "socks4://127.0.0.1:1"}, "socks5h://127.0.0.1:1"),
    ],
)
def test_no_proxy_does_not_hide_the_systems_proxy(monkeypatch, source, settings, given):
    monkeypatch.setattr(os, "environ", {"NO_PROXY": "localhost"})
    monkeypatch.setattr(urllib.request, source, lambda: settings, raising=False)
    bootstrap.keep_to_the_proxy()
    assert urllib.request.getproxies() == {"no": "localhost", "https": given}


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """It has a card, a real but empty environment, and a pip that only notes what it is asked."""

    class Computer:
        def __init__(self):
            self.installs, self.is_online = [], True
            self.answer('[ "$1" = -L ] && echo GPU 0 || echo 8.6, 580.1')

        def answer(self, script):
            (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{script}")
            (tmp_path / "nvidia-smi").chmod(0o755)

        def run(self, *command):
            if "venv" in command:
                return subprocess.run([*command, "--without-pip"]).returncode == 0
            self.installs.append(command[3:])
            return self.is_online

        def set_up(self):
            self.installs = []
            bootstrap.prepare_environment(for_tests=False)
            return self.installs

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / ".venv" / "bin" / "python")
    monkeypatch.setattr(bootstrap, "succeeds", (described := Computer()).run)
    return described


@pytest.mark.parametrize("failure", ["exit 18", '[ "$1" = -L ] && echo GPU 0'])
def test_a_failed_query_keeps_the_build(computer, failure):
    assert computer.set_up()
    computer.answer(failure)
    assert computer.set_up() == []


def test_a_change_of_build_that_fails_removes_nothing_and_is_made_again(computer):
    computer.set_up()
    computer.answer('[ "$1" = -L ] && echo GPU 0 || echo 6.1, 580.1')
    computer.is_online = False
    with pytest.raises(SystemExit, match="PyTorch"):
        computer.set_up()
    assert {command[0] for command in computer.installs} == {"install"}
    assert list(bootstrap.ENVIRONMENT.glob("*.stamp")) == []
    computer.is_online = True
    assert "--force-reinstall" in computer.set_up()[0]


def test_behind_a_socks_proxy_pip_runs_only_with_pysocks(computer, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1:1")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    with pytest.raises(SystemExit, match="PySocks"):
        computer.set_up()
    assert computer.installs == []
    (next(bootstrap.ENVIRONMENT.rglob("site-packages")) / "socks.py").touch()
    assert computer.set_up()


def test_a_folder_too_deep_for_windows_is_named_before_pip_runs(computer, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="too long for Windows"):
        # A name that this system refuses too.
        patch.setattr(bootstrap, "LONGEST_PATH", 300)
        computer.set_up()
    assert computer.installs == [] and computer.set_up()
