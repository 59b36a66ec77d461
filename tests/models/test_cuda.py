"""Random weights, so that these need no download. All but the last two run on the CPU as well."""

import gc
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers
from writers import CASUAL, FORMAL

import ownhand
from benchmarks.gpu import agreement, random_models
from ownhand.models.device import choose_device
from ownhand.models.language_model import LanguageModel
from ownhand.models.network import Network
from ownhand.privacy.tags import LABELS

CUDA = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")]
on_both = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=CUDA)])
on_cuda = pytest.mark.parametrize("device", [pytest.param("cuda", marks=CUDA)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    random_models.install(made := tmp_path_factory.mktemp("random"), "tiny", choose_device("cpu"))
    return made


@pytest.fixture
def random_engine(folder, device, monkeypatch):
    monkeypatch.setenv("OWNHAND_MODELS", str(folder))
    monkeypatch.delenv("OWNHAND_REWRITER")
    engine = ownhand.Engine(device)
    engine.models._loaded["parser"] = random_models.NoGrammar()

    # The adapters that ship are of the real shapes.
    def head(network, name):
        rows = len(LABELS) if name == "tagger" else 4
        zeros = torch.zeros(rows, 64, device=engine.device.target)
        # The tagger's first label says that a word is no detail.
        bias = zeros[:, 0] + 9 * (name == "tagger") * (torch.arange(rows) == 0).to(zeros)
        return {"head.weight": zeros, "head.bias": bias}

    monkeypatch.setattr(Network, "adapter", head)
    return engine


@pytest.fixture
def model(folder, device):
    return LanguageModel(folder / "suggest", choose_device(device), dtype=torch.float32)


@on_both
@pytest.mark.slow
def test_each_model_agrees_with_the_cpu_in_full_precision(random_engine):
    errors = agreement.errors(random_engine)
    assert len(errors) == 8 and agreement.disagreeing(errors, random_engine.device) == []


@on_both
def test_twins_that_take_turns_keep_their_own_tokens(folder, model):
    plain = transformers.AutoModelForCausalLM.from_pretrained(folder / "suggest", dtype="float32")
    texts = [model.encode(" ".join(samples))[:70] for samples in (CASUAL, FORMAL)]
    with torch.inference_mode():
        expected = plain(torch.tensor(texts)).logits.log_softmax(2).numpy()
    readers = model, model.twin()
    for end in (33, 34, 37, 70):
        for reader, tokens, own in zip(readers, texts, expected, strict=True):
            found = np.log(reader.next_probabilities(tokens[:end]))
            assert np.abs(found - own[end - 1, : len(found)]).max() < 0.01


@on_both
def test_every_job_runs_on_a_worker_thread_and_a_seed_repeats_it(random_engine, device):
    engine, prefix = random_engine, "I think that we should"

    def work():
        me = engine.style(CASUAL)
        assert engine.privatize("We met at noon.", 50, "mlm").epsilon_total > 0
        assert engine.privatize("We met at noon.", 50, "paraphrase").epsilon_total > 0
        first = engine.continue_text(prefix, me, seed=1)
        engine.suggest("Something else, which takes the cache", me)
        assert first and engine.continue_text(prefix, me, seed=1) == first
        return engine.anonymize(CASUAL[2], me, "balanced", 0)

    with ThreadPoolExecutor(1) as worker:
        assert "ppl" not in worker.submit(work).result().text
    assert engine.device.target.type == device and "writer" in engine.models._loaded


@on_cuda
def test_the_host_waits_before_and_after_a_pass_and_never_within_it(model):
    tokens = model.encode(" ".join(CASUAL))[:60]

    def waits(job):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            torch.cuda.set_sync_debug_mode("warn")
            try:
                job()
            finally:
                torch.cuda.set_sync_debug_mode("default")
        return sum("called a synchronizing" in str(each.message) for each in caught)

    model.next_probabilities(tokens[::-1])
    # For the tokens, for the mask, and for the answer.
    assert 1 <= waits(lambda: model.next_probabilities(tokens)) <= 3


@on_cuda
@pytest.mark.parametrize("is_loaded", [False, True])
def test_a_gpu_without_room_falls_back(random_engine, is_loaded):
    if is_loaded:
        random_engine.suggest("Thank you very")
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(1e-6)
    try:
        with pytest.warns(UserWarning, match="on the CPU"):
            assert random_engine.continue_text(" ".join(FORMAL) + " And", None, seed=0)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
