"""What is past a limit is refused quickly and in little memory, and a full disk loses nothing."""

import os
import subprocess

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
