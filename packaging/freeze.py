"""Build the one-folder app in `dist/ownhand`, and prove that it works.

.venv/bin/pip install -e ".[frozen]"
.venv/bin/python packaging/freeze.py

On Linux the proof needs the models, a display, and `xwininfo`. `xvfb-run` gives a display.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FROZEN, APP = ROOT / "packaging" / "frozen", ROOT / "dist" / "ownhand"
RESOURCES = ROOT / "resources" / "ownhand_resources"
WINDOW_SECONDS = 20


def build() -> None:
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    subprocess.run([*command, str(FROZEN / "ownhand.spec")], cwd=ROOT, check=True)
    extras = [ROOT / "LICENSE"]
    if sys.platform == "linux":
        extras += [FROZEN / "ownhand.desktop", FROZEN / "install.sh"]
        extras.append(RESOURCES / "icons" / "ownhand.svg")
    for file in extras:
        shutil.copy(file, APP)


def prove_commands(folder: Path) -> None:
    def ownhand(*arguments: str) -> str:
        done = subprocess.run([APP / "ownhand", *arguments], cwd=folder, capture_output=True)
        if done.returncode:
            sys.exit(f"ownhand {arguments[0]} failed:\n{(done.stdout + done.stderr).decode()}")
        return done.stdout.decode()

    demo = tomllib.loads((RESOURCES / "demo.toml").read_text(encoding="utf-8"))
    (folder / "mine.txt").write_text("\n\n".join(demo["writers"]["chatty"]["samples"]), "utf-8")
    (folder / "post.txt").write_text(demo["examples"]["anonymize"]["draft"], "utf-8")
    (folder / "start.txt").write_text("thank you so", "utf-8")
    ownhand("doctor")
    ownhand("profile", "add", "me", "mine.txt")
    result = ownhand("anonymize", "--profile", "me", "--seed", "0", "post.txt")
    if "ppl" in result or "example.org" in result or "pallets" not in result:
        sys.exit(f"The post was not anonymized:\n{result}")
    # This one fails without its model, where Anonymize would go on with less.
    if not ownhand("suggest", "start.txt").startswith(" much"):
        sys.exit("The language model did not suggest.")
    print(f"Anonymized a file:\n{result}")


def prove_window(folder: Path) -> None:
    """It must appear, and then get through loading its models without a fault."""
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    program = [APP / "ownhand-desktop"]
    with subprocess.Popen(program, cwd=folder, env=environment, stderr=subprocess.PIPE) as app:
        time.sleep(WINDOW_SECONDS)
        try:
            windows = subprocess.run(["xwininfo", "-root", "-tree"], capture_output=True)
        finally:
            app.terminate()
        errors = app.communicate()[1].decode()
    if b'"Ownhand": ("' not in windows.stdout or 'File "' in errors:
        sys.exit(f"The window did not open cleanly:\n{errors}")
    print("Opened the window.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the one-folder app, and prove it.")
    parser.add_argument("--prove-only", action="store_true", help="use the last build")
    if not parser.parse_args().prove_only:
        build()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(OWNHAND_HOME=str(Path(folder, "home")), OWNHAND_PASSPHRASE="for a proof")
        prove_commands(Path(folder))
        if sys.platform == "linux":
            prove_window(Path(folder))
        else:
            print("The window was not tried: open it by hand.")


if __name__ == "__main__":
    main()
