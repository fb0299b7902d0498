"""Levels 1 and 2, as a share of what the device's memory gives to the simplest kernels."""

from statistics import geometric_mean

import numpy as np
import treadle
from timing import Call, best_seconds
from treadle import blas

OPERAND_BYTES = 512 << 20
BAND = 64
ROUNDS = 4
# The one moves each byte once, and the other there and back.
LIMITS = """
kernel void read(global uint4* x) { if (all(x[get_global_id(0)] == 12345)) x[0] = 0; }
kernel void rewrite(global uint4* x) { x[get_global_id(0)] ^= 1; }
"""


def routines(x: treadle.Array, y: treadle.Array) -> dict[str, tuple[Call, float, float]]:
    """With the operands' worth of bytes that each must read, and write."""
    side = int(x.size**0.5)
    a, u, v = x[: side * side].reshape(side, side), y[:side], y[side : 2 * side]
    upper, packed = blas.Matrix(a).symmetric("upper"), blas.Matrix.packed(x[: side * (side + 1) // 2], "lower")
    rows = x.size // BAND
    banded = blas.Matrix.banded(x.reshape(rows, BAND), rows, BAND // 2)
    return {
        "swap": (lambda: blas.swap(x, y), 2, 2),
        "scal": (lambda: blas.scal(-1, x), 1, 1),
        "axpy": (lambda: blas.axpy(1e-9, x, y), 2, 1),
        "rot": (lambda: blas.rot(x, y, 0.6, 0.8), 2, 2),
        "dot": (lambda: blas.dot(x, y), 2, 0),
        "nrm2": (lambda: blas.nrm2(x), 1, 0),
        "asum": (lambda: blas.asum(x), 1, 0),
        "amax": (lambda: blas.amax(x), 1, 0),
        "gemv": (lambda: blas.gemv(1e-4, a, u, 0, v), 1, 0),
        "gemv, transposed": (lambda: blas.gemv(1e-4, a.T, u, 0, v), 1, 0),
        "gbmv": (lambda: blas.gemv(1e-2, banded, y[-rows:], 0, y[:rows]), 1 + 2 / BAND, 0),
        "symv": (lambda: blas.gemv(1e-4, upper, u, 0, v), 0.5, 0),
        "spmv": (lambda: blas.gemv(1e-4, packed.symmetric("lower"), u, 0, v), 0.5, 0),
        "trmv": (lambda: blas.gemv(1e-4, blas.Matrix(a).triangular("lower"), u, 0, v), 0.5, 0),
        "ger": (lambda: blas.ger(1e-9, u, v, a), 1, 1),
        "syr2": (lambda: blas.syr2(1e-9, u, v, upper), 0.5, 0.5),
    }


def report(dtype: str) -> str:
    values = np.random.default_rng(1).random(OPERAND_BYTES // np.dtype(dtype).itemsize, "float32").astype(dtype)
    x, y, z = (treadle.asarray(each).copy() for each in (values, 2 + values, values))
    read, rewrite = (treadle.Kernel(LIMITS, name) for name in ("read", "rewrite"))
    words = OPERAND_BYTES // 16
    limits: list[Call] = [lambda: read(words, 256, z), lambda: rewrite(words, 256, z)]
    queued = 10 if x.device.is_gpu else 1

    # All take turns, so that the driver has tuned their kernels by the last round.
    table = routines(x, y)
    calls = [[call, *limits] for call, _, _ in table.values()]
    rounds = [
        [[best_seconds(each, treadle.synchronize, queued) for each in row] for row in calls] for _ in range(ROUNDS)
    ]

    print(f"\n{dtype:20}{'share':>8}{'GB/s':>8}")
    shares = []
    for (name, (_, reads, writes)), (ours, reading, rewriting) in zip(table.items(), np.min(rounds, 0), strict=True):
        shares.append(((reads - writes) * reading + writes * rewriting) / ours)
        print(f"{name:20}{shares[-1]:8.2f}{1e-9 * (reads + writes) * OPERAND_BYTES / ours:8.0f}", flush=True)
    return (
        f"levels 1 and 2 of {dtype}, share of the bandwidth: mean={geometric_mean(shares):.2f} worst={min(shares):.2f}"
    )
