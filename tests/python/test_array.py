import array
import gc
import os
import subprocess
import sys
import textwrap
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import treadle
from samples import OF_EACH_SIZE, TYPES, assert_equal, assert_same_bits, pick, random_bits, random_shape, random_view


def random_key(rng, shape):
    def bound(extent):
        return None if rng.random() < 0.3 else int(rng.integers(-extent - 2, extent + 3))

    key = [
        int(rng.integers(-extent, extent))
        if rng.random() < 0.3
        else slice(bound(extent), bound(extent), pick(rng, [None, 1, 2, -1, -3]))
        for extent in shape
    ]
    first, end = sorted(rng.integers(len(key) + 1, size=2))
    key[first:end] = [...]
    if rng.random() < 0.3:
        key.insert(rng.integers(len(key) + 1), None)
    return tuple(key)


def test_indexing(rng):
    a = random_bits(rng, random_shape(rng, rng.integers(5), 3000), "int32")
    key = random_key(rng, a.shape)
    assert_same_bits(treadle.asarray(a)[key], a[key])


def test_any_view_goes_to_the_device_and_back(rng):
    a = random_view(rng, random_shape(rng, rng.integers(5), 40_000), pick(rng, OF_EACH_SIZE)).theirs
    assert_same_bits(treadle.asarray(a), a)


def test_reshape(rng):
    shape = random_shape(rng, 3, 500)
    x = random_view(rng, shape, "uint8")
    for new in [(-1,), (shape[0], 1, -1), (-1, shape[2]), shape[::-1]]:
        assert_same_bits(x.ours.reshape(new), x.theirs.reshape(new))


@pytest.mark.parametrize("dtype", TYPES)
def test_properties(dtype):
    x, a = treadle.empty((4, 6), dtype)[::-1, ::2], np.empty((4, 6), dtype)[::-1, ::2]
    for name in ["shape", "strides", "ndim", "size", "itemsize", "nbytes", "dtype"]:
        assert getattr(x, name) == getattr(a, name)
    assert [row.shape for row in x] == [(3,)] * 4


def test_arrays_that_no_device_can_use_in_place():
    values = np.arange(12, dtype="float64").reshape(3, 4)
    misaligned = np.frombuffer(b"\0" + values.tobytes(), "float64", offset=1).reshape(3, 4)
    records = np.zeros((3, 4), [("tag", "u1"), ("value", "f8")])
    records["value"] = values
    for a in [values.astype(">f8"), misaligned, records["value"], values.tolist()]:
        assert_equal(treadle.asarray(a) + 0, values)


def test_shared_memory_is_not_copied_and_is_kept_alive():
    a = np.zeros(1000, "float32")
    x, alive = treadle.asarray(a), weakref.ref(a)
    x += 1
    assert a.sum() == (1000 if x.device.shares_memory else 0)
    del a
    gc.collect()
    assert (alive() is not None) == x.device.shares_memory
    assert float(x.sum()) == 1000
    del x
    assert alive() is None


def test_dlpack_with_numpy():
    x = treadle.asarray(np.arange(12, dtype="int16").reshape(3, 4)) * 2
    expected = 2 * np.arange(12, dtype="int16").reshape(3, 4)
    assert_same_bits(np.from_dlpack(x.T[::-1], device="cpu"), expected.T[::-1])
    if not x.device.shares_memory:
        with pytest.raises(BufferError, match="can only be copied"):
            x.__dlpack__(dl_device=(10, 0))
        return
    shared, copied = np.from_dlpack(x), np.from_dlpack(x, copy=True)
    shared[0] = 7
    treadle.from_dlpack(shared)[1] = x[0] + 1
    del x
    assert shared[:2].tolist() == [[7] * 4, [8] * 4]
    assert_same_bits(copied, expected)


def test_an_integrated_gpu_shares_through_svm():
    x = treadle.asarray(np.arange(3000, dtype="int32")) * 2
    if x.device.is_gpu and not os.environ.get("TREADLE_AS_GPU"):
        with pytest.raises(BufferError, match="can only be copied"):
            np.from_dlpack(x, device="cpu", copy=False)
        return
    tail = x[1000:]
    view = np.from_dlpack(tail, device="cpu", copy=False)
    view[0] = -5
    x += 1
    assert int(x[1000]) == -4
    del x, tail
    assert view.tolist() == [-4, *range(2003, 6000, 2)]


def test_read_only_memory_stays_so():
    x = treadle.asarray(np.frombuffer(bytes(64), "uint8"))
    if x.device.shares_memory:
        with pytest.raises(ValueError, match="read-only"):
            x[0] = 1
        assert not np.from_dlpack(x).flags.writeable
    assert int(x.max()) == 0


def test_threads_share_a_device():
    def work(number):
        a = np.full((33, 65), number, "int32")
        return all(int((treadle.transpose(a) + step).sum()) == a.size * (number + step) for step in range(50))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(8)))


def test_a_kernel_of_ones_own():
    source = """kernel void add_reversed(global float* x, local float* held, float factor) {
      const int own = get_local_id(0);
      held[own] = x[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      x[get_global_id(0)] += factor * held[get_local_size(0) - 1 - own];
    }"""
    kernel = treadle.Kernel(source, "add_reversed")
    a = np.arange(64, dtype="float32").reshape(4, 16)
    x, profiler = treadle.asarray(a.copy()), treadle.Profiler()
    expected = a.copy()
    expected[:, 8:] += 2 * a[:, :7:-1]
    for given in (x, a):
        kernel(32, 8, given[:, 8:], treadle.LocalMemory(32), np.float32(2))
        assert_same_bits(given, expected)
    assert [(time.calls, time.seconds > 0) for time in profiler.report() if time.name == "add_reversed"] == [(2, True)]
    with pytest.raises(TypeError, match="argument 2 has no size"):
        kernel(32, 8, x, treadle.LocalMemory(32), 2.0)
    with pytest.raises(treadle.Error, match="(?s)clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE.*nonsense"):
        treadle.Kernel("kernel void broken() { nonsense; }", "broken")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda x: x[2], IndexError, "index 2 is out of bounds"),
        (lambda x: x[0, 0, 0], IndexError, "too many"),
        (lambda x: x[[0, 1]], IndexError, "an index is an integer"),
        (lambda x: x[::0], ValueError, "step"),
        (lambda x: x.reshape(4, -1), ValueError, "cannot become"),
        (lambda x: bool(x), ValueError, "not one value"),
        (lambda x: treadle.empty((-1, 2)), ValueError, "negative"),
        (lambda x: treadle.empty((1,) * 17), ValueError, "at most 16 axes"),
        (lambda x: treadle.empty((2**40, 2**40)), ValueError, "too large"),
        (lambda x: treadle.empty(2**50), treadle.Error, "CL_INVALID_BUFFER_SIZE"),
        (lambda x: treadle.asarray(["text"]), TypeError, "no elements of the type str"),
        (lambda x: treadle.asarray(x, device="abacus"), ValueError, "no device matches 'abacus'"),
    ],
)
def test_a_bad_call_names_its_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call(treadle.empty((2, 3), "float32"))


def test_the_package_has_stubs():
    folder = Path(treadle.__file__).parent
    assert (folder / "py.typed").exists()
    assert "def transpose_inplace(" in (folder / "__init__.pyi").read_text()


def test_a_kernel_gets_the_right_kinds_and_its_writes_arrive():
    source = "kernel void add(global int* y, global int* x, long n) { y[get_global_id(0)] = x[get_global_id(0)] + n; }"
    kernel = treadle.Kernel(source, "add")
    for a in [np.arange(3, dtype="int32"), np.arange(3, dtype=">i4"), array.array("i", range(3))]:
        kernel(3, None, a, a, np.int64(5))
        assert a.tolist() == [5, 6, 7]
    with pytest.raises(ValueError, match="argument 2 of 'add' must be a value, not an array"):
        kernel(3, None, a, a, np.array(5))
    with pytest.raises(ValueError, match="argument 0 of 'add' must be an array, not a value"):
        kernel(3, None, np.int64(5), a, np.int64(5))


def test_numbers_take_the_given_type_directly():
    assert treadle.asarray([2**63 + 1, 1], dtype="uint64").numpy().tolist() == [2**63 + 1, 1]


def output_of(script):
    command = [sys.executable, "-c", f"import os, threading, time, treadle\n{textwrap.dedent(script)}"]
    return subprocess.check_output(command, text=True, timeout=120)


def test_daemon_threads_may_come_first_and_outlive_the_program():
    script = """
        started = threading.Semaphore(0)
        def work():
            while True:
                treadle.transpose(treadle.zeros((30, 40), "uint8")).numpy()
                started.release()
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        print(all(started.acquire() for _ in range(100)))"""
    assert output_of(script) == "True\n"


@pytest.mark.skipif(os.environ.get("TREADLE_DEVICE") in ("pocl", "gpu"), reason="only Treadle's CPU survives a fork")
def test_the_child_of_a_fork_makes_its_own_arrays():
    script = """
        total = lambda: int((treadle.zeros(5, "int32") + 1).sum())
        total()
        if os.fork() == 0:
            os._exit(total())
        print(os.waitstatus_to_exitcode(os.wait()[1]))"""
    assert output_of(script) == "5\n"
