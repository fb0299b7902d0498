"""One program on CLBlast and on our library in its place, under other vendors' drivers."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from driver.clients import library_calls, measure
from driver.drivers import Driver, install_peers


def report(build: Path, is_gpu: bool) -> Iterator[str]:
    device = "gpu" if is_gpu else "cpu"
    program = partial(library_calls, "blas")
    for name, library in install_peers(device).items():
        ours = measure(program, Driver(name, library, device, {"LD_LIBRARY_PATH": str(build / "lib/treadle/compat")}))
        theirs = measure(program, Driver(name, library, device))
        if not ours or not theirs:
            yield f"beside CLBlast on {name}: {'CLBlast' if ours else 'Treadle'} failed"
            continue
        print(f"\nspeed beside CLBlast on {name}")
        ratios = {routine: rate / theirs[routine] for routine, rate in ours.items()}
        for routine, ratio in ratios.items():
            print(f"{routine:20}{ratio:8.2f}")
        del ratios["cold start"]
        yield f"beside CLBlast on {name}: mean={geometric_mean(ratios.values()):.2f} worst={min(ratios.values()):.2f}"
