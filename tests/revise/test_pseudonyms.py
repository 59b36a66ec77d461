import stat

import pytest

import ownhand
from ownhand.revise.pseudonyms import decoy_key
from ownhand.revise.settings import Settings


def test_the_name_alone_does_not_give_the_decoy(home, tmp_path, monkeypatch):
    first, again = (decoy_key(Settings(pseudonym=name)) for name in ("Grey Heron", "grey  heron"))
    saved = home / "pseudonyms.secret"
    assert first == again == f"{saved.read_text()} grey heron" and len(saved.read_text()) == 64
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    monkeypatch.setenv("OWNHAND_HOME", str(tmp_path / "another computer"))
    assert decoy_key(Settings(pseudonym="Grey Heron")) != first
    assert decoy_key(Settings(pseudonym="Grey Heron", secret=saved.read_text())) == first


def test_nothing_is_saved_without_need(home):
    assert decoy_key(Settings()) is None and decoy_key(Settings(pseudonym="a", secret="b"))
    assert not home.exists()


def test_an_empty_secret_is_refused(home):
    home.mkdir()
    (home / "pseudonyms.secret").touch()
    with pytest.raises(ownhand.InputError, match="is empty"):
        decoy_key(Settings(pseudonym="Heron"))
