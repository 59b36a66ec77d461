import sys


def test_it_names_what_is_missing_and_makes_no_store(ownhand, no_models, home):
    result = ownhand("doctor --device cpu")
    assert result.code == 0 and not home.exists()
    for part in ("torch 2.", "  CPU\n", "download suggest` fetches 271 MB", "needs a passphrase"):
        assert part in result.out


def test_a_problem_is_named_and_the_rest_is_still_reported(ownhand, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    result = ownhand("doctor --device cuda:99")
    assert result.code == 1 and "Keyring" in result.out
    assert "spacy does not load" in result.out and "no GPU 'cuda:99'" in result.out
