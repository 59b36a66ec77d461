"""The time and the peak memory of Anonymize, with a large card held to a small one's memory."""

import gc
import time

import torch

from benchmarks.gpu.random_models import NoGrammar, demo_writers
from benchmarks.speed import posts
from ownhand.engine import Engine
from ownhand.models.device import Device

_CONTEXT_GIGABYTES = 0.5
"""What CUDA itself takes of a card, beside PyTorch's allocator."""


def report(device: Device, gigabytes: float) -> None:
    free, total = gigabytes - _CONTEXT_GIGABYTES, torch.cuda.mem_get_info(device.target)[1] / 2**30
    for dtype in dict.fromkeys((device.batch_dtype, torch.float32)):
        gc.collect()
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats()
        torch.cuda.set_per_process_memory_fraction(min(free / total, 1.0))
        small = Device(device.target)
        vars(small).update(free_gigabytes=free, batch_dtype=dtype)
        print(f"In {gigabytes:g} GB, {dtype}: {_timed(small)}", end="")
        print(f"; peak {torch.cuda.max_memory_reserved() / 2**30:.2f} GB of {free:g}")


def _timed(device: Device) -> str:
    engine, texts, said = Engine(notify=print), posts(20, 150, 600), []
    engine.move_to(device)
    engine.models._loaded["parser"] = NoGrammar()
    me = engine.style(demo_writers()[0])
    engine.suggest("Thank you very", me)
    engine.anonymize_post(texts[0], me)
    for text in texts[1:]:
        start = time.perf_counter()
        engine.anonymize_post(text, me)
        said.append(f"{len(text.split())} words in {time.perf_counter() - start:.2f} s")
    return f"{', '.join(said)}, on {engine.device}"
