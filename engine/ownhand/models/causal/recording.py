"""CUDA graphs: work on tensors that never move is launched as one kernel would be."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ownhand.models.device import Device


class Recorder:
    """Its recordings share their memory, so a result holds only until the next one is run."""

    def __init__(self, device: Device) -> None:
        self._target = device.target
        self._pool: Any = None
        self._stream: Any = None

    def recorded(self, work: Callable[[], Tensor]) -> Callable[[], Tensor]:
        """`work` is also run once, and must not mind that. Without CUDA it stays as it is."""
        if self._target.type != "cuda":
            return work
        with torch.cuda.device(self._target):
            self._stream = self._stream or torch.cuda.Stream()
            self._stream.wait_stream(torch.cuda.current_stream())
            # The libraries set themselves up at a first use, which cannot be recorded.
            with torch.cuda.stream(self._stream):
                work()
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, self._pool, self._stream, "thread_local"):
                result = work()
            self._pool = graph.pool()

        def replay() -> Tensor:
            graph.replay()
            return result

        return replay
