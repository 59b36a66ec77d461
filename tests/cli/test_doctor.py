import json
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


def test_doctor_and_models_notice_a_damaged_file(ownhand, model_folders, no_models):
    assert ownhand(f"models import parser {model_folders['parser']}").code == 0
    assert "parser: installed" in ownhand("doctor --device cpu").out
    weights = no_models / "parser" / "tagger" / "model"
    weights.write_bytes(weights.read_bytes()[::-1])
    advice = "parser is damaged: tagger/model. Run `ownhand models remove parser`"
    doctor, models = ownhand("doctor --device cpu"), ownhand("models --json")
    assert doctor.code == 1 and advice in doctor.out
    assert json.loads(models.out)[0]["damaged"] and advice in models.err


def test_no_optional_model_is_fetched_unasked(ownhand, no_models, monkeypatch):
    fetched = []
    monkeypatch.setattr("ownhand.models.install.download", lambda it, _: fetched.append(it.name))
    monkeypatch.delenv("OWNHAND_REWRITER")
    rows = [line.split()[:2] for line in ownhand("models").out.splitlines()]
    missing = [name for name, state in rows if state == "missing"]
    assert ownhand("models download").code == 0
    assert fetched == missing == ["parser", "suggest", "entailment", "writer"]
