import subprocess
import sys
from contextlib import closing

import pytest

from ownhand_desktop.instance import SHOW, Instance


@pytest.fixture(autouse=True)
def own_sockets(tmp_path_factory, monkeypatch, qapp):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path_factory.mktemp("r")))


@pytest.mark.parametrize(
    ("words", "wish", "token"),
    [
        (["--clipboard"], "anonymize", ""),
        (["--clipboard", "rewrite"], "rewrite", ""),
        (["--quick"], "quick", "gnome-shell/Ownhand/1234-5-desk_TIME67890"),
    ],
)
def test_a_second_start_hands_its_wish_to_the_running_app_and_leaves(
    wait, monkeypatch, words, wish, token
):
    monkeypatch.setenv("XDG_ACTIVATION_TOKEN", token)
    wishes = []
    with closing(Instance()) as running:
        running.wished.connect(lambda *heard: wishes.append(heard))
        assert not running.hand_over(SHOW)
        second = subprocess.Popen([sys.executable, "-m", "ownhand_desktop", *words])
        try:
            wait(lambda: second.poll() is not None)
        finally:
            second.kill()
    assert (second.returncode, wishes) == (0, [(wish, token)])


def test_what_a_killed_app_left_does_not_stop_the_next():
    program = (
        "import os; from PySide6.QtCore import QCoreApplication as App; app = App([]);"
        "from ownhand_desktop.instance import Instance; first = Instance();"
        "first.hand_over('show'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    with closing(Instance()) as instance:
        assert not instance.hand_over(SHOW) and instance._server.isListening()
