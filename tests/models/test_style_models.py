"""The loaders of published style encoders, on small checkpoints of the same architectures."""

import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from transformers import RobertaConfig, RobertaModel
from writers import CASUAL, CASUAL_POST, FORMAL

import ownhand
from ownhand.models import install
from ownhand.models.catalogue import lookup, require, style_encoders
from ownhand.models.device import choose_device
from ownhand.models.style_models import load_style_model
from ownhand.style.learning import learn
from ownhand.style.published_scorer import PublishedScorer
from ownhand.style.views import Passage, pool


@pytest.fixture
def luar(tmp_path, model_folders):
    """The folder, and the network and projection that it holds."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "num_attention_heads": 2, "intermediate_size": 64}
    config = RobertaConfig(
        vocab_size=50265, num_hidden_layers=2, type_vocab_size=1, layer_norm_eps=1e-5, **sizes
    )
    network, linear = RobertaModel(config).eval(), torch.nn.Linear(128, 32)
    (folder := tmp_path / "small-luar").mkdir()
    parts = {"transformer": network, "linear": linear}
    weights = {
        f"{p}.{name}": t for p, part in parts.items() for name, t in part.state_dict().items()
    }
    save_file(weights, folder / "model.safetensors")
    shutil.copy(require(lookup("masked")) / "tokenizer.json", folder)
    (folder / "config.json").write_text(json.dumps({"auto_map": {"AutoModel": "model.LUAR"}}))
    (folder / "model.py").write_text("raise SystemExit('remote code ran')")
    return folder, network, linear


@pytest.fixture
def sentence_model(tmp_path, model_folders):
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1}
    config = RobertaConfig(num_attention_heads=2, **shape)
    RobertaModel(config).save_pretrained(folder := tmp_path / "small-style")
    shutil.copy(require(lookup("masked")) / "tokenizer.json", folder)
    kinds = {"": "Transformer", "1_Pooling": "Pooling"}
    modules = [
        {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
        for n, (path, kind) in enumerate(kinds.items())
    ]
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "1_Pooling").mkdir()
    pooling = {"word_embedding_dimension": 64, "pooling_mode_mean_tokens": True}
    (folder / "1_Pooling" / "config.json").write_text(json.dumps(pooling))
    return folder


@pytest.fixture
def styles_home(tmp_path, monkeypatch):
    monkeypatch.setattr("ownhand.models.catalogue.models_folder", lambda: tmp_path / "models")


def test_luar_embeds_each_passage_as_an_episode_of_its_own(luar):
    folder, network, linear = luar
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    with torch.no_grad():
        rows = [torch.tensor([tokenizer.encode(text).ids]) for text in FORMAL[:3]]
        passages = torch.cat([network(row).last_hidden_state.mean(1) for row in rows])[:, None]
        attended = torch.nn.functional.scaled_dot_product_attention(passages, passages, passages)
        expected = torch.nn.functional.normalize(linear(attended.amax(1))).numpy()
    model = load_style_model(folder, choose_device("cpu"))
    assert np.allclose(model.passages(FORMAL[:3]), expected, atol=1e-4)


def test_a_published_scorer_ranks_the_writer_above_another(sentence_model):
    scorer = PublishedScorer(sentence_model, choose_device("cpu"))
    rows = scorer.count([Passage(text) for text in (*FORMAL, *CASUAL[:3])])
    profile = scorer.profiles(pool(rows, [range(12)]))
    ((own,), (other,)) = scorer.scores(pool(rows, [range(3), range(12, 15)]), profile)
    assert own > max(2, other + 1)
    assert scorer.count([]).shape == (0, rows.shape[1])


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        ("config.json", {"model_type": "mpnet"}, "not built on plain BERT"),
        ("1_Pooling/config.json", {"pooling_mode_cls_token": True}, "pool by the mean"),
    ],
)
def test_a_sentence_model_that_would_be_run_wrongly_is_refused(sentence_model, file, change, cause):
    path = sentence_model / file
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ownhand.ModelError, match=cause):
        load_style_model(sentence_model, choose_device("cpu"))


def test_an_added_model_joins_the_panel_and_its_code_is_left_behind(luar, styles_home, casual):
    def measures(engine):
        panel, me = engine.panel, engine.blend(casual, casual, 0)
        reading = panel.read([Passage(CASUAL_POST)], "search")
        steering = panel.likeness(reading, me.embeddings["search"])
        return steering, engine.likeness([CASUAL_POST], casual)

    alone, target = measures(ownhand.Engine()), install.add_style(str(luar[0]))
    assert {file.suffix for file in target.iterdir()} == {".json", ".safetensors"}
    joined = ownhand.Engine()
    assert all(new != old for new, old in zip(measures(joined), alone, strict=True))
    assert joined.risk(CASUAL_POST, casual).rank == 1
    assert joined.anonymize(CASUAL_POST, casual, "quick", 0, details=False).edits
    install.remove_style("small-luar")
    assert measures(ownhand.Engine()) == alone


def test_an_added_model_gives_the_same_style_from_the_cache(luar, styles_home):
    class Cache(dict):
        load = dict.get

        def save(self, key, samples, data):
            self[key] = data

        def keep_only(self, keys):
            assert keys == self.keys()

    install.add_style(str(luar[0]))
    panel, cache = ownhand.Engine().panel, Cache()
    first, again = (learn(FORMAL, panel, None, cache).embeddings["whole"] for _ in range(2))
    assert cache and np.array_equal(*(e.vectors["published:small-luar"] for e in (first, again)))


def test_a_hub_name_is_downloaded_and_embeds_as_its_own_library_does(styles_home):
    from sentence_transformers import SentenceTransformer

    folder = install.add_style("sentence-transformers/all-MiniLM-L6-v2")
    model = load_style_model(folder, choose_device("cpu"))
    assert style_encoders() == [folder]
    texts = [*CASUAL[:2], " ".join(FORMAL)]
    expected = SentenceTransformer(str(folder), device="cpu").encode(texts)
    assert np.allclose(model.passages(texts), expected, atol=1e-4)


def test_a_model_that_names_other_code_is_refused(sentence_model, styles_home):
    (sentence_model / "modules.json").write_text(json.dumps([{"type": "my_package.Module"}]))
    with pytest.raises(ownhand.ModelError, match="code of its own"):
        install.add_style(str(sentence_model))
    assert style_encoders() == []


def test_bad_sources_name_their_cause(tmp_path, styles_home):
    (tmp_path / "empty").mkdir()
    with pytest.raises(ownhand.ModelError, match="neither LUAR"):
        install.add_style(str(tmp_path / "empty"))
    with pytest.raises(ownhand.InputError, match="neither a folder"):
        install.add_style("no such thing")
    with pytest.raises(ownhand.InputError, match="No style model"):
        install.remove_style("..")
