from types import SimpleNamespace

import psutil
import pytest
import torch
from torch._native import registry
from writers import CASUAL, CASUAL_POST

import ownhand
from ownhand.models import cache
from ownhand.models.catalogue import language_models, missing_for_continue
from ownhand.models.device import Device, choose_device
from ownhand.models.loading import loading
from ownhand.models.memo import Memo


class Full(Device):
    """Stands in for a GPU that has no room for any model."""

    free_gigabytes, batch_dtype = 0.0, torch.float32

    def __str__(self):
        return "GPU: full"

    @property
    def batch_scale(self):
        """Each model asks for this as it loads."""
        raise torch.OutOfMemoryError("CUDA out of memory")


def with_cards(monkeypatch, capabilities, *, is_available=True):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(capabilities))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: is_available)
    monkeypatch.setattr(torch.cuda, "get_device_capability", capabilities.__getitem__)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "GTX 1080")
    monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: ["sm_75", "sm_86", "compute_120"])


@pytest.mark.parametrize(
    ("cards", "chosen"),
    [
        ([(6, 1)], "cpu"),
        ([(7, 0)], "cpu"),
        ([(8, 9)], "cuda"),
        ([(13, 0)], "cuda"),
        ([(6, 1), (7, 5)], "cuda:1"),
    ],
)
def test_a_card_that_the_build_has_no_code_for_is_not_used(monkeypatch, cards, chosen):
    with_cards(monkeypatch, cards)
    monkeypatch.setattr(torch.mps, "is_available", lambda: False)
    device = choose_device()
    assert str(device.target) == chosen
    assert ("no code for the GTX 1080" in device.notice) == (chosen == "cpu")


def test_a_card_that_cannot_be_used_is_not_blamed_on_the_model(monkeypatch, tmp_path):
    with_cards(monkeypatch, [(6, 1)])
    with pytest.raises(ownhand.InputError, match=r"compute capability 6\.1"):
        choose_device("cuda")
    with pytest.raises(ownhand.ModelError, match="The GPU could not"), loading(tmp_path):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")


@pytest.mark.parametrize(
    ("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "cpu"), (False, False, "cpu")]
)
def test_cuda_is_the_only_gpu_that_is_used_unasked(monkeypatch, cuda, mps, chosen):
    with_cards(monkeypatch, [(8, 6)], is_available=cuda)
    monkeypatch.setattr(torch.mps, "is_available", lambda: mps)
    device = choose_device()
    assert (device.target.type, device.dtype == torch.float16) == (chosen, chosen != "cpu")
    assert not mps or choose_device("mps").target.type == "mps"


def test_cuda_needs_no_compiler(monkeypatch):
    with_cards(monkeypatch, [(8, 6)])
    choose_device()
    assert "CUDA" in registry._filter_state._dispatch_keys


@pytest.mark.models
def test_a_lack_of_memory_is_not_blamed_on_the_model(monkeypatch):
    def load(folder, device):
        with loading(folder):
            torch.empty(2**60, dtype=torch.uint8)

    monkeypatch.setattr(cache, "Deberta", load)
    with pytest.raises(ownhand.ModelError, match=r"^This computer ran out of memory"):
        ownhand.Engine("cpu").leaks("Ask Sandra.")


@pytest.mark.parametrize(
    ("free", "has_bfloat16", "name", "scale"),
    [
        (2, True, "suggest", 1),
        (5.5, False, "suggest", 1),
        (5.5, True, "gpu-medium", 2),
        (80, True, "gpu-large", 16),
    ],
)
def test_free_memory_chooses_the_model_and_the_batches(
    no_models, monkeypatch, free, has_bfloat16, name, scale
):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: has_bfloat16)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "RTX")
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda _: (free * 2**30, 80 * 2**30))
    monkeypatch.setattr(cache, "LanguageModel", lambda folder, _: folder.name)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=16 * 2**30))
    for model in language_models(80):
        (no_models / model.name).mkdir(parents=True)
    device = Device(torch.device("cuda"))
    assert (cache.ModelCache(device).language, device.batch_scale) == (name, scale)
    place = "GPU: RTX" if name == "gpu-large" else "GPU: RTX; Continue on the CPU"
    assert cache.ModelCache(device).place == place
    assert cache.ModelCache(choose_device("cpu")).language == "suggest"


class Named:
    def __init__(self, folder, *_):
        self.name = folder.name

    def twin(self):
        return self


@pytest.mark.parametrize(("memory", "name"), [(16, "gpu-large"), (4, "gpu-medium")])
def test_continue_takes_the_largest_model_that_the_cpu_bears(no_models, monkeypatch, memory, name):
    monkeypatch.setattr(cache, "LanguageModel", Named)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=memory * 2**30))
    (no_models / "suggest").mkdir(parents=True)
    models = cache.ModelCache(choose_device("cpu"))
    assert (models.continuing.name, missing_for_continue().name) == ("suggest", name)
    for larger in ("gpu-medium", "gpu-large"):
        (no_models / larger).mkdir()
        assert missing_for_continue() is None
    assert (models.continuing.name, models.language.name) == (name, "suggest")


def test_a_batch_that_does_not_fit_is_halved_and_stays_so():
    sizes, memo = [], Memo(scale=4)

    def answer(numbers):
        sizes.append(len(numbers))
        if len(numbers) > 2:
            raise torch.OutOfMemoryError
        return [-number for number in numbers]

    assert memo.ask(range(9), answer, 2) == [-number for number in range(9)]
    memo.ask(range(9, 13), answer, 2)
    assert sizes == [8, 4, 2, 2, 2, 2, 1, 2, 2]


@pytest.mark.models
def test_with_no_room_at_all_the_job_is_done_on_the_cpu_with_one_notice():
    engine = ownhand.Engine("cpu")
    engine.move_to(Full(torch.device("cuda")))
    with pytest.warns(UserWarning, match="on the CPU") as notices:
        assert "ppl" not in engine.anonymize(CASUAL_POST, engine.style(CASUAL), "quick", 0).text
    assert len([notice for notice in notices if "GPU" in str(notice.message)]) == 1
