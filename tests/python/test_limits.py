"""What is past a limit is refused quickly and in little memory, and a full disk loses nothing."""

import os
import struct
import subprocess
import zlib

import numpy as np
import onnx
import pytest
from commands import BIN
from onnx import TensorProto, helper

CAP_ON_MEMORY = f"--data={1 << 30}"
FULL_DISK = "--fsize=0"


def run_capped(cap, *words, **settings):
    command = ["prlimit", cap, BIN / "treadle", *map(str, words)]
    return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, timeout=20, check=False)


def assert_refused(result, reason):
    assert (result.returncode, reason in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize("length", [10_001, 2**32 - 1])
def test_the_header_of_an_array(tmp_path, length):
    (tmp_path / "in.npy").write_bytes(b"\x93NUMPY\x02\x00" + length.to_bytes(4, "little") + b" " * 10_001)
    result = run_capped(CAP_ON_MEMORY, "transpose", tmp_path / "in.npy", tmp_path / "out.npy")
    assert_refused(result, "the limit is 10000")


@pytest.mark.parametrize("size", [2**20 + 1, 2**34])
def test_the_tuning_file(tmp_path, size):
    with (tmp_path / "tuning.json").open("wb") as file:
        file.truncate(size)
    np.save(tmp_path / "in.npy", np.eye(3))
    words = "transpose", tmp_path / "in.npy", tmp_path / "out.npy"
    assert_refused(run_capped(CAP_ON_MEMORY, *words, TREADLE_TUNING_FILE=tmp_path / "tuning.json"), "larger than 1 MiB")


def test_a_model_of_mnn(tmp_path):
    with (tmp_path / "model.mnn").open("wb") as file:
        file.truncate(2**31)
    assert_refused(run_capped(CAP_ON_MEMORY, "infer", tmp_path / "model.mnn", "--output", tmp_path), "than 2 GiB")


def test_the_pixels_of_a_picture(tmp_path):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 2**15 + 1, 2**15, 8, 0, 0, 0, 0), b"IDAT"]
    body = b"".join(struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    (tmp_path / "in.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    assert_refused(run_capped(CAP_ON_MEMORY, "image", tmp_path / "in.png", tmp_path / "out.png"), "more than the limit")


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("y = Range(zero, many, one)", "longer than"),
        ("y = OneHot(zero, many, pair)", "the depth must be"),
        ("y = Pad(pair, both)", "2147483647"),
        ("y = ConstantOfShape(both)", "too large"),
        ("f = Cast<to=1>(pair) y = Resize(f, , , long)", "an extent must be"),
    ],
)
def test_the_results_of_a_layer(tmp_path, steps, reason):
    constants = f"""int64 zero = {{0}}, int64 one = {{1}}, int64 many = {{{2**31}}}, int64[2] pair = {{0, 1}},
                    int64[2] both = {{{2**31}, {2**31}}}, int64[1] long = {{{2**30}}}"""
    text = f'<ir_version: 8, opset_import: ["": 17]> test () => (float[] y) <{constants}> {{ {steps} }}'
    onnx.save(onnx.parser.parse_model(text), tmp_path / "model.onnx")
    assert_refused(run_capped(CAP_ON_MEMORY, "infer", tmp_path / "model.onnx", "--output", tmp_path), reason)


@pytest.mark.parametrize(("depth", "calls", "reason"), [(65, 1, "nested more than 64"), (50, 2, "expand to more than")])
def test_the_functions_of_a_model(tmp_path, depth, calls, reason):
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("local", 1)]

    def calling(level, *names):
        return helper.make_node(f"F{level}", names[:1], names[1:], domain="local")

    steps = ["ab"] if calls == 1 else ["at", "tb"]
    bodies = [[calling(level + 1, *names) for names in steps] for level in range(depth)]
    bodies.append([helper.make_node("Neg", ["a"], ["b"])])
    functions = [helper.make_function("local", f"F{n}", ["a"], ["b"], body, opsets) for n, body in enumerate(bodies)]
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([calling(0, "x", "y")], "test", [x], [y])
    onnx.save(helper.make_model(graph, opset_imports=opsets, functions=functions), tmp_path / "model.onnx")
    assert_refused(run_capped(CAP_ON_MEMORY, "infer", tmp_path / "model.onnx", "--output", tmp_path), reason)


@pytest.mark.parametrize("command", ["compile k.cl -o kept", "transpose in.npy kept", "tune --seconds 0.1"])
def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    old = '{"format": "treadle-tuning", "version": 1, "devices": {}}'
    (tmp_path / "kept").write_text(old)
    (tmp_path / "k.cl").write_text("kernel void k(global int* x) { *x = 1; }")
    np.save("in.npy", np.eye(3))
    result = run_capped(FULL_DISK, *command.split(), TREADLE_TUNING_FILE="kept")
    assert_refused(result, "File too large")
    assert (tmp_path / "kept").read_text() == old
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.npy", "k.cl", "kept"]
