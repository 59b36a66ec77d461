import json
from contextlib import closing

import pytest
import torch
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand import posting
from ownhand.library import Library
from ownhand.revise.pseudonyms import decoy_key
from ownhand.revise.settings import Settings

GERMAN = "Der Vermieter hat die Heizung immer noch nicht repariert."


def test_profiles(ownhand, me):
    assert ownhand("profile list").out == "me\t12\n"
    samples = json.loads(ownhand("profile samples me --json").out)
    assert [sample["text"] for sample in samples] == CASUAL
    assert "Skipped 12" in ownhand("profile add me mine").err
    ownhand(f"profile remove me --sample {samples[0]['id']}")
    assert ownhand("profile remove me", "n\n").code == 1
    assert json.loads(ownhand("profile list --json").out) == [{"name": "me", "samples": 11}]
    ownhand("profile remove me --yes")
    assert ownhand("profile list").out == ""


def test_good_files_go_in_beside_bad_ones(ownhand, tmp_path):
    files = {
        "good.txt": b"A fine sample.",
        "empty.txt": b"",
        "de.txt": GERMAN.encode(),
        "x.txt": b"\0\1\2\3",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    result = ownhand(f"profile add me gone.txt {' '.join(files)}")
    assert result.code == 1
    assert all(name in result.err for name in ("gone.txt", "empty.txt", "de.txt", "x.txt"))
    assert ownhand("profile list").out == "me\t1\n"


def test_anonymize_prints_only_the_text_and_json_has_its_edits(ownhand, me, tmp_path):
    post = f"😀 {CASUAL_POST}\r\n"
    (tmp_path / "post.txt").write_bytes(post.encode("utf-16"))
    plain = ownhand("anonymize post.txt --profile me --seed 1 --lock tho")
    detail = json.loads(ownhand("anonymize --profile me --seed 1 --lock tho --json", post).out)
    assert plain.code == 0 and plain.out == detail["text"] and "does not prevent" in plain.err
    assert "ppl" not in plain.out and " tho," in plain.out and plain.out.endswith("\r\n")
    for edit in reversed(detail["edits"]):
        post = post[: edit["span"]["start"]] + edit["replacement"] + post[edit["span"]["end"] :]
    assert post == plain.out


def test_rewrite_and_suggest(ownhand, me):
    rewritten = ownhand("rewrite --profile me", FORMAL_POST).out
    assert rewritten.removeprefix("tbh, ").startswith("i dont think")
    assert ownhand("suggest --profile me", "thank you so\n").out.startswith(" much")


@pytest.mark.parametrize("command", ["anonymize", "rewrite", "suggest", "continue"])
@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--profile me", " \n", "empty"),
        ("--profile me", GERMAN, "English"),
        ("--profile nobody", "Fine.", "no profile “nobody”"),
        ("--profile me gone.txt", "", "gone.txt: No such file"),
        ("--profile me mine", "", "Cannot read mine"),
    ],
)
def test_bad_input_gets_one_plain_line(ownhand, me, command, options, text, cause):
    result = ownhand(f"{command} {options}", text)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err


def test_a_profile_that_is_too_small_stops_all_but_anonymize(ownhand):
    ownhand("profile add thin -", "One short sample.")
    for command in ("rewrite", "suggest", "continue"):
        result = ownhand(f"{command} --profile thin", "Fine.")
        assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
        assert "Too few samples" in result.err
    result = ownhand("anonymize --profile thin", "Write to me@example.org.")
    assert (result.code, result.out) == (0, "Write to [removed].")
    assert "The style was not judged." in result.err and "Too few samples" in result.err


@pytest.mark.parametrize("command", ["profile review me", "anonymize --effort quick"])
def test_a_card_that_cannot_be_used_is_named_in_a_plain_line(ownhand, me, monkeypatch, command):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.mps, "is_available", lambda: False)
    first = ownhand(command, "Fine.").err.splitlines()[0]
    assert first.startswith("The NVIDIA driver is too old") and first.endswith("on the CPU.")


def test_with_no_profile_at_all(ownhand, home):
    assert "--profile" in ownhand("rewrite", "Fine.").err
    assert "profile add" in ownhand("anonymize --profile me", "Fine.").err
    assert "With no profile" in ownhand("anonymize", CASUAL_POST).err
    assert not home.exists()


def test_a_wrong_or_missing_passphrase(ownhand, me, monkeypatch):
    monkeypatch.setenv("OWNHAND_PASSPHRASE", "wrong")
    assert "does not open" in ownhand("profile add me mine").err
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    assert "OWNHAND_PASSPHRASE" in ownhand("profile list").err


def test_models(ownhand, model_folders, no_models):
    assert "missing     271 MB" in ownhand("models").out
    missing = ownhand("suggest", "Thank you")
    assert missing.code == 1 and "models download suggest" in missing.err
    assert ownhand(f"models import parser {model_folders['parser']}").code == 0
    installed = [model["installed"] for model in json.loads(ownhand("models list --json").out)]
    assert installed[0] and not any(installed[1:])
    assert "no model" in ownhand("models download nothing").err


def test_train_names_a_missing_corpus(ownhand):
    result = ownhand("train .")
    assert result.code == 1 and "reddit-train.jsonl.gz" in result.err


def test_rephrase_prints_wordings_or_says_that_there_are_none(ownhand, me):
    result = ownhand("rephrase --profile me --seed 0", f"{FORMAL_POST}\n")
    assert len(set(result.out.strip().split("\n\n"))) == 3
    result = ownhand("rephrase", "Dana paid Lee.")
    assert (result.code, result.out) == (0, "") and "no other wording" in result.err


def test_a_pseudonym_is_mixed_with_a_secret_and_not_stored(ownhand, me):
    assert "one pseudonym" in ownhand("anonymize --effort quick --pseudonym Heron", "It is.").err
    with closing(Library()) as library:
        keys = [
            decoy_key(posting.under_pseudonym(library, Settings(pseudonym=name)))
            for name in ("Heron", " heron", "Otter")
        ]
        secret = library.store.preferences.get("decoy-secret")
    assert keys[0] == keys[1] != keys[2] and len(secret) == 64 and secret in keys[0]


def test_rewrite_toward_a_blend(ownhand, me):
    assert ownhand("profile add prim -", "\n\n".join(FORMAL)).code == 0
    command = "rewrite --effort quick --seed 0 --profile me --blend prim --weight"
    assert [ownhand(f"{command} {w}", "We left. I stayed.").out[0] for w in (0, 1)] == ["w", "W"]
    assert "weight" in ownhand(f"{command} 2", "We left.").err
