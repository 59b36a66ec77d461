import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from llvmlite.binding import get_host_cpu_features

from ownhand.models.generating import avx2, onnx_product
from ownhand.models.generating.int8 import Int8Linear, quantized

needs_avx2 = pytest.mark.skipif(not get_host_cpu_features().get("avx2"), reason="needs AVX2")
POOL = ThreadPoolExecutor(3)


def random(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


@pytest.mark.parametrize("kind", [onnx_product, pytest.param(avx2, marks=needs_avx2)])
@pytest.mark.parametrize(
    ("outputs", "inputs", "threads"), [(16, 64, 3), (80, 576, 2), (48, 1024, 1)]
)
def test_any_number_of_rows_agrees_with_full_precision(kind, outputs, inputs, threads):
    weight = random(outputs, inputs)
    product = kind.Product(kind.quantized(weight), POOL, threads)
    for count in range(1, 10):
        rows = random(count, inputs)
        wanted = rows @ weight.T
        assert (product(rows) - wanted).norm() < 0.04 * wanted.norm()
    assert not product(torch.zeros(2, inputs)).any()


@needs_avx2
def test_the_kernel_is_exact_even_where_every_product_is_as_large_as_can_be():
    # A row times itself is the worst case, and one huge value makes all of a turn's values equal.
    rows = torch.cat([random(8, 128), torch.eye(128)[:8] * 1e4])
    narrow = avx2._kernel(128).narrow
    (inputs, down), (weights, across) = (
        narrow(rows, *avx2._INPUT, 0),
        narrow(rows, *avx2._WEIGHT, 0),
    )
    wanted = (inputs.long() @ weights.long().T).float() * down[:, None] * across
    assert torch.equal(avx2.Product(avx2.quantized(rows), POOL, 1)(rows), wanted)


@needs_avx2
def test_the_kernel_refuses_rows_of_another_width():
    with pytest.raises(ValueError, match="64 values"):
        avx2.Product(avx2.quantized(random(16, 64)), POOL, 1)(random(2, 32))


def test_a_shape_that_the_kernel_cannot_take_still_works():
    weight, bias, inputs = random(3, 40), random(3), random(2, 5, 40)
    wanted = inputs @ weight.T + bias
    found = Int8Linear(quantized(weight), bias, POOL, 1)(inputs)
    assert (found - wanted).norm() < 0.04 * wanted.norm()


@pytest.mark.skipif(sys.platform != "linux", reason="asks GNU OpenMP")
def test_torchs_idle_threads_leave_the_cores_to_the_products():
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    command = [sys.executable, "-c", "import ownhand.models.device"]
    shown = subprocess.run(
        command, env=environment | {"OMP_DISPLAY_ENV": "verbose"}, capture_output=True, text=True
    )
    assert "GOMP_SPINCOUNT = '0'" in shown.stderr
