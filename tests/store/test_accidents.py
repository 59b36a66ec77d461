"""Kills, a full disk, and several programs at once."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ownhand.library import Library
from ownhand.store.records import Draft

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")

KILLER = Path(__file__).parents[1] / "support" / "killer.py"
FILLING = """
import os, resource, signal, sys
from pathlib import Path
from ownhand.errors import OwnhandError
from ownhand.library import Library
from ownhand.store.records import Draft
from ownhand.text.draft_files import open_text, save_text

library = Library()
library.add_text("me", "This was stored in time.")
library.store.drafts.save(Draft("d", "So was this."))
file, ballast = (Path(os.environ["OWNHAND_HOME"], name) for name in ("own.txt", "ballast"))
file.write_text("And this.")
if sys.argv[1] == "disk":
    space = os.statvfs(ballast.parent)
    ballast.write_bytes(bytes(space.f_bavail * space.f_frsize - 20_000))
else:
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, resource.RLIM_INFINITY))
posts = [(f"Post {number}. " * 100, "big") for number in range(1000)]
for attempt in (
    lambda: library.store.add_samples("me", posts),
    lambda: library.store.drafts.save(Draft("d", "long " * 200_000)),
    lambda: save_text("long " * 200_000, file, open_text(file)[1]),
):
    try:
        attempt()
    except OwnhandError as error:
        print(error)
library.close()
ballast.unlink(missing_ok=True)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
store = Library().store
assert store.texts("me") == {"This was stored in time."}
assert store.drafts.load("d").text == "So was this." and file.read_text() == "And this."
assert not list(file.parent.glob("*.partial"))
assert store.add_samples("me", posts) == 1000
"""


@pytest.mark.slow
def test_two_hundred_kills_lose_nothing_committed_and_leave_no_half_import(tmp_path):
    ran = subprocess.run([sys.executable, KILLER, "200"], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    kills, importing, saving = map(int, ran.stdout.split())
    assert kills == 200 and importing and saving


def test_a_full_disk_gets_a_message_and_leaves_everything_whole(home):
    home.mkdir()
    mounting = 'mount -t tmpfs -o size=8m none "$OWNHAND_HOME" && exec "$@"'
    command = ["unshare", "-rm", "sh", "-c", mounting, "sh"]
    if subprocess.run(["env", *command, "true"], capture_output=True).returncode:
        pytest.skip("needs a small file system of its own")
    ran = subprocess.run([*command, sys.executable, "-c", FILLING, "disk"], capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    assert ran.stdout.count(b"the disk is full") == 2 and b"No space left" in ran.stdout


def test_so_does_a_file_that_may_not_grow(python):
    assert python(FILLING, "limit").count("Nothing was changed") == 3


@pytest.mark.slow
def test_the_command_line_works_while_the_app_is_saving(tmp_path):
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text(f"This is what file {number} has to say.")
    command = [sys.executable, "-m", "ownhand", "profile", "add", "me"]
    with closing(Library()) as app:
        others = [subprocess.Popen([*command, path]) for path in tmp_path.glob("*.txt")]
        own = 0
        while any(other.poll() is None for other in others):
            own += app.store.add_samples("me", [(f"own {own}", "")])
            app.store.drafts.save(Draft("d", str(own)))
        assert [other.returncode for other in others] == [0, 0, 0]
        assert len(app.store.samples("me")) == own + 3
