"""Set Ownhand up in `.venv`, then start the app or run the tests. Needs only Python.

python3 packaging/bootstrap.py app [--no-models]
python3 packaging/bootstrap.py test [PYTEST ARGUMENTS]
"""

from __future__ import annotations

import argparse
import ctypes
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
TORCH = "torch==2.13.0"
TORCH_INDEX = "https://download.pytorch.org/whl"
# Each worker holds its own copy of the models, and a file's tests share what they load.
IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")

# Each shared library that Qt loads, and the Debian package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
KEYRING_PROGRAMS = {"gnome-keyring-daemon": "gnome-keyring", "dbus-daemon": "dbus"}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def pip_install(*arguments: str) -> bool:
    return succeeds(PYTHON, "-m", "pip", "install", *arguments)


def has_nvidia_gpu() -> bool:
    if not shutil.which("nvidia-smi"):
        return False
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, check=False)
    return listing.returncode == 0 and b"GPU" in listing.stdout


def torch_index(system: str, has_gpu: bool) -> str | None:
    """None where PyPI's own build is the right one: CUDA on Linux, and the CPU elsewhere."""
    if system == "Linux" and not has_gpu:
        return f"{TORCH_INDEX}/cpu"
    if system == "Windows" and has_gpu:
        return f"{TORCH_INDEX}/cu130"
    return None


def prepare_environment(*, for_tests: bool) -> None:
    """Does nothing, and needs no connection, once the environment is up to date."""
    has_gpu = has_nvidia_gpu()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    wanted = {"torch": f"{TORCH} {'CUDA' if has_gpu else 'CPU'}", "app": project}
    if for_tests:
        wanted["dev"] = project
    stamps = {part: ENVIRONMENT / f"ownhand-{part}.stamp" for part in wanted}
    stale = [
        p for p, stamp in stamps.items() if not stamp.exists() or stamp.read_text() != wanted[p]
    ]
    if "torch" in stale:
        if not succeeds(sys.executable, "-m", "venv", ENVIRONMENT):
            sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv")
        if stamps["torch"].exists():
            # The hardware has changed, and pip takes both builds for the same version.
            succeeds(PYTHON, "-m", "pip", "uninstall", "--yes", "torch")
        say(f"Installing {wanted['torch']}.")
        index = torch_index(platform.system(), has_gpu)
        if not (index and pip_install("--no-deps", "--retries=1", f"--index-url={index}", TORCH)):
            if index:
                say("PyTorch's own index did not answer, so pip's default build is used.")
            if not pip_install(TORCH):
                sys.exit("Could not install PyTorch; pip's message is above.")
    if stale and not pip_install(TORCH, "--editable", ".[dev]" if for_tests else "."):
        sys.exit("Could not install Ownhand's libraries; pip's message is above.")
    for part, stamp in stamps.items():
        stamp.write_text(wanted[part])


def missing_packages(libraries: dict[str, str]) -> list[str]:
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    has_font = any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))
    return missing if has_font else [*missing, "fonts-dejavu-core"]


def install_packages(packages: list[str], purpose: str) -> bool:
    """As root, install them; otherwise print the command, and never ask for a password."""
    if not packages:
        return True
    command = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    if shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds("apt-get", "update")
        if succeeds(*command):
            return True
    say(f"{purpose} needs system packages. On Debian or Ubuntu (names differ elsewhere), run:")
    say(f"\n    sudo {' '.join(command)}\n")
    return False


def prepare_system(*, for_tests: bool) -> None:
    if platform.system() != "Linux":
        return
    libraries = QT_LIBRARIES if for_tests else QT_LIBRARIES | WINDOW_LIBRARIES
    if not install_packages(missing_packages(libraries), "Qt"):
        sys.exit(1)
    if for_tests:
        absent = [package for name, package in KEYRING_PROGRAMS.items() if not shutil.which(name)]
        install_packages(absent, "Testing with a real keyring, which is skipped otherwise,")


def main() -> int:
    parser = argparse.ArgumentParser(description="Set Ownhand up, then start it or test it.")
    parser.add_argument("goal", choices=["app", "test"])
    parser.add_argument("--no-models", action="store_true", help="do not download the models")
    options, rest = parser.parse_known_args()
    for_tests = options.goal == "test"
    if rest and not for_tests:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    prepare_system(for_tests=for_tests)
    prepare_environment(for_tests=for_tests)
    # The app fetches the large models in the background, while it is already of use.
    download = ["models", "download"] if for_tests else ["models", "download", "parser"]
    if not options.no_models and not succeeds(PYTHON, "-m", "ownhand", *download):
        if for_tests:
            sys.exit("The tests need the models.")
        say("Starting without the parser. You can fetch it later, under Models.")
    program = ["pytest", *IN_PARALLEL, *rest] if for_tests else ["ownhand_desktop"]
    return subprocess.run([str(PYTHON), "-m", *program], cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Ownhand needs Python 3.11 or newer.")
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on.")
