import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from stored_rows import every_row

from ownhand.paths import models_folder

SESSION = Path(__file__).parents[1] / "support" / "private_session.py"
ORDINARY, PRIVATE = "quillfeather", "zorblaxian"
FOLDERS = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.models
def test_a_killed_app_leaves_nothing_of_a_private_draft(stored, tmp_path):
    folders = {**dict.fromkeys(FOLDERS, str(tmp_path)), "OWNHAND_MODELS": str(models_folder())}
    command = [sys.executable, SESSION, ORDINARY, PRIVATE]
    ended = subprocess.run(command, cwd=tmp_path, env=os.environ | folders, capture_output=True)
    assert ended.returncode == -signal.SIGKILL, ended.stderr.decode()
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    for content in (*written, ended.stdout, ended.stderr):
        assert not any(PRIVATE.encode(code) in content for code in ("utf-8", "utf-16-le"))
    rows = every_row()
    assert ORDINARY in rows and PRIVATE not in rows
