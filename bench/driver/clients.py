"""Real programs, end to end. Each gives named rates, so more is better; a cold start's is 1 over its time."""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from xml.etree import ElementTree

from .drivers import Driver

Rates = dict[str, float]
Client = Callable[[Driver, Path], Rates]

PATIENCE_SECONDS = 900
HASH_MODES = {"md5": 0, "sha1": 100, "sha256": 1400, "sha512": 1700, "bcrypt": 3200}
HASHCAT = ["hashcat", "--force", "--quiet", "--backend-ignore-cuda", "--hwmon-disable", "--potfile-disable", "-D1,2"]


def run(driver: Driver, home: Path, *command: object) -> str:
    settings = os.environ | driver.environment(home) | {"OPENCV_OPENCL_DEVICE": f":{driver.device.upper()}:0"}
    words = [str(word) for word in command]
    return subprocess.check_output(words, env=settings, cwd=home, text=True, timeout=PATIENCE_SECONDS)


def clpeak(driver: Driver, home: Path) -> Rates:
    tests = ("global-bandwidth", "compute-sp", "compute-dp", "compute-integer")
    run(driver, home, "clpeak", *(f"--{test}" for test in tests), "--enable-xml-dump", "--xml-file", "peaks.xml")
    groups = ElementTree.parse(home / "peaks.xml").iterfind("platform/device/*")
    return {group.tag: geometric_mean(float(width.text or "") for width in group) for group in groups}


def hashcat(driver: Driver, home: Path) -> Rates:
    start = time.perf_counter()
    run(driver, home, *HASHCAT, "-O", "-m", 0, "-a", 3, hashlib.md5(b"toy7").hexdigest(), "?l?l?l?d")
    rates = {"cold start": 1 / (time.perf_counter() - start)}
    for name, mode in HASH_MODES.items():
        line = run(driver, home, *HASHCAT, "--benchmark", "--machine-readable", "-m", mode)
        rates[name] = float(re.findall(r"^1:.*:([\d.]+)$", line, re.MULTILINE)[0])
    return rates


def library_calls(library: str, driver: Driver, home: Path) -> Rates:
    output = run(driver, home, sys.executable, Path(__file__).with_name("library_calls.py"), library)
    return {name: float(rate) for name, rate in re.findall(r"^([\w ]+): ([\d.e-]+)$", output, re.MULTILINE)}


CLIENTS: dict[str, Client] = {
    "clpeak": clpeak,
    "hashcat": hashcat,
    "clblast": partial(library_calls, "clblast"),
    "opencv": partial(library_calls, "opencv"),
}


def measure(client: Client, driver: Driver) -> Rates:
    with tempfile.TemporaryDirectory() as home:
        try:
            return client(driver, Path(home))
        except subprocess.SubprocessError as error:
            print(f"on {driver.name}: {error}")
            return {}


def report(drivers: Sequence[Driver], clients: Sequence[str]) -> bool:
    """Prints Treadle's rate over each peer's. Returns whether every client worked on Treadle."""
    print(f"{'speed, against':36}{''.join(peer.name.rjust(10) for peer in drivers[1:])}")
    worked = True
    for client in clients:
        ours, *peers = (measure(CLIENTS[client], driver) for driver in drivers)
        worked &= bool(ours)
        for name, rate in ours.items():
            ratios = (f"{rate / peer[name]:.2f}" if name in peer else "failed" for peer in peers)
            print(f"{client:9}{name:27}{''.join(ratio.rjust(10) for ratio in ratios)}", flush=True)
    return worked
