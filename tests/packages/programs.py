import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
# What examples/arrays.cpp prints after the device's name.
TRANSPOSED = "11 14\n12 15\n13 16\n"
SQUARES = "kernel void k(global int* out) { int i = get_global_id(0); out[i] = i * i; }"


def run(*command, status=0, seconds=600, **settings):
    """With the build's tools on the path."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("OCL_", "TREADLE_"))}
    return finish(command, environment | settings, status, seconds)


def run_bare(*command, status=0, **settings):
    """With no compiler, no LLVM and no registered driver."""
    return finish(
        command, {"PATH": "/nowhere", "OCL_ICD_VENDORS": "/var/empty/", "TREADLE_CACHE": "0"} | settings, status
    )


def finish(command, environment, status, seconds=600):
    environment = {name: str(value) for name, value in environment.items() if value is not None}
    result = subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True, timeout=seconds)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def build_consumer(prefix, folder):
    shutil.copytree(ROOT / "tests/packages/consumer", folder)
    shutil.copy(ROOT / "examples/arrays.cpp", folder)
    run("cmake", "-S", folder, "-B", folder, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return folder
