"""Against a real Secret Service, on a private bus with a private home."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    not (shutil.which("gnome-keyring-daemon") and shutil.which("dbus-run-session")),
    reason="needs gnome-keyring and dbus",
)

SESSION = 'printf login | gnome-keyring-daemon --unlock --components=secrets >/dev/null; exec "$@"'


@pytest.fixture
def logged_in(tmp_path_factory):
    base = tmp_path_factory.mktemp("k")

    def run(user, *arguments, text=""):
        (base / user).mkdir(exist_ok=True, mode=0o700)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(base / user),
            "XDG_RUNTIME_DIR": str(base / user),
            "OWNHAND_HOME": os.environ["OWNHAND_HOME"],
        }
        command = ["dbus-run-session", "--", "sh", "-c", SESSION, "sh", sys.executable]
        return subprocess.run(
            [*command, "-m", "ownhand", *arguments],
            env=environment,
            input=text,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def test_the_key_lives_in_the_keyring_and_is_never_replaced(logged_in, home):
    added = logged_in("owner", "profile", "add", "me", "-", text="A sample of mine.")
    assert added.returncode == 0, added.stderr
    stored = (home / "ownhand.db").read_bytes()

    refused = logged_in("stranger", "profile", "add", "me", "-", text="This starts no new store.")
    assert refused.returncode == 1
    assert "keyring has no key" in refused.stderr
    assert (home / "ownhand.db").read_bytes() == stored

    assert logged_in("owner", "profile", "list").stdout == "me\t1\n"

    key = logged_in("owner", "store", "recovery-key").stdout
    assert logged_in("heir", "store", "recover", text=key).returncode == 0
    assert logged_in("heir", "profile", "list").stdout == "me\t1\n"
