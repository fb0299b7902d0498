"""treadle.nn and `treadle infer`, on models of a few layers."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import pytest
import treadle
from commands import run
from numpy.testing import assert_allclose, assert_array_equal
from onnx import helper, numpy_helper
from treadle.nn import Model

WEIGHTS = np.random.default_rng(1).standard_normal((64, 24), "float32")
X = np.random.default_rng(2).standard_normal((5, 64), "float32")


def port(name, shape=None, dtype="float32"):
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)


def save(folder, nodes, inputs, outputs, **constants):
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, "test", inputs, outputs, tensors)
    path = folder / "the model.onnx"
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)]), path)
    return path


def save_dense(folder, weights=WEIGHTS):
    nodes = [
        helper.make_node("MatMul", ["features", "weights"], ["sums"], "dense"),
        helper.make_node("Relu", ["sums"], ["scores"], "clip"),
    ]
    return save(folder, nodes, [port("features", ["batch", 64])], [port("scores", ["batch", 24])], weights=weights)


def assert_scores(actual, x):
    assert_allclose(np.asarray(actual), np.maximum(x @ WEIGHTS, 0), atol=1e-4, strict=True)


def assert_names(message, *words):
    assert [word for word in words if word not in str(message)] == [], message


@pytest.fixture
def dense(tmp_path):
    return save_dense(tmp_path)


@pytest.fixture
def fragile(tmp_path):
    """Beside the weights of the first channel, which never count, int4 makes all the others 0."""
    weights = WEIGHTS.copy()
    weights[0] = 1e4
    x = X.copy()
    x[:, 0] = 0
    return save_dense(tmp_path, weights), x


def test_ports_are_described(dense):
    model = Model(dense)
    assert model.device == treadle.Device()
    assert [(each.name, each.dtype, each.shape) for each in model.inputs + model.outputs] == [
        ("features", np.float32, ("batch", 64)),
        ("scores", np.float32, ("batch", 24)),
    ]


class OnlyDlpack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


@pytest.mark.parametrize(
    "convert", [np.array, np.asfortranarray, lambda x: x[::-1].copy()[::-1], treadle.asarray, OnlyDlpack]
)
def test_any_array_is_an_input(dense, convert):
    scores = Model(str(dense)).run({"features": convert(X)})["scores"]
    assert isinstance(scores, treadle.Array)
    assert_scores(scores, X)


def test_results_outlive_later_runs_and_the_model(dense):
    model = Model(dense)
    inputs = [X, -X, X[:2], X[:0], 2 * X]
    results = [model.run({"features": x})["scores"] for x in inputs]
    del model
    for scores, x in zip(results, inputs, strict=True):
        assert_scores(scores, x)


def test_the_host_may_fill_an_input_and_read_an_output_in_place(dense):
    model, x = Model(dense), treadle.zeros(X.shape, "float32")
    if x.device.is_gpu and not os.environ.get("TREADLE_AS_GPU"):
        pytest.skip("the GPU has memory of its own")
    model.run({"features": x})
    features = np.from_dlpack(x, device="cpu", copy=False)
    for values in (X, -X):
        features[:] = values
        assert_scores(np.from_dlpack(model.run({"features": x})["scores"], device="cpu", copy=False), values)


def test_another_batch_compiles_nothing(dense, monkeypatch):
    monkeypatch.setenv("TREADLE_LOG", "1")
    code = "import sys, treadle; model = treadle.nn.Model(sys.argv[1])\nfor rows in sys.argv[2:]:\n"
    code += " model.run({'features': treadle.zeros((int(rows), 64), 'float32')})"

    def builds(*batches):
        log = subprocess.run([sys.executable, "-c", code, dense, *batches], capture_output=True, text=True, check=True)
        return log.stderr.count("building 'convolve")

    assert builds("50", "51", "37", "64") == builds("50") == 1


def test_outputs_keep_their_order(tmp_path):
    nodes = [helper.make_node("Neg", ["x"], [name]) for name in "cab"]
    model = Model(save(tmp_path, nodes, [port("x")], [port(name) for name in "cab"]))
    assert list(model.run({"x": X})) == list("cab")


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({}, ["features"]),
        ({"feature s": X}, ["features"]),
        ({"features": X, "spare": X}, ["spare", "features"]),
        ({"features": X.astype("float64")}, ["features", "float32", "float64"]),
        ({"features": X[:, :63]}, ["features", "64", "63"]),
        ({"features": X[0]}, ["features", "batch"]),
    ],
)
def test_a_wrong_input_says_what_was_expected(dense, inputs, words):
    model = Model(dense)
    with pytest.raises(ValueError) as error:
        model.run(inputs)
    assert_names(error.value, *words)
    assert_scores(model.run({"features": X})["scores"], X)


def test_a_wrong_precision_lists_the_others(dense):
    with pytest.raises(ValueError, match="'float8' is none of 'float32', 'float16', 'int8', 'int4'"):
        Model(dense, precision="float8")


def test_unsupported_operators_are_all_listed_at_load(tmp_path):
    branch = helper.make_graph([helper.make_node("Hidden", ["b"], ["c"])], "branch", [], [port("c")])
    nodes = [
        helper.make_node("Frobnicate", ["x"], ["a"]),
        helper.make_node("Relu", ["a"], ["b"], domain="com.example"),
        helper.make_node("If", ["condition"], ["y"], then_branch=branch, else_branch=branch),
    ]
    with pytest.raises(ValueError) as error:
        Model(save(tmp_path, nodes, [port("x"), port("condition", [], bool)], [port("y")]))
    assert_names(error.value, "Frobnicate", "com.example.Relu", "Hidden")


def test_a_cyclic_graph_is_refused(tmp_path):
    nodes = [helper.make_node("Add", ["x", "y"], ["a"]), helper.make_node("Relu", ["a"], ["y"])]
    with pytest.raises(ValueError, match="cycl"):
        Model(save(tmp_path, nodes, [port("x")], [port("y")]))


@pytest.mark.parametrize(
    ("precision", "block", "bound"),
    [("float16", None, 2e-3), ("int8", None, 0.02), ("int8", 16, 0.02), ("int4", None, 0.2), ("int4", 0, 0.2)],
)
def test_every_precision_keeps_the_types(dense, precision, block, bound):
    scores = Model(dense, precision=precision, block=block).run({"features": X})["scores"].numpy()
    expected = np.maximum(X @ WEIGHTS, 0)
    assert scores.dtype == np.float32
    assert np.linalg.norm(scores - expected) < bound * np.linalg.norm(expected)


def test_float16_sums_in_float32(tmp_path):
    path = save(tmp_path, [helper.make_node("ReduceMean", ["x"], ["y"])], [port("x", [4096])], [port("y")])
    assert Model(path, precision="float16").run({"x": np.full(4096, 100, "float32")})["y"].item() == 100


def test_profile_names_the_layers(dense):
    times = Model(dense).profile({"features": X})
    assert any("dense" in each.layer and each.launches > 0 for each in times)
    seconds = [each.seconds for each in times]
    assert seconds == sorted(seconds, reverse=True) and seconds[0] > 0


def test_check_finds_the_layer_that_departs(fragile):
    path, x = fragile
    assert Model(path).check({"features": x}) is None
    model = Model(path, precision="int4")
    departure = model.check({"features": x})
    assert "dense" in departure.layer and departure.error > 0.02
    assert model.check({"features": x}, tolerance=2 * departure.error) is None


def test_check_refuses_a_file_that_was_saved_again(dense):
    os.utime(dense, (0, 0))
    model = Model(dense)
    save_dense(dense.parent, -WEIGHTS)
    with pytest.raises(ValueError, match=r"the model\.onnx has changed"):
        model.check({"features": X})
    assert_scores(model.run({"features": X})["scores"], X)


@pytest.mark.parametrize("shares", [True, False])
def test_threads(dense, shares):
    shared = Model(dense)

    def work(number):
        model = shared if shares else Model(dense)
        for rows in range(1, 6):
            x = X[:rows] + number
            assert_scores(model.run({"features": x})["scores"], x)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(8)))


def infer(model, x, *options):
    """The results go to the folder `out` beside the model."""
    file = model.parent / "the=input.npy"
    np.save(file, x)
    return run("infer", "--input", f"features={file}", model, "--output", model.parent / "out", *options)


@pytest.mark.parametrize("x", [X, np.asfortranarray(X), X.astype(">f4"), X[:0]])
def test_infer(dense, x):
    result = infer(dense, x)
    assert (result.returncode, result.stderr) == (0, "")
    assert [file.name for file in (dense.parent / "out").iterdir()] == ["scores.npy"]
    assert_scores(np.load(dense.parent / "out/scores.npy"), x)


@pytest.mark.parametrize("dtype", [bool, "uint8", "int64", "float16", ml_dtypes.bfloat16])
def test_infer_keeps_the_type(tmp_path, dtype):
    nodes = [helper.make_node("Transpose", ["features"], ["y"])]
    model = save(tmp_path, nodes, [port("features", dtype=dtype)], [port("y", dtype=dtype)])
    x = np.arange(6).reshape(2, 3).astype(dtype)
    assert infer(model, x).returncode == 0
    y = np.load(tmp_path / "out/y.npy")
    assert_array_equal(y.view(dtype) if y.dtype.kind == "V" else y, x.T, strict=True)


def test_infer_gives_each_output_a_safe_file(tmp_path):
    names = ["a/b", "a_b", "A_B", "a:b", "../up", "..", "-r", "größe", "n" * 300, "n" * 301]
    nodes = [helper.make_node("Add", ["features", f"c{index}"], [name]) for index, name in enumerate(names)]
    constants = {f"c{index}": np.array(index, "float32") for index in range(len(names))}
    model = save(tmp_path, nodes, [port("features")], [port(name) for name in names], **constants)
    result = infer(model, np.float32(0))
    files = {name: file for file, name in re.findall(r'^(\w[\w.-]*): "(.*)"', result.stdout, re.MULTILINE | re.ASCII)}
    assert [np.load(tmp_path / "out" / files[name]) for name in names] == list(range(len(names)))
    assert len({file.name.lower() for file in (tmp_path / "out").iterdir()}) == len(names)
    assert len(list(tmp_path.iterdir())) == 3


def test_infer_profiles_and_checks(fragile):
    assert re.search(r"\d% +\d+ .*dense", infer(*fragile, "--profile").stdout)
    assert "No layer departs" in infer(*fragile, "--check").stdout
    assert re.search("departs from float32 is .*dense", infer(*fragile, "--check", "--precision", "int4").stdout)


@pytest.mark.parametrize(
    ("x", "options", "status", "words"),
    [
        (X.astype("float64"), [], 1, "float32"),
        (np.array(["text"]), [], 1, "no elements of the type <U4"),
        (X, ["--input", "spare=absent.npy"], 1, "cannot read absent.npy"),
        (X, ["--input", "features=again.npy"], 2, "given twice"),
        (X, ["--input", "nameless.npy"], 2, "NAME=FILE"),
        (X, ["--precision", "float8"], 2, "int4"),
    ],
)
def test_a_bad_infer_writes_nothing(dense, x, options, status, words):
    result = infer(dense, x, *options)
    assert result.returncode == status and words in result.stderr
    assert not (dense.parent / "out").exists()


def test_tuning_keeps_to_its_budget_and_is_saved(dense, tmp_path, monkeypatch):
    monkeypatch.setenv("TREADLE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TREADLE_LOG", "1")
    np.save(tmp_path / "x.npy", X)

    def tunes(seconds):
        result = run("infer", dense, "--input", f"features={tmp_path}/x.npy", "--output", tmp_path, "--tune", seconds)
        assert_scores(np.load(tmp_path / "scores.npy"), X)
        return "tuned MatMul 'dense'" in result.stderr

    assert [tunes(seconds) for seconds in ("0", "1e-9", "600", "600")] == [False, False, True, False]


def test_the_manual_lists_every_operator():
    manual = (Path(__file__).parents[3] / "docs/networks.md").read_text()
    table = manual.partition("| Kind | Operators |\n|---|---|\n")[2].partition("\n\n")[0]
    listed = [name for row in table.splitlines() for name in row.split(" | ")[1].rstrip(" |").split(", ")]
    assert sorted(listed) == treadle.nn.operators()
