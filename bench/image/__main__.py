"""Times the operations on images beside OpenCV: its native code on a CPU, and on a GPU its OpenCL path and NPP."""

import argparse
import re
import statistics
from collections.abc import Iterator
from typing import Any

import cv2
import treadle
from timing import Call, best_seconds

from .cases import Case, all_cases, make_inputs, preprocessing
from .npp import Npp

SIZES = {"1080p": (1920, 1080), "4k": (3840, 2160)}
ROUNDS = 3

Ratios = dict[str, float]
"""The speed of Treadle, beside each peer."""


def compare(case: Case, inputs: dict[str, Any], device: treadle.Device, npp: tuple[Call, Call] | None) -> Ratios:
    """All have their inputs on the device, and memory for their results."""
    arrays = [treadle.asarray(inputs[name]).copy() for name in case.inputs.split()]
    matrices = [cv2.UMat(inputs[name]) if device.is_gpu else inputs[name] for name in case.inputs.split()]
    out = case.theirs(*matrices, None)
    runners: dict[str, tuple[Call, Call]] = {
        "Treadle": (lambda: case.ours(*arrays), device.synchronize),
        "OpenCV": (lambda: case.theirs(*matrices, out), cv2.ocl.finish),
    } | ({"NPP": npp} if npp else {})
    for call, wait in runners.values():
        call()
        wait()
    queued = 10 if device.is_gpu else 1
    rounds = [[best_seconds(*runner, queued) for runner in runners.values()] for _ in range(ROUNDS)]
    times = dict(zip(runners, map(min, zip(*rounds, strict=True)), strict=True))
    ours = times.pop("Treadle")
    print(f"{case.name:36}{1e3 * ours:10.3f}", *(f"{each / ours:8.2f}" for each in times.values()), flush=True)
    return {peer: each / ours for peer, each in times.items()}


def report(size: str, only: re.Pattern[str], device: treadle.Device) -> Iterator[str]:
    print(f"{size:36}{'ms':>10}{'OpenCV':>9}{'NPP' if device.is_gpu else '':>9}")
    inputs = make_inputs(*SIZES[size])
    npp = Npp(inputs) if device.is_gpu else None
    of_npp = {name: (call, npp.wait) for name, call in npp.calls().items()} if npp else {}
    cases = [case for case in all_cases(*SIZES[size]) if only.search(case.name)]
    results = {case.name: compare(case, inputs, device, of_npp.get(case.name)) for case in cases}
    for peer in ("OpenCV", "NPP"):
        if ratios := {name: each[peer] for name, each in results.items() if peer in each}:
            mean, worst = statistics.geometric_mean(ratios.values()), min(ratios, key=ratios.__getitem__)
            title = f"{size} beside {peer}: {len(ratios)} operations"
            yield f"{title}, mean {mean:.2f}, worst {ratios[worst]:.2f} ({worst})"
    yield f"{size} beside OpenCV: preprocessing {compare(preprocessing(), inputs, device, None)['OpenCV']:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench image", description=__doc__, epilog="TREADLE_DEVICE chooses the device."
    )
    parser.add_argument("--size", choices=SIZES, action="append", help="without any, both are run")
    parser.add_argument("--only", type=re.compile, default="", help="a pattern for the names of operations")
    options = parser.parse_args()
    device = treadle.Device()
    cv2.ocl.setUseOpenCL(device.is_gpu)
    if device.is_gpu and not cv2.ocl.useOpenCL():
        raise SystemExit("OpenCV finds no OpenCL device")

    summary = [f"{device.name}, beside OpenCV {cv2.__version__}"]
    for size in options.size or SIZES:
        summary += report(size, options.only, device)
    print("", *summary, sep="\n")


if __name__ == "__main__":
    main()
