"""GEMM beside NumPy's OpenBLAS on a CPU, or PyTorch's cuBLAS on a GPU."""

import functools
import importlib
import math
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import treadle
from timing import SETTLING_SECONDS, Call, best_seconds, empty_caches

Shape = tuple[int, int, int, int]  # The batch, and m, n and k.

SQUARES: list[Shape] = [(1, side, side, side) for side in (128, 256, 512, 1024, 2048, 4096)]
SKINNY: list[Shape] = [
    (1, 4096, 4096, 32),
    (1, 4096, 32, 4096),
    (1, 32, 4096, 4096),
    (1, 64, 64, 65536),
    (1, 16384, 128, 128),
    (1, 1001, 999, 1003),
]
BATCHES: list[Shape] = [(1000, 32, 32, 32), (96, 512, 512, 64)]
# OpenBLAS's kernels, and what each needs of the processor.
CORES = {"": "sse2", "Haswell": "avx2", "SkylakeX": "avx512bw"}
ROUNDS = 3
LONG_SECONDS = 0.5


@functools.lru_cache(1)
def operands(shape: Shape, dtype: str) -> list[Any]:
    batch, m, n, k = shape
    rng = np.random.default_rng(1)
    stored = "float32" if dtype == "tf32" else dtype
    matrices = [rng.random((batch, *sides), "float32").astype(stored) for sides in [(m, k), (k, n), (m, n)]]
    return [(each + 1j * each if each.dtype.kind == "c" else each)[0 if batch == 1 else ...] for each in matrices]


def time_numpy(shape: Shape, dtype: str) -> float:
    a, b, c = operands(shape, dtype)
    return best_seconds(lambda: np.matmul(a, b, c), lambda: None)


class OpenBlas:
    """Each choice of kernels needs a process."""

    def __init__(self, dtype: str) -> None:
        features = Path("/proc/cpuinfo").read_text().split()
        self.dtype = dtype
        timed = []
        for core in (core for core, feature in CORES.items() if feature in features):
            os.environ["OPENBLAS_CORETYPE"] = core
            self.process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            timed.append((min(self.seconds(SQUARES[3]) for _ in range(ROUNDS)), core, self.process))
        _, core, self.process = min(timed)
        self.name = f"OpenBLAS ({core or 'its own choice'})"

    def seconds(self, shape: Shape) -> float:
        seconds = self.process.submit(time_numpy, shape, self.dtype).result()
        time.sleep(SETTLING_SECONDS)
        return seconds


class CuBlas:
    name = "cuBLAS"

    def __init__(self, dtype: str) -> None:
        self.dtype = dtype
        self.torch = importlib.import_module("torch")
        self.torch.backends.cuda.matmul.allow_tf32 = dtype == "tf32"

    def seconds(self, shape: Shape) -> float:
        a, b, c = (self.torch.from_numpy(each).cuda() for each in operands(shape, self.dtype))
        return best_seconds(lambda: self.torch.matmul(a, b, out=c), self.torch.cuda.synchronize, 10)


def compare(shape: Shape, dtype: str, peer: OpenBlas | CuBlas) -> float:
    left, right, _ = operands(shape, dtype)
    a, b, c = (treadle.asarray(each).copy() for each in operands(shape, dtype))
    multiply: Call = functools.partial(treadle.matmul, a, b, c)
    if dtype == "tf32":
        multiply = functools.partial(treadle.blas.gemm, 1, a, b, 0, c, tf32=True)
    rounds: list[tuple[float, float]] = []
    while len(rounds) < (2 if rounds and rounds[0][1] > LONG_SECONDS else ROUNDS):
        ours = best_seconds(multiply, treadle.synchronize, 10 if a.device.is_gpu else 1)
        rounds.append((ours, peer.seconds(shape)))
    ours, theirs = (min(times) for times in zip(*rounds, strict=True))

    expected = np.einsum("...k,...kn->...n", left[..., -1, :].astype(complex), right)
    if not np.allclose(c[..., -1, :].numpy(), expected, rtol=2e-3):
        raise SystemExit(f"wrong result for {shape} of {dtype}")
    operations = math.prod(shape) * (8 if left.dtype.kind == "c" else 2)
    print(f"{dtype:12}{shape!s:28}{theirs / ours:8.2f}{1e-9 * operations / ours:10.0f}", flush=True)
    return float(theirs / ours)


def report(dtype: str, is_gpu: bool) -> str:
    peer = CuBlas(dtype) if is_gpu else OpenBlas(dtype)
    print(f"\n{'':12}{'batch, m, n, k':28}{'speed':>8}{'GFLOP/s':>10}  beside {peer.name}")
    ratios = {shape: compare(shape, dtype, peer) for shape in SQUARES + SKINNY + (BATCHES if is_gpu else [])}
    mean, worst = geometric_mean(ratios.values()), min(ratios.values())
    return f"gemm of {dtype} beside {peer.name}: mean={mean:.2f} worst={worst:.2f} largest={ratios[SQUARES[-1]]:.2f}"


FIRST = """
import time, numpy, treadle
a = treadle.asarray(numpy.ones((512, 512), "float32"))
start = time.perf_counter()
(a @ a).numpy()
print(time.perf_counter() - start)
"""


def report_first() -> str:
    with empty_caches() as settings:
        seconds = float(subprocess.check_output([sys.executable, "-c", FIRST], env=os.environ | settings))
    return f"first gemm with empty caches: {seconds:.2f} s"
