import itertools
import math

import numpy as np
import pytest
import treadle
from samples import (
    COMPLEX,
    OF_EACH_SIZE,
    REALS,
    assert_equal,
    assert_same_bits,
    pick,
    random_bits,
    random_shape,
    random_values,
    random_view,
)


def random_case(rng, elements):
    rank = pick(rng, [0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 9, 16])
    return random_shape(rng, rank, elements), tuple(rng.permutation(rank))


def numbered(shape, dtype="uint32"):
    return np.arange(math.prod(shape)).astype(dtype).reshape(shape)


def test_between_views(rng):
    shape, axes = random_case(rng, pick(rng, [50, 5_000, 300_000]))
    dtype = pick(rng, OF_EACH_SIZE)
    x = random_view(rng, shape, dtype)
    out = random_view(rng, tuple(shape[axis] for axis in axes), dtype)
    assert treadle.transpose(x.ours, axes, out=out.ours) is out.ours
    out.theirs[...] = x.theirs.transpose(axes)
    out.assert_same_bits()
    x.assert_same_bits()


def test_scaled(rng):
    shape, axes = random_case(rng, 20_000)
    dtype = pick(rng, ["int8", "int64", *REALS, *COMPLEX])
    alpha, beta = (pick(rng, [0, 1, -2, 2 - 1j if dtype in COMPLEX else 3]) for _ in range(2))
    conjugate = rng.random() < 0.5
    x = random_view(rng, shape, dtype, random_values)
    out = random_view(rng, tuple(shape[axis] for axis in axes), dtype, random_values)
    treadle.transpose(x.ours, axes, out.ours, alpha=alpha, beta=beta, conjugate=conjugate)
    out.theirs[...] = alpha * (x.theirs.conj() if conjugate else x.theirs).transpose(axes) + beta * out.theirs
    assert_equal(out.our_base, out.their_base)


def test_in_place(rng):
    shape, axes = random_case(rng, pick(rng, [2_000, 400_000, 1_500_000]))
    if len(shape) >= 2 and rng.random() < 0.25:
        first, second = rng.choice(len(shape), 2, replace=False)
        side = math.isqrt(shape[first] * shape[second])
        shape = tuple(side if axis in (first, second) else extent for axis, extent in enumerate(shape))
        axes = tuple({first: second, second: first}.get(axis, axis) for axis in range(len(shape)))
    start, size = pick(rng, [0, 0, 3, 16]), math.prod(shape)
    expected = random_bits(rng, (start + size + 5,), pick(rng, OF_EACH_SIZE))
    memory = treadle.asarray(expected).copy()
    x = memory[start : start + size].reshape(shape)
    assert treadle.transpose_inplace(x, axes) is x
    transposed = expected[start : start + size].reshape(shape).transpose(axes).copy()
    expected[start : start + size] = transposed.ravel()
    assert_same_bits(x, transposed)
    assert_same_bits(memory, expected)


@pytest.mark.parametrize(
    "shape",
    [
        (1, 2, 1, 2, 16),
        (3, 7, 5, 7, 17),
        (2, 12, 3, 12, 80),
        (1, 33, 1, 33, 70),
        (2, 6, 2, 6, 1100),
        (1, 4, 1, 4, 270_000),
    ],
)
def test_runs_change_places_in_pairs(shape):
    a, axes = numbered(shape), (0, 3, 2, 1, 4)
    assert_same_bits(treadle.transpose_inplace(treadle.asarray(a.copy()), axes), a.transpose(axes))


@pytest.mark.parametrize("shape", [(1009, 1013), (2, 700_001), (700_001, 3), (127, 131, 67), (3, 601, 599)])
def test_in_place_with_prime_extents(shape):
    a = numbered(shape)
    for axes in itertools.permutations(range(len(shape))):
        assert_same_bits(treadle.transpose_inplace(treadle.asarray(a.copy()), axes), a.transpose(axes))


@pytest.mark.parametrize("shape", [(3001, 3499), (3, 3_000_017), (2_000_003, 5), (211, 223, 227), (97, 1009, 80)])
def test_scratch_of_a_large_array_is_under_2_percent(shape):
    x = treadle.empty(shape, "float32")
    for axes in itertools.permutations(range(len(shape))):
        out = x.reshape([shape[axis] for axis in axes])
        assert treadle.TransposePlan(x, axes, out).scratch_bytes < 0.02 * x.nbytes


@pytest.mark.parametrize("dtype", ["uint32", "uint64"])
@pytest.mark.parametrize("shape", [(1501, 7, 1003), (1488, 7, 1003), (48, 43_000, 5)])
def test_a_target_larger_than_the_caches(shape, dtype):
    a = numbered(shape, dtype)
    memory = treadle.empty(a.size + 4, dtype)
    for axes, start in itertools.product([(2, 1, 0), (1, 0, 2)], [0, 4]):
        out = memory[start : start + a.size].reshape(a.transpose(axes).shape)
        assert np.array_equal(treadle.transpose(a, axes, out), a.transpose(axes))


def test_more_than_2_to_the_31_elements():
    rows, columns = 46_400, 46_336
    row_part = numbered((rows, 1), "uint8") * np.uint8(7)
    column_part = (np.arange(columns) % 251).astype("uint8")
    try:
        x = treadle.add(row_part, column_part)
    except treadle.Error as error:
        assert "CL_INVALID_BUFFER_SIZE" in str(error)
        pytest.skip("the device has no buffer of that size")
    expected = column_part[::-1013, None] + row_part[::-7, 0]
    assert_equal(treadle.transpose(x)[::-1013, ::-7], expected)
    assert_equal(treadle.transpose_inplace(x)[::-1013, ::-7], expected)


@pytest.mark.parametrize("shape", [(0,), (3, 0, 5), (1, 1, 1), (1, 7, 1), (2,) * 16])
def test_empty_and_unit_axes(shape):
    a = numbered(shape)
    assert_same_bits(treadle.transpose(a), a.T)
    assert_same_bits(treadle.transpose_inplace(treadle.asarray(a.copy())), a.T)


def test_negative_axes_count_from_the_end():
    a = numbered((2, 3, 4))
    assert_same_bits(treadle.transpose(a, [-1, 0, -2]), a.transpose(2, 0, 1))


def test_a_beta_of_0_does_not_read_the_output():
    a = numbered((40, 50), "float32")
    out = treadle.asarray(np.full((50, 40), np.nan, "float32"))
    assert_equal(treadle.transpose(a, (1, 0), out, alpha=np.float32(0.5)), a.T / 2)


def test_scaled_in_place():
    a = numbered((30, 50), "complex64") * np.complex64(1 + 2j)
    x = treadle.asarray(a.copy())
    assert_equal(treadle.transpose(x, (1, 0), x.reshape(50, 30), alpha=2, conjugate=True), 2 * a.T.conj())


def test_numpy_arrays_as_outputs():
    a = numbered((5, 6, 7))
    for out in [np.zeros((7, 5, 6), "uint32"), np.zeros((7, 5, 12), ">u4")[..., ::2]]:
        assert treadle.transpose(treadle.asarray(a), (2, 0, 1), out=out) is out
        np.testing.assert_array_equal(out, a.transpose(2, 0, 1))


@pytest.mark.parametrize("dtype", ["<u4", ">u4"])
def test_a_numpy_array_in_place(dtype):
    a = numbered((5, 6, 7), dtype)
    expected = a.transpose(2, 0, 1).copy()
    np.testing.assert_array_equal(treadle.transpose_inplace(a, (2, 0, 1)), expected)
    assert_same_bits(a, expected)


def test_a_plan_serves_arrays_that_lie_anywhere():
    a = numbered((3 * 48 * 64 + 3,))
    memory, results = treadle.asarray(a), treadle.zeros(a.size, "uint32")
    plan = treadle.TransposePlan(treadle.empty((48, 64), "uint32"), (1, 0), treadle.empty((64, 48), "uint32"))
    for start in (0, 48 * 64 + 1):
        part = slice(start, start + 48 * 64)
        assert_equal(plan(memory[part].reshape(48, 64), results[part].reshape(64, 48)), a[part].reshape(48, 64).T)
    with pytest.raises(ValueError, match=r"the plan is for an input .* \(48, 64\)"):
        plan(memory[:12].reshape(3, 4), results[:12].reshape(4, 3))
    with pytest.raises(ValueError, match="out of place"):
        plan(results[: 48 * 64].reshape(48, 64), results[: 48 * 64].reshape(64, 48))


def test_views_that_interleave_do_not_overlap():
    a = numbered((16, 32))
    x = treadle.asarray(a.copy())
    treadle.transpose(x[:, :16], (1, 0), x[:, 16:])
    assert_equal(x, np.hstack([a[:, :16], a[:, :16].T]))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda x: treadle.transpose(x[:6].reshape(2, 3), (0, 0), x[6:].reshape(3, 2)), "not a permutation.*repeated"),
        (lambda x: treadle.transpose(x[:6].reshape(2, 3), (0, 2), x[6:].reshape(3, 2)), "not a permutation.*bounds"),
        (lambda x: treadle.transpose_inplace(x.reshape(3, 4), (1,)), "not a permutation of 2 axes"),
        (lambda x: treadle.transpose(x[:6].reshape(2, 3), (1, 0), x[6:].reshape(2, 3)), r"shape \(2, 3\).*\(3, 2\)"),
        (lambda x: treadle.transpose(x[:6].reshape(2, 3), (1, 0), x[3:9].reshape(3, 2)), "overlap in part"),
        (lambda x: treadle.transpose(np.zeros((3, 4), "int32"), (1, 0), x.reshape(4, 3)), "type uint32.*int32"),
        (lambda x: treadle.transpose(x.reshape(3, 4), (1, 0), x.reshape(4, 3), beta=1), "beta must be 0"),
        (lambda x: treadle.transpose(x.reshape(3, 4), (1, 0), x.reshape(4, 3), alpha=0.5), "scaled by 0.5"),
        (lambda x: treadle.transpose(x, beta=1), "beta needs an output"),
        (lambda x: treadle.transpose_inplace(x.reshape(3, 4)[:, :2], (1, 0)), "gaps"),
    ],
)
def test_a_bad_call_touches_nothing(call, words):
    x = treadle.asarray(numbered((12,)))
    with pytest.raises(ValueError, match=words):
        call(x)
    assert_equal(x, numbered((12,)))


def test_a_numpy_array_that_cannot_serve_is_untouched():
    a = numbered((12,), ">u4")
    calls = {
        "C order": lambda: treadle.transpose_inplace(a.reshape(2, 6)[:, ::2]),
        "overlap in part": lambda: treadle.transpose(a[:6].reshape(2, 3), None, a[2:8].reshape(3, 2)),
    }
    for words, call in calls.items():
        with pytest.raises(ValueError, match=words):
            call()
    assert_same_bits(a, numbered((12,), ">u4"))


def test_long_columns_with_different_steps_do_not_overlap():
    x = treadle.empty((1_200_000, 4), "uint8")
    assert treadle.TransposePlan(x[::2, :2][:400_000], (0, 1), x[::3, 2:]).scratch_bytes == 0


def test_a_plan_ignores_the_stride_of_a_unit_axis():
    x, out = treadle.asarray(numbered((4, 3))), treadle.empty((3, 1), "uint32")
    assert_equal(treadle.TransposePlan(x[:1], None, out)(x[1][None], out), numbered((4, 3))[1:2].T)


def test_an_output_that_overlaps_itself_is_refused():
    if not treadle.Device().shares_memory:
        pytest.skip("only the host's arrays can have such strides")
    out = np.lib.stride_tricks.as_strided(np.zeros(4, "uint32"), (3, 2), (4, 4))
    with pytest.raises(ValueError, match="overlap itself"):
        treadle.transpose(numbered((2, 3)), None, out)
