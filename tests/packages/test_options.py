"""Builds that leave parts out, and the one that pip makes. Each takes minutes."""

import sys

import numpy as np
import onnx
from programs import ROOT, run, run_bare

BUILD_SECONDS = 3600
PRODUCT = """
    <ir_version: 8, opset_import: ["": 17]>
    product (float[1, 4] x) => (float[1, 2] y) <float[4, 2] w = {1, 2, 3, 4, 5, 6, 7, 8}> { y = MatMul(x, w) }"""


def build(name, on="", off=""):
    folder = ROOT / f"build-{name}"
    options = [f"-DTREADLE_{each}={value}" for value, names in (("ON", on), ("OFF", off)) for each in names.split()]
    run("cmake", "-S", ROOT, "--preset", "release", "--fresh", "-B", folder, *options)
    run("cmake", "--build", folder, seconds=BUILD_SECONDS)
    return folder


def command_to_infer(folder, files):
    onnx.save(onnx.parser.parse_model(PRODUCT), files / "model.onnx")
    np.save(files / "x.npy", np.ones((1, 4), "float32"))
    return folder / "bin/treadle", "infer", files / "model.onnx", "--input", f"x={files}/x.npy", "--output", files


def test_networks_in_images_alone(tmp_path):
    folder = build("images", on="LTO LINK_LOADER", off="DRIVER IMAGE DISTRIBUTED DROP_INS EXAMPLES NN_BUFFERS")
    library = folder / "lib/libtreadle.so"
    assert "libOpenCL" in run("readelf", "--dynamic", library)
    assert b"void multiply_row(" not in library.read_bytes()
    assert b"void convolve(" in library.read_bytes()

    infer = command_to_infer(folder, tmp_path)
    assert "needs the storage 'images'" in run(*infer, status=1, OCL_ICD_VENDORS="libpocl.so.2")
    run(*infer, "--storage", "images", OCL_ICD_VENDORS="libpocl.so.2")
    assert np.load(tmp_path / "y.npy").tolist() == [[16, 20]]


def test_networks_in_buffers_alone(tmp_path):
    folder = build("buffers", off="DRIVER IMAGE DISTRIBUTED DROP_INS EXAMPLES NN_IMAGES")
    infer = command_to_infer(folder, tmp_path)
    assert "only in buffers" in run(*infer, "--storage", "images", status=1, OCL_ICD_VENDORS="libpocl.so.2")
    run(*infer, OCL_ICD_VENDORS="libpocl.so.2")
    assert np.load(tmp_path / "y.npy").tolist() == [[16, 20]]


def test_one_kind_of_device():
    kinds = {"CPU", "CUDA", "PROXY", "REMOTE"}
    for kept, devices in ("CUDA", 0), ("REMOTE", 0), ("CPU", 1), ("PROXY", 1):
        folder = build("device", off=f"COMPILER TRANSPOSE COMMAND EXAMPLES {' '.join(kinds - {kept})}")
        driver = folder / "lib/libtreadle-icd.so"
        assert (b"libcuda.so.1" in driver.read_bytes()) == (kept == "CUDA")
        proxy = {"TREADLE_PROXY": "libpocl.so.2"} if kept == "PROXY" else {}
        listing = run("clinfo", "--list", OCL_ICD_VENDORS=driver, CUDA_VISIBLE_DEVICES="", **proxy)
        assert "Treadle" in listing
        assert listing.count("Device #") == devices


def test_the_installed_driver_links_with_no_loader(tmp_path):
    folder = build("device", on="DIRECT", off="COMPILER TRANSPOSE COMMAND EXAMPLES CUDA PROXY REMOTE")
    run("cmake", "--install", folder, "--prefix", tmp_path / "prefix")
    project = ROOT / "tests/packages/direct"
    run("cmake", "-S", project, "-B", tmp_path, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    run("cmake", "--build", tmp_path)
    assert "libOpenCL" not in run("readelf", "--dynamic", tmp_path / "direct")
    assert run_bare(tmp_path / "direct") == "Treadle\n"


def test_pip_installs_from_git(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}", seconds=BUILD_SECONDS)
    assert (
        run_bare(tmp_path / "bin/python", "-c", "import treadle; print((treadle.zeros(2) + 3).numpy())") == "[3. 3.]\n"
    )
    assert "ok  CPU" in run_bare(tmp_path / "bin/treadle", "doctor")
