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
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What PyTorch, Qt and SQLCipher all have wheels for.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
OLDEST_MACOS, OLDEST_GLIBC = (14,), {"x86_64": (2, 28), "aarch64": (2, 31)}
TORCH = "torch==2.13.0"
LLAMA_CPP = "llama.cpp=*=cpu*"
TORCH_INDEX = "https://download.pytorch.org/whl"
# Each CUDA build: its oldest and newest compute capability, and the oldest driver that runs it.
CUDA_BUILDS = {"cu130": ((7, 5), (99, 0), 580), "cu126": ((5, 0), (9, 0), 528)}
# From the environment to the deepest of PyTorch's files on Windows, in characters.
LONGEST_PATH = 191
PROXY_KINDS = ("https", "all", "socks", "http")
PYTHON_IDENTITY = "import sys; print(sys.version_info[:2], sys.base_prefix, sys.maxsize)"
TESTED_MODELS = ("parser", "suggest", "entailment", "writer", "masked", "paraphrase")
# A file's tests share what they load. conftest.py says how many workers fit in memory.
IN_PARALLEL = ("--numprocesses=auto", "--dist=loadfile")
QUICK_TIER = ("-m", "not models and not slow")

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
TEST_PROGRAMS = {
    "gnome-keyring-daemon": "gnome-keyring",
    "dbus-daemon": "dbus",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "openbox": "openbox",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def pip_install(*arguments: str) -> bool:
    return succeeds(PYTHON, "-m", "pip", "install", *arguments)


def output_of(*command: str | Path) -> str:
    """Empty if it fails, or cannot be started."""
    try:
        result = subprocess.run(command, capture_output=True, check=False)
    except OSError:
        return ""
    return "" if result.returncode else result.stdout.decode(errors="replace")


def numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def unsupported() -> str | None:
    """What Ownhand cannot be installed on, if this is such a Python or computer."""
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        return "Python {}.{}".format(*sys.version_info[:2])
    if platform.python_implementation() != "CPython":
        return platform.python_implementation()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "a free-threaded Python"
    if sys.maxsize < 2**32:
        return "a 32-bit Python"
    system, machine = platform.system(), platform.machine().lower()
    if system == "Darwin" and machine != "arm64":
        return "an Intel Mac, or an Intel build of Python"
    if system == "Darwin":
        version = platform.mac_ver()[0]
        return f"macOS {version}" if numbers(version) < OLDEST_MACOS else None
    if system == "Windows":
        # An x64 Python is emulated on Arm, and takes x64 wheels.
        is_x64 = machine == "amd64" or sysconfig.get_platform() == "win-amd64"
        return None if is_x64 else "Windows on Arm"
    if system != "Linux" or machine not in OLDEST_GLIBC:
        return f"{system} on {machine}"
    library, version = platform.libc_ver()
    if library != "glibc":
        return "Linux without glibc"
    return f"Linux with glibc {version}" if numbers(version) < OLDEST_GLIBC[machine] else None


def require_support() -> None:
    found = unsupported()
    if found:
        sys.exit(
            f"Ownhand cannot be installed on {found}, so nothing was. It needs 64-bit CPython 3.11 "
            "to 3.14, on Linux (x86-64 with glibc 2.28, or Arm with 2.31), macOS 14 or later on "
            "Apple silicon, or Windows on x86-64."
        )


def proxy() -> str:
    """The environment's, or else the system's. `getproxies` lets even NO_PROXY hide the latter."""
    found = urllib.request.getproxies_environment()
    for name in ("getproxies_macosx_sysconf", "getproxies_registry"):
        if found.keys().isdisjoint(PROXY_KINDS):
            found = getattr(urllib.request, name, dict)()
    kind = next((kind for kind in PROXY_KINDS if found.get(kind)), "")
    address = found.get(kind, "")
    # Systems name a SOCKS proxy in several ways. With this name, it also resolves the hosts.
    is_socks = kind == "socks" or re.match(r"socks\w*://", address, re.IGNORECASE)
    return f"socks5h://{address.rpartition('://')[2]}" if is_socks else address


def keep_to_the_proxy() -> None:
    """pip goes direct unless `getproxies` has a proxy for HTTPS."""
    if proxy() and proxy() != urllib.request.getproxies().get("https"):
        os.environ["https_proxy"] = os.environ["HTTPS_PROXY"] = proxy()


def require_usable_proxy() -> None:
    if proxy().startswith("socks") and not output_of(PYTHON, "-c", "import socks; print(1)"):
        sys.exit(
            "pip cannot use your SOCKS proxy without PySocks, and Ownhand never goes around a "
            "proxy. Set HTTPS_PROXY to an HTTP proxy, or save PySocks' wheel from pypi.org and "
            f"install it with `{PYTHON} -m pip install FILE`. Then run this again."
        )


def require_long_paths() -> None:
    """Windows refuses a path of 260 characters, unless long paths are turned on."""
    if platform.system() != "Windows":
        return
    trial = ENVIRONMENT / ("x" * LONGEST_PATH)
    try:
        trial.touch()
        trial.unlink()
    except OSError:
        sys.exit(
            f"PyTorch's paths are too long for Windows under {ROOT}. Move this folder to a path "
            "of 60 characters or fewer, such as C:\\Ownhand, or turn on Win32 long paths."
        )


def torch_build(installed: str = "cpu") -> str:
    """The newest CUDA build that supports a card here and its driver, or else "cpu".

    nvidia-smi fails between a driver's update and the next restart, so silence changes nothing.
    """
    if "GPU" not in output_of("nvidia-smi", "-L"):
        return installed
    query = "--query-gpu=compute_cap,driver_version"
    lines = output_of("nvidia-smi", query, "--format=csv,noheader").splitlines()
    cards = [card for card in map(numbers, lines) if len(card) > 2]
    for build, (oldest, newest, driver) in CUDA_BUILDS.items():
        if any(oldest <= card[:2] <= newest and card[2] >= driver for card in cards):
            return build
    if not cards and installed != "cpu":
        return installed
    # A driver that cannot answer the query is older than every build.
    is_too_old = cards and max(cards)[:2] < CUDA_BUILDS["cu126"][0]
    say(
        "This NVIDIA card is too old for every build of PyTorch, so Ownhand will use the CPU."
        if is_too_old
        else "The NVIDIA driver is too old for PyTorch, so Ownhand will use the CPU. "
        "To use the card, update the driver and run this again."
    )
    return "cpu"


def torch_index(system: str, build: str) -> str | None:
    """None where PyPI's own build is the right one: CUDA 13 on Linux, and the CPU elsewhere."""
    return None if build == ("cu130" if system == "Linux" else "cpu") else f"{TORCH_INDEX}/{build}"


def remove_foreign_environment() -> None:
    """Packages that were built for one Python do not load in another."""
    if not (ENVIRONMENT / "pyvenv.cfg").exists():
        return
    if output_of(PYTHON, "-c", PYTHON_IDENTITY) != output_of(sys.executable, "-c", PYTHON_IDENTITY):
        say(".venv was made by another Python, so it is made again.")
        shutil.rmtree(ENVIRONMENT)


def install_torch(build: str) -> None:
    say(f"Installing {TORCH} for {'the CPU' if build == 'cpu' else f'CUDA ({build})'}.")
    index = torch_index(platform.system(), build)
    # pip takes every build for the same version. This removes the old one only once it has the new.
    replacing = ("--force-reinstall", "--no-deps", TORCH)
    if index and pip_install("--retries=1", f"--index-url={index}", *replacing):
        return
    if index:
        say("That failed with PyTorch's own index, so pip's default build is tried.")
    if not pip_install(*replacing):
        sys.exit("Could not install PyTorch; pip's message is above.")
    if index and build != "cpu":
        say("That build runs on the CPU here. To try again for the card, delete .venv.")


def prepare_environment(*, for_tests: bool) -> None:
    """Does nothing, and needs no connection, once the environment is up to date."""
    remove_foreign_environment()
    stamps = {part: ENVIRONMENT / f"ownhand-{part}.stamp" for part in ("torch", "app", "dev")}
    done = {part: stamp.read_text() for part, stamp in stamps.items() if stamp.exists()}
    build = torch_build(done.get("torch", "").partition(" ")[2].lower() or "cpu")
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    wanted = {"torch": f"{TORCH} {build.upper()}", "app": project}
    if for_tests:
        wanted["dev"] = project
    stale = [part for part in wanted if done.get(part) != wanted[part]]
    if not stale:
        return
    # A stamp must not outlive what it vouches for, wherever this stops.
    for part in stamps if "torch" in stale else stale:
        stamps[part].unlink(missing_ok=True)
    if "torch" in stale and not succeeds(sys.executable, "-m", "venv", ENVIRONMENT):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv")
    require_usable_proxy()
    require_long_paths()
    if "torch" in stale:
        install_torch(build)
        stamps["torch"].write_text(wanted["torch"])
    if not pip_install(TORCH, "--editable", ".[dev]" if for_tests else "."):
        sys.exit("Could not install Ownhand's libraries; pip's message is above.")
    for part, text in wanted.items():
        stamps[part].write_text(text)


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
        absent = [package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)]
        install_packages(
            [*absent, *missing_packages(WINDOW_LIBRARIES)],
            "Testing with a real keyring and display, which is skipped otherwise,",
        )


def install_llama_server() -> None:
    """A real server for the tests to start. Without it, that test is skipped."""
    folder = ENVIRONMENT / "llama.cpp"
    if shutil.which("micromamba") and not (folder / "conda-meta").exists():
        channel = "--override-channels", "--channel=conda-forge"
        if not succeeds("micromamba", "create", "-qy", "-p", folder, *channel, LLAMA_CPP):
            shutil.rmtree(folder, ignore_errors=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="Set Ownhand up, then start it or test it.")
    parser.add_argument("goal", choices=["app", "test"])
    parser.add_argument(
        "--no-models", action="store_true", help="download no models, and run only the quick tests"
    )
    options, rest = parser.parse_known_args()
    for_tests = options.goal == "test"
    if rest and not for_tests:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    require_support()
    keep_to_the_proxy()
    prepare_system(for_tests=for_tests)
    prepare_environment(for_tests=for_tests)
    if for_tests and not options.no_models:
        install_llama_server()
    # No post is checked without the tagger's model. The app fetches the rest in the background.
    download = ["models", "download", *(TESTED_MODELS if for_tests else ["parser", "entailment"])]
    if not options.no_models and not succeeds(PYTHON, "-m", "ownhand", *download):
        if for_tests:
            sys.exit("The tests need the models.")
        say("Starting without some models. Anonymize needs them: fetch them under Models.")
    tests = ["pytest", *IN_PARALLEL, *QUICK_TIER * options.no_models, *rest]
    program = tests if for_tests else ["ownhand_desktop"]
    return subprocess.run([str(PYTHON), "-m", *program], cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on.")
