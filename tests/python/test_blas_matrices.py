"""Levels 2 and 3. The values are small and whole, so products are exact, and are rounded only when they are stored."""

import json
import math
import os
import subprocess
import sys

import numpy as np
import pytest
import treadle
from matrices import (
    FLOATS,
    assert_becomes,
    holding,
    output_for,
    perhaps_conjugated,
    random_general,
    random_operand,
    random_scalar,
    random_size,
    random_triangle,
    wide,
)
from samples import COMPLEX, REALS, TYPES, assert_equal, pick, random_values
from treadle import blas

SHARE_OF_CASES = 0.25
FORMS = ["triangular", "unit", "symmetric", "hermitian"]
ACTIVATIONS = {
    "none": lambda x: x,
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "tanh": np.tanh,
    "gelu": np.vectorize(lambda x: x * math.erfc(-x / math.sqrt(2)) / 2),
    "silu": lambda x: x / (1 + np.exp(-x)),
}


def random_sizes(rng, count, most):
    """Sometimes one is long, and the others short."""
    if rng.random() < 0.7:
        return [random_size(rng, most) for _ in range(count)]
    return rng.permutation([int(rng.integers(1000, 9000)), *(random_size(rng, 40) for _ in range(count - 1))]).tolist()


def test_gemv(rng):
    dtype, (rows, columns) = pick(rng, FLOATS), random_sizes(rng, 2, 1200)
    if rng.random() < 0.5:
        a, dense = perhaps_conjugated(rng, random_general(rng, (rows, columns), dtype, ["full", "full", "banded"]))
    else:
        a, dense = perhaps_conjugated(rng, random_triangle(rng, min(rows, 1200), dtype, pick(rng, FORMS)))
    alpha, beta = random_scalar(rng, dtype), random_scalar(rng, dtype)
    x, (y, kept) = random_operand(rng, dense.shape[1:], dtype), output_for(rng, dense.shape[:1], dtype, beta)
    blas.gemv(alpha, a, x.ours, beta, y.ours)
    assert_becomes(y, alpha * dense @ x.theirs + kept)


def test_updates(rng):
    dtype, shape = pick(rng, FLOATS), tuple(random_sizes(rng, 2, 1200))
    routine, form = pick(rng, ["ger", "gerc", "syr", "syr2"]), pick(rng, FORMS[2:])
    alpha = random_scalar(rng, "float32" if (routine, form) == ("syr", "hermitian") else dtype) or 1
    if routine.startswith("ger"):
        a = random_general(rng, shape, dtype)
    else:
        a = random_triangle(rng, min(shape[0], 1200), dtype, form)
    x, y = (random_operand(rng, (length,), dtype) for length in a.dense.shape)
    vectors = (x,) if routine == "syr" else (x, y)
    getattr(blas, routine)(alpha, *(each.ours for each in vectors), a.described)

    turned = np.conj if routine == "gerc" or (routine != "ger" and form == "hermitian") else np.asarray
    term = alpha * np.outer(wide(x.theirs), turned(vectors[-1].theirs))
    a.assert_holds(a.dense + term + (turned(term.T) if routine == "syr2" else 0))


def well_conditioned(rng, shape, dtype):
    return (random_values(rng, shape, dtype) / (8 * shape[0]) + 2 * np.eye(*shape)).astype(dtype)


def assert_solves(twin, expected):
    """And that nothing around it has changed."""
    found = twin.ours.numpy()
    np.testing.assert_allclose(
        found, expected, atol=(2 if found.itemsize == 2 else 40) * np.finfo(found.dtype).eps * abs(expected).max()
    )
    assert_becomes(twin, found)


def test_triangles_and_vectors(rng):
    dtype, order, form = pick(rng, FLOATS), random_size(rng, 900), pick(rng, FORMS[:2])
    x = random_operand(rng, (order,), dtype)
    a, dense = perhaps_conjugated(rng, random_triangle(rng, order, dtype, form))
    blas.trmv(a, x.ours)
    assert_becomes(x, dense @ x.theirs)
    a, dense = perhaps_conjugated(rng, random_triangle(rng, order, dtype, form, fill=well_conditioned))
    blas.trsv(a, x.ours)
    assert_solves(x, np.linalg.solve(dense, wide(x.theirs)))


def test_triangles_and_matrices(rng):
    dtype, shape, form = pick(rng, FLOATS), (random_size(rng, 150), random_size(rng, 150)), pick(rng, FORMS[:2])
    side, solves, alpha = pick(rng, ["left", "right"]), rng.random() < 0.5, random_scalar(rng, dtype)
    fill = well_conditioned if solves else random_values
    a, dense = perhaps_conjugated(rng, random_triangle(rng, shape[side == "right"], dtype, form, fill=fill))
    b = random_operand(rng, shape, dtype)
    (blas.trsm if solves else blas.trmm)(side, alpha, a, b.ours)
    factor = alpha * (np.linalg.inv(dense) if solves else dense)
    (assert_solves if solves else assert_becomes)(b, factor @ b.theirs if side == "left" else b.theirs @ factor)


@pytest.mark.parametrize("turn", range(2))
def test_gemm(rng, turn):
    dtype, (m, n, k) = pick(rng, FLOATS), random_sizes(rng, 3, 700)
    if turn == 1 and rng.random() < 0.5:
        m = k = min(m, 700)
        a, left = perhaps_conjugated(rng, random_triangle(rng, m, dtype, pick(rng, FORMS)))
    else:
        a, left = perhaps_conjugated(rng, random_general(rng, (m, k), dtype))
    b, right = perhaps_conjugated(rng, random_general(rng, (k, n), dtype))
    alpha, beta = random_scalar(rng, dtype), random_scalar(rng, dtype)
    c, kept = output_for(rng, (m, n), "float32" if dtype == "float16" and rng.random() < 0.3 else dtype, beta)
    if turn == 0:
        blas.gemm(alpha, a, b, beta, c.ours)
    else:
        blas.gemm(alpha, b.T, a.T, beta, c.ours.T)
    assert_becomes(c, alpha * left @ right + kept)


def in_aligned_lines(rng, shape, dtype):
    """Small whole numbers, in rows or columns that start at multiples of 16 bytes, with NaN between them."""
    turns = rng.random() < 0.5
    *batch, lines, length = (*shape[:-2], *shape[:-3:-1]) if turns else shape
    values = random_values(rng, (*batch, lines, length), dtype if dtype in COMPLEX else "float32")
    padded = np.pad(values, [(0, 0)] * (len(shape) - 1) + [(8, 8 - length % 8)], constant_values=np.nan)
    ours = treadle.asarray(padded).astype(dtype)[..., 8 : 8 + length]
    order = (*range(len(batch)), *((-1, -2) if turns else (-2, -1)))
    return ours.transpose(order), wide(values.transpose(order))


def test_products_that_tensor_cores_take(rng):
    dtype = pick(rng, ["float16", "float16", "bfloat16", "float32", "float64", "complex128"])
    most = pick(rng, [200, 700])
    m, n, k = (int(rng.integers(most // 8, most)) for _ in range(3))
    m, k = pick(rng, [(m, k), (m, k), (m // 4, 12 * k), (12 * m, k // 4)])
    batches = pick(rng, [[(), ()], [(), ()], [(3,), ()], [(), (2,)], [(3,), (3,)], [(2, 1), (2,)]])
    (a, left), (b, right) = (
        in_aligned_lines(rng, (*batch, *sides), dtype) for batch, sides in zip(batches, [(m, k), (k, n)], strict=True)
    )
    c, old = in_aligned_lines(rng, (*np.broadcast_shapes(*batches), m, n), dtype)
    beta, bias = pick(rng, [0, -1]), random_values(rng, (n,), "float32")
    blas.gemm(2, a, b, beta, c, bias=bias, tf32=True)
    expected = treadle.asarray(2 * left @ right + beta * old + bias).astype(dtype)
    np.testing.assert_array_equal(c.astype("complex128").numpy(), expected.astype("complex128").numpy())


def test_only_tf32_may_round_the_factors():
    a, c = np.random.default_rng(0).random((256, 256), "float32"), np.empty((256, 256), "float32")
    blas.gemm(1, a, np.eye(256, dtype="float32"), 0, c)
    np.testing.assert_array_equal(c, a)
    blas.gemm(1, a, np.eye(256, dtype="float32"), 0, c, tf32=True)
    np.testing.assert_allclose(c, a, rtol=2**-11)


def test_bias_and_activation(rng):
    dtype, (m, n, k), activation = pick(rng, REALS), random_sizes(rng, 3, 300), pick(rng, list(ACTIVATIONS))
    a, b, c = (random_operand(rng, shape, dtype) for shape in [(2, m, k), (k, n), (2, m, n)])
    bias = random_operand(rng, pick(rng, [(n,), (m, 1), (2, m, n), ()]), dtype)
    expected = ACTIVATIONS[activation](wide(a.theirs) @ b.theirs / 128 + 0.5 * wide(c.theirs) + bias.theirs)
    blas.gemm(1 / 128, a.ours, b.ours, 0.5, c.ours, bias=bias.ours, activation=activation)
    limits = np.finfo(dtype)
    np.testing.assert_allclose(
        c.ours.numpy(), expected, rtol=(1 if dtype == "float16" else 16) * limits.eps, atol=limits.eps
    )


def test_symmetric_products(rng):
    dtype, form, has_two = pick(rng, FLOATS), pick(rng, FORMS[2:]), rng.random() < 0.5
    order, depth = pick(rng, [(random_size(rng, 700), random_size(rng, 400)), (random_size(rng, 40), 3000)])
    scalars = "float32" if form == "hermitian" else dtype
    alpha, beta = random_scalar(rng, dtype if has_two else scalars) or 1, random_scalar(rng, scalars)
    (a, left), (b, right) = (perhaps_conjugated(rng, random_general(rng, (order, depth), dtype)) for _ in range(2))
    c = random_triangle(rng, order, dtype, form, ["full"])
    turned = np.conj if form == "hermitian" else np.asarray
    if has_two:
        blas.syr2k(alpha, a, b, beta, c.described)
        term = alpha * left @ turned(right.T)
        c.assert_holds(term + turned(term.T) + beta * c.dense)
    else:
        blas.syrk(alpha, a, beta, c.described)
        c.assert_holds(alpha * left @ turned(left.T) + beta * c.dense)


def test_matmul(rng):
    m, n, k = (random_size(rng, 40) for _ in range(3))
    batch = rng.integers(1, 4, rng.integers(0, 7))
    first, second = (np.where(rng.random(batch.size) < 0.3, 1, batch)[rng.integers(0, 2) :].tolist() for _ in range(2))
    types = [pick(rng, TYPES)] * 2 if rng.random() < 0.7 else [pick(rng, TYPES) for _ in range(2)]
    a = random_operand(rng, pick(rng, [(k,), *3 * [(*first, m, k)]]), types[0])
    b = random_operand(rng, pick(rng, [(k,), *3 * [(*second, k, n)]]), types[1])
    assert_equal(a.ours @ b.ours, a.theirs @ b.theirs)


def test_convolution(rng):
    dtype = pick(rng, FLOATS)
    padding, stride, dilation, size = (tuple(rng.integers(low, 4, 2).tolist()) for low in (0, 1, 1, 1))
    window = blas.Window(padding, stride, dilation, flips := rng.random() < 0.5)
    batch, channels, count, *extents = *rng.integers(1, 6, 3).tolist(), random_size(rng, 40), random_size(rng, 40)
    images = random_operand(rng, (batch, channels, *extents), dtype)
    # For each tap and place, its coordinate in an image that is padded amply.
    down, across = (
        np.add.outer(
            np.arange(taps)[:: -1 if flips else 1] * gap, range(0, max(extent + 2 * pad - gap * (taps - 1), 1), step)
        )
        for extent, pad, step, gap, taps in zip(extents, padding, stride, dilation, size, strict=True)
    )
    seen = (..., down[:, None, :, None], across[None, :, None, :])
    padded = np.pad(wide(images.theirs), [(0, 0), (0, 0), *((pad, 10) for pad in padding)])

    columns = random_operand(rng, padded[seen].shape, dtype)
    blas.im2col(images.ours, window, columns.ours)
    assert_becomes(columns, padded[seen])

    kernels = random_operand(rng, (count, channels, *size), dtype)
    out = random_operand(rng, (batch, count, down.shape[1], across.shape[1]), dtype)
    blas.convgemm(images.ours, kernels.ours, window, out.ours)
    assert_becomes(out, np.einsum("ncijyx,kcij->nkyx", padded[seen], kernels.theirs))

    blas.col2im(columns.ours, window, images.ours)
    np.add.at(padded, seen, columns.theirs)
    assert_becomes(
        images, padded[(..., *(slice(pad, pad + extent) for pad, extent in zip(padding, extents, strict=True)))]
    )


def test_outputs_may_overlap_inputs():
    rng = np.random.default_rng(0)
    a = holding(rng, random_values(rng, (40, 40), "float32"))
    a.ours @= a.ours
    assert_becomes(a, a.theirs @ a.theirs)
    blas.gemv(1, a.ours, a.ours[1], 1, a.ours[0])
    a.theirs[0] += a.theirs @ a.theirs[1]
    assert_becomes(a, a.theirs)


def test_an_alpha_of_zero_ignores_the_factors():
    nans, c = np.full((30, 30), np.nan, "float32"), np.ones((30, 30), "float32")
    deep = np.full((30, 8192), np.nan, "float32")
    blas.gemm(0, deep, deep.T, 3, c)
    blas.gemv(0, nans, nans[0], 2, c[0])
    blas.ger(0, nans[0], nans[0], c)
    blas.trsm("left", 0, blas.Matrix(nans).triangular("upper"), c[:, :2])
    expected = np.outer([6] + [3] * 29, [0, 0] + [1] * 28)
    np.testing.assert_array_equal(c, expected)


def test_an_alpha_that_rounds_to_zero_is_zero():
    nans, c = np.full((1024, 1024), np.nan, "float16"), np.ones((1024, 1024), "float16")
    blas.gemm(1e-50, nans, nans, 3, c)
    blas.axpy(1e-50, nans[0], c[0])
    blas.gemv(1e-50, nans, nans[0], 1, c[1])
    blas.ger(1e-50, nans[0], nans[0], c)
    assert (c == 3).all()
    with pytest.raises(ValueError, match="imaginary"):
        blas.axpy(1e-50j, nans[0], c[0])


@pytest.mark.parametrize("m, n, k", [(1, 10, 7), (29, 5, 20), (200, 300, 50)])
def test_a_product_of_integers_that_ends_within_a_tile(m, n, k):
    a, b = (np.random.default_rng(0).integers(-3, 4, shape, "int32") for shape in [(m, k), (k, n)])
    assert_equal(treadle.matmul(a, b), a @ b)


def test_a_large_complex_product_along_both_depths():
    a = random_values(np.random.default_rng(0), (2048, 64), "complex128")
    np.testing.assert_array_equal(treadle.matmul(a, a.T).numpy(), a @ a.T)


def test_both_triangles_have_only_the_diagonal_in_common():
    b = np.ones((2, 2))
    blas.trmm("left", 1, blas.Matrix(np.array([[2.0, 5], [7, 4]])).triangular("upper").triangular("lower"), b)
    assert b.tolist() == [[2, 2], [4, 4]]


def test_an_infinity_meets_no_zero_of_a_triangle():
    a, b = blas.Matrix(np.ones((70, 70), "float32")).triangular("lower"), np.ones((70, 3), "float32")
    b[40] = np.inf
    expected, x = np.cumsum(b, axis=0), b[:, 0].copy()
    blas.trmm("left", 1, a, b)
    blas.trmv(a, x)
    np.testing.assert_array_equal(b, expected)
    np.testing.assert_array_equal(x, expected[:, 0])


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_narrow_types_add_up_in_float(dtype):
    ones = treadle.asarray(np.ones((40, 4096), "float32")).astype(dtype)
    for product in (ones @ ones.T, ones @ ones[0], ones[0] @ ones.T):
        assert (product.astype("float32").numpy() == 4096).all()


TUNED_PRODUCT = """
import numpy as np, treadle
a, b = (np.random.default_rng(0).integers(-2, 3, shape).astype("float16") for shape in [(300, 700), (700, 600)])
assert (treadle.matmul(a, b).numpy() == a.astype("float32") @ b).all()
"""


@pytest.mark.parametrize("values", [(128, 16, 32, 64), (384, 4, 64, 512)])
def test_any_tuning_gives_the_same_result(tmp_path, values):
    names = ["gemm.cpu.depth", "gemm.cpu.block", "gemm.gpu.depth_bytes", "gemm.gpu.sum_bytes"]
    devices = {treadle.Device().name: dict(zip(names, values, strict=True))}
    (file := tmp_path / "tuning.json").write_text(
        json.dumps({"format": "treadle-tuning", "version": 1, "devices": devices})
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", TUNED_PRODUCT], env=os.environ | {"TREADLE_TUNING_FILE": str(file)}
        ).returncode
        == 0
    )


def test_empty_products():
    assert_equal(treadle.matmul(np.ones((3, 0)), np.ones((0, 2))), np.zeros((3, 2)))
    assert_equal(treadle.matmul(np.ones((0, 4, 3)), np.ones((3, 2))), np.zeros((0, 4, 2)))


def test_refusals():
    a, x = np.ones((3, 4)), np.ones(3)
    for call, reason in [
        (lambda: treadle.matmul(a, a), r"\(3, 4\) and \(3, 4\) do not multiply"),
        (lambda: treadle.matmul(x, a, np.zeros(4, int)), "int64 cannot hold a result of float64"),
        (lambda: blas.gemm(1, a, a.T, 0, a), r"do not make the shape \(3, 4\)"),
        (lambda: blas.gemm(1, a, np.eye(4), 0, a, activation="soft"), "'soft' is none of"),
        (lambda: blas.gemv(1, a, x, 0, x), "3 by 4 does not take"),
        (lambda: blas.trsv(np.eye(3), x), "described as triangular"),
        (lambda: blas.trmv(blas.Matrix(a).triangular("upper"), x), "not square"),
        (lambda: blas.syr(1, x, np.eye(3)), "described as symmetric"),
        (lambda: blas.syr(1j, x + 0j, blas.Matrix(np.eye(3) + 0j).hermitian("lower")), "needs a real factor"),
        (lambda: blas.gemv(1, blas.Matrix.packed(np.ones(5), "upper"), x, 0, x), "no packed triangle"),
        (lambda: blas.im2col(a, blas.Window(stride=(0, 1)), np.ones((1, 1, 3, 4))), "the stride 0"),
        (lambda: blas.im2col(a, blas.Window(dilation=(2**24 + 1, 1)), np.ones((1, 1, 3, 4))), "dilation 16777217"),
        (lambda: blas.gemv(1, blas.Matrix.banded(a, 2**56 + 1, 0), x, 0, x), "cannot have 72057594037927937 columns"),
    ]:
        with pytest.raises(ValueError, match=reason):
            call()
    assert (a == 1).all()
    assert (x == 1).all()
