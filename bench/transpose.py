"""Times transposes, as a share of the speed of the same device's best copy."""

import argparse
import itertools
import math
import os
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import treadle

PARTS = ("shapes", "cube", "in-place", "overhead")
ROUNDS = 3
LEAST_SECONDS = 0.002
CUBE = (512, 512, 512)
COPY_KERNEL = "kernel void copy(global const uint4* a, global uint4* b) { b[get_global_id(0)] = a[get_global_id(0)]; }"


class Case(NamedTuple):
    shape: tuple[int, ...]
    axes: tuple[int, ...]


def all_orders(shape: tuple[int, ...]) -> list[Case]:
    return [Case(shape, axes) for axes in itertools.permutations(range(len(shape)))]


def read_cases(path: Path) -> list[Case]:
    """The file has the contiguous axis first."""
    cases = []
    for line in path.read_text("utf-8-sig").splitlines():
        if line[:1].isdigit():
            order, sizes = (tuple(int(number) for number in reversed(word.split(","))) for word in line.split())
            cases.append(Case(sizes, tuple(len(order) - 1 - axis for axis in order)))
    return cases


def is_swap(case: Case) -> bool:
    moved = [axis for place, axis in enumerate(case.axes) if axis != place]
    return len(moved) == 2 and case.shape[moved[0]] == case.shape[moved[1]]


class Timer:
    """Times an operation in turns with each way of copying as many bytes."""

    def __init__(self, dtype: str, elements: int) -> None:
        self.values = np.random.default_rng(1).integers(0, 64, elements * np.dtype(dtype).itemsize, "uint8").view(dtype)
        self.source, self.target = (treadle.asarray(self.values).copy() for _ in range(2))
        self.kernel = treadle.Kernel(COPY_KERNEL, "copy")
        self.threads = len(os.sched_getaffinity(0))
        self.pool = ThreadPoolExecutor(self.threads)
        self.host_target = self.values.copy()

    def copies(self, count: int) -> list[Callable[[], object]]:
        source, target = self.source[:count], self.target[:count]
        ways: list[Callable[[], object]] = [
            lambda: treadle.transpose(source, out=target),  # clEnqueueCopyBuffer
            lambda: self.kernel(source.nbytes // 4096 * 256, 256, source, target),
        ]
        if not source.device.is_gpu:
            parts = [np.array_split(array[:count], self.threads) for array in (self.host_target, self.values)]
            ways.append(lambda: list(self.pool.map(np.copyto, *parts)))
        return ways

    def share(self, case: Case, in_place: bool) -> tuple[float, float]:
        """Returns the share of the copy's speed, and GB/s."""
        count = math.prod(case.shape)
        x = self.source[:count].reshape(case.shape)
        out = self.target[:count].reshape([case.shape[axis] for axis in case.axes])
        if in_place:
            self.target[:count] = self.source[:count]
            x = self.target[:count].reshape(case.shape)
        sample = tuple(slice(None, None, -1 - extent // 9) for extent in out.shape)
        result = treadle.transpose(x, case.axes, out)[sample].numpy()
        if not np.array_equal(result, self.values[:count].reshape(case.shape).transpose(case.axes)[sample]):
            raise SystemExit(f"wrong result for {case}")

        calls = [lambda: treadle.transpose(x, case.axes, out), *self.copies(count)]
        rounds = [[seconds_for(call) for call in calls] for _ in range(ROUNDS)]
        ours, *copies = (min(times) for times in zip(*rounds, strict=True))
        return min(copies) / ours, 2e-9 * x.nbytes / ours


def seconds_for(call: Callable[[], object], repeats: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    treadle.synchronize()
    seconds = time.perf_counter() - start
    return seconds / repeats if seconds > LEAST_SECONDS else seconds_for(call, 5 * repeats)


def report(title: str, timer: Timer, cases: Iterable[Case], in_place: bool = False) -> str:
    print(f"\n{title:54}of a copy    GB/s")
    shares = []
    for case in cases:
        share, speed = timer.share(case, in_place)
        shares.append(share)
        print(f"{case.shape!s:32}{case.axes!s:22}{share:9.2f}{speed:8.0f}", flush=True)
    return f"{title}: median={median(shares):.2f} worst={min(shares):.2f}"


def report_in_place(timer: Timer, cases: Sequence[Case]) -> list[str]:
    awkward = [Case(shape, (1, 0)) for shape in [(7001, 7499), (17_000_023, 3), (5, 10_000_019)]]
    cases = [*cases, *all_orders(CUBE)[1:], *awkward, *all_orders((331, 379, 419))[1:]]
    others = [case for case in cases if not is_swap(case)]
    groups = {
        "in place, swaps of equal extents": [case for case in cases if is_swap(case)],
        "in place, other 2-D and 3-D": [case for case in others if len(case.shape) <= 3],
        "in place, higher ranks": [case for case in others if len(case.shape) > 3],
    }
    return [report(title, timer, group, in_place=True) for title, group in groups.items() if group]


def report_overhead() -> str:
    x, out = treadle.zeros((16, 16), "float32"), treadle.zeros((16, 16), "float32")
    plan = treadle.TransposePlan(x, (1, 0), out)
    calls: dict[str, Callable[[], object]] = {
        "transpose": lambda: treadle.transpose(x, (1, 0), out),
        "by a plan": lambda: plan(x, out),
        "add": lambda: treadle.add(x, x, out),
        "add to a new array": lambda: x + x,
    }
    times = {name: min(seconds_for(call, 500) for _ in range(20)) for name, call in calls.items()}
    return "microseconds for 16 x 16, from Python: " + ", ".join(
        f"{name} {1e6 * each:.1f}" for name, each in times.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench transpose", description=__doc__, epilog="TREADLE_DEVICE chooses the device."
    )
    parser.add_argument("--part", choices=PARTS, action="append", help="without any, all are run")
    parser.add_argument("--shapes", metavar="FILE", type=Path, default=Path(__file__).with_name("transpose_shapes.tsv"))
    parser.add_argument("--dtype", default="float32")
    options = parser.parse_args()
    parts = options.part or PARTS
    cases = read_cases(options.shapes)
    timer = Timer(options.dtype, max(math.prod(CUBE), *(math.prod(case.shape) for case in cases)))

    summary = [treadle.Device().name]
    if "shapes" in parts:
        summary.append(report(f"{len(cases)} shapes", timer, cases))
    if "cube" in parts:
        summary.append(report("a cube of 512", timer, all_orders(CUBE)))
    if "in-place" in parts:
        summary += report_in_place(timer, cases)
    if "overhead" in parts:
        summary.append(report_overhead())
    print("", *summary, sep="\n")


if __name__ == "__main__":
    main()
