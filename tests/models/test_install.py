import hashlib
import io
import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
import torch
import transformers
from network import serving
from safetensors.torch import load_file, save_file

import ownhand
from ownhand.models import install
from ownhand.models.catalogue import locate, lookup
from ownhand.models.integrity import damaged_files
from ownhand.models.parser import Parser

WEIGHTS = Random(0).randbytes(1_500_000)
FILES = {"config.json": b"{}", "model.safetensors": WEIGHTS}


def listed(name, files, server):
    sums = {file: (len(data), hashlib.sha256(data).hexdigest()) for file, data in files.items()}
    return replace(lookup(name), address=server.url, files=sums)


@pytest.fixture
def server(no_models, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(dict(FILES)) as running:
        yield running


@pytest.fixture
def small_model(model_folders, tmp_path):
    """The real architecture and tokenizer, with few and random weights."""
    folder = tmp_path / "small"
    shutil.copytree(model_folders["suggest"], folder, ignore=shutil.ignore_patterns("model.*"))
    sizes = {"hidden_size": 72, "intermediate_size": 32, "num_hidden_layers": 1, "head_dim": 8}
    config = transformers.AutoConfig.from_pretrained(folder, **sizes)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_cancelled_download_resumes(server, honours_ranges):
    server.honours_ranges, server.breaks_off_after = honours_ranges, 500_000
    server.hangs_up.clear()
    model = listed("suggest", FILES, server)

    def stop(done):
        if done > 0.3:
            raise ownhand.Cancelled

    with pytest.raises(ownhand.Cancelled):
        install.download(model, stop)
    assert locate(model) is None
    server.breaks_off_after = None
    install.download(model)
    assert int(server.ranges[-1][6:-1]) > 400_000
    assert (locate(model) / "model.safetensors").read_bytes() == WEIGHTS


def test_a_broken_connection_is_resumed(server):
    model = listed("suggest", FILES, server)
    server.breaks_off_after = 1_000_000
    install.download(model)
    assert server.ranges[-1] == "bytes=1000000-"
    assert locate(model)


@pytest.mark.parametrize(
    ("served", "cause"),
    [(WEIGHTS[::-1], "checksum"), (WEIGHTS * 2, "checksum"), (None, "Not Found")],
    ids=["altered", "longer", "gone"],
)
def test_a_bad_file_is_never_installed(server, served, cause):
    model = listed("suggest", FILES, server)
    server.files["model.safetensors"] = served
    with pytest.raises(ownhand.ModelError, match=cause):
        install.download(model)
    assert locate(model) is None


def test_two_downloads_of_one_model_do_not_mix(server):
    model = listed("suggest", FILES, server)
    with pytest.raises(ownhand.ModelError, match="already"):
        install.download(model, lambda _: install.download(model))


def test_the_parser_is_unpacked_from_its_wheel_without_the_code(model_folders, server):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("en_core_web_sm/__init__.py", "raise SystemExit")
        for file in model_folders["parser"].rglob("*"):
            inside = file.relative_to(model_folders["parser"]).as_posix()
            archive.write(file, f"en_core_web_sm/en_core_web_sm-3.8.0/{inside}")
    server.files = {"parser.whl": wheel.getvalue()}
    model = listed("parser", server.files, server)
    install.download(model)
    assert [token.tag for token in Parser(locate(model)).parse("She ran")] == ["PRP", "VBD"]
    assert list(locate(model).parent.rglob("*.py")) == []


def test_an_imported_model_is_used_and_can_be_removed(small_model, no_models):
    (small_model / "pytorch_model.bin").write_bytes(b"a pickle")
    install.import_folder(lookup("suggest"), small_model)
    assert not (no_models / "suggest" / "pytorch_model.bin").exists()
    with pytest.warns(match="nonsense.*ownhand models download gpu-"):
        assert ownhand.Engine().continue_text("Thank you", None, seed=0)
    install.remove(lookup("suggest"))
    assert locate(lookup("suggest")) is None


@pytest.mark.parametrize("cause", ["safetensors", "code of its own", "causal"])
def test_an_unsafe_or_wrong_folder_leaves_the_installed_model(small_model, no_models, cause):
    install.import_folder(lookup("suggest"), small_model)
    config = json.loads((small_model / "config.json").read_text())
    if cause == "safetensors":
        (small_model / "model.safetensors").rename(small_model / "pytorch_model.bin")
    config |= {"auto_map": {}} if cause == "code of its own" else {"architectures": ["BertModel"]}
    (small_model / "config.json").write_text(json.dumps(config))
    with pytest.raises(ownhand.ModelError, match=cause):
        install.import_folder(lookup("suggest"), small_model)
    assert (no_models / "suggest" / "model.safetensors").exists()


def cut_weights(folder):
    (folder / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:-9])


def changed_weights(change):
    def damage(folder):
        weights = load_file(folder / "model.safetensors")
        change(weights)
        save_file(weights, folder / "model.safetensors")

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (cut_weights, "does not load"),
        (lambda folder: (folder / "tokenizer.json").write_text("{}"), "does not load"),
        (changed_weights(lambda it: it.pop("model.norm.weight")), "lack model.norm.weight"),
        (changed_weights(lambda it: it["model.norm.weight"].fill_(torch.nan)), "not numbers"),
    ],
    ids=["cut short", "tokenizer", "a weight less", "NaN"],
)
def test_a_model_that_does_not_run_is_not_imported(small_model, no_models, damage, cause):
    install.import_folder(lookup("suggest"), small_model)
    damage(small_model)
    with pytest.raises(ownhand.ModelError, match=f"{small_model}.*{cause}"):
        install.import_folder(lookup("suggest"), small_model)
    assert damaged_files(locate(lookup("suggest")), lookup("suggest"), is_thorough=True) == []
    assert {path.name for path in no_models.iterdir()} <= {"suggest", "suggest.lock"}


def test_only_the_weights_that_an_adapter_was_trained_on_are_imported(tmp_path, no_models):
    shape = transformers.T5Config(vocab_size=9, d_model=8, d_ff=8, d_kv=4, num_layers=1)
    transformers.T5ForConditionalGeneration(shape).save_pretrained(other := tmp_path / "other")
    (other / "tokenizer.json").write_text("{}")
    with pytest.raises(ownhand.ModelError, match=f"{other}.* is not that of FLAN-T5 large"):
        install.import_folder(lookup("writer"), other)
    assert locate(lookup("writer")) is None


def test_weights_that_are_damaged_later_get_a_message(small_model, no_models):
    install.import_folder(lookup("suggest"), small_model)
    cut_weights(no_models / "suggest")
    with pytest.raises(ownhand.ModelError, match="could not be loaded"):
        ownhand.Engine().suggest("Thank you", None)


@pytest.mark.parametrize("has_manifest", [True, False])
@pytest.mark.parametrize(
    "damage",
    [Path.unlink, lambda it: it.write_bytes(WEIGHTS[1:]), lambda it: it.write_bytes(WEIGHTS[::-1])],
    ids=["gone", "shorter", "changed"],
)
def test_a_damaged_file_is_noticed(server, damage, has_manifest):
    install.download(model := listed("suggest", FILES, server))
    if not has_manifest:
        (locate(model) / ".checksums.json").unlink()
    assert damaged_files(locate(model), model) == []
    damage(locate(model) / "model.safetensors")
    assert damaged_files(locate(model), model) == ["model.safetensors"]


def test_too_little_room_is_named_before_the_download(server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(ownhand.ModelError, match="Make room"):
        install.download(listed("writer", FILES, server))
    assert server.requests == []


@pytest.mark.parametrize("name", ["tpu", "cuda:x", "cuda:99"])
def test_an_unknown_device_is_refused(name):
    with pytest.raises(ownhand.InputError, match=name):
        ownhand.Engine(name)


def test_a_model_of_another_kind_is_not_imported_for_formal_privacy(small_model, no_models):
    with pytest.raises(ownhand.ModelError, match="not a RoBERTa"):
        install.import_folder(lookup("masked"), small_model)


def test_a_damaged_optional_model_says_how_to_replace_it(server):
    install.download(listed("masked", FILES, server))
    with pytest.raises(ownhand.ModelError, match="models remove masked"):
        ownhand.Engine().privatize("Thank you")
