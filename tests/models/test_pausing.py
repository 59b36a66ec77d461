import threading

import pytest
import torch

from ownhand.jobs import run
from ownhand.models.device import choose_device
from ownhand.models.pausing import pausing
from ownhand.models.shelf import Shelf
from ownhand.text.edits import Span


def counting(steps):
    def work(pause):
        for step in range(3):
            steps.append(step)
            pause()
        return "done"

    return work


def test_work_goes_on_only_when_the_job_does():
    job = pausing(counting(steps := []))
    assert [(next(job), len(steps))[1] for _ in range(3)] == [1, 2, 3]
    assert run(job) == "done"


def test_closing_the_job_ends_the_work_and_its_thread():
    threads, job = set(threading.enumerate()), pausing(counting(steps := []))
    next(job)
    job.close()
    assert steps == [0] and set(threading.enumerate()) <= threads


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        run(pausing(lambda pause: (pause(), 1 / 0)))


def test_beam_search_pauses_at_each_token_and_writes_the_same():
    model, prompts = Shelf(choose_device("cpu")).infill, ["We went <extra_id_0> the shop."]
    pauses = []
    found = run(model.answers(prompts, 6, batch=1), pauses.append)
    assert found == model.write(prompts, 6) and found[0]
    assert len(pauses) >= 5


def test_the_masked_model_pauses_at_each_layer_and_leaves_no_mode_on():
    model, modes = Shelf(choose_device("cpu")).masked, []
    model.memo.answers.clear()
    job = model.alternatives("We made a big mistake.", [Span(10, 13)])
    (found,) = run(job, lambda _: modes.append(torch.is_inference_mode_enabled()))
    assert "huge" in found
    assert len(modes) > model.network.config.num_hidden_layers and not any(modes)
