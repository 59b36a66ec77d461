import os
import subprocess
import sys
import zipfile

import bootstrap
import pytest
from writers import CASUAL_POST

FROM_THE_WHEEL = """
import sys, ownhand.cli, ownhand_resources
assert all(sys.argv[1] in module.__file__ for module in (ownhand, ownhand_resources))
sys.argv[1:] = sys.argv[2:]
ownhand.cli.main()
"""


@pytest.mark.models
def test_the_wheel_works_outside_the_checkout(tmp_path, python):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=bootstrap.ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    packages = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert packages == {"ownhand", "ownhand_desktop", "ownhand_resources"}

    def ownhand(*arguments, text):
        environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
        return python(FROM_THE_WHEEL, site, *arguments, input=text, env=environment)

    ownhand("profile", "add", "me", "-", text=f"{CASUAL_POST}.\n\n" * 3)
    assert "people" in ownhand("anonymize", "--profile", "me", text=CASUAL_POST)


@pytest.mark.skipif(sys.platform != "linux", reason="system packages are a Linux matter")
def test_a_user_who_is_not_root_is_given_the_exact_command(monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    missing = bootstrap.missing_packages({"libnothing.so.1": "libnothing1", "libm.so.6": "libc6"})
    assert not bootstrap.install_packages(missing, "Qt")
    assert (
        "sudo apt-get install -y --no-install-recommends libnothing1\n" in capsys.readouterr().err
    )
