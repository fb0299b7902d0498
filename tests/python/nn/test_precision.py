"""Float16, and weights that are quantised on loading or in the file."""

import ml_dtypes
import numpy as np
import pytest
from graphs import Network, load, pick
from numpy.testing import assert_allclose, assert_array_equal
from onnx import TensorProto

SHARE_OF_CASES = 1 / 5


def rounded(weights, bits, block):
    """To evenly spaced values between the extremes of each output's block of channels."""
    result = weights.copy()
    for start in range(0, weights.shape[1], block):
        part = result[:, start : start + block]
        axes = tuple(range(1, part.ndim))
        low, high = part.min(axes, keepdims=True), part.max(axes, keepdims=True)
        step = (high - low) / np.float32(2**bits - 1)
        part[...] = low + np.rint((part - low) / step) * step
    return result


def test_weights_are_rounded_to_the_steps_of_their_block(rng):
    bits, block, size = pick(rng, 4, 8), pick(rng, 0, 16, 32), pick(rng, 1, 3)
    x = rng.standard_normal((1, 64, pick(rng, 1, 9), pick(rng, 1, 5)), "float32")
    weights = rng.standard_normal((pick(rng, 10, 64, 100), 64, size, size), "float32")

    def convolve(kernel, **options):
        net = Network()
        y = net.Conv(net.input(x), kernel, pads=[size // 2] * 4)
        return load(net.model([y]), **options).run(net.inputs)[y].numpy()

    actual = convolve(weights, precision=f"int{bits}", block=block, storage=pick(rng, "buffers", "images"))
    # A weight halfway between two steps may go either way, so a few results may differ.
    assert np.quantile(abs(actual - convolve(rounded(weights, bits, block or 64))), 0.8) < 1e-4
    assert np.median(abs(actual - convolve(weights))) > 1e-3


@pytest.mark.parametrize("level", [100, -100])
def test_a_short_last_block_has_its_own_extremes(level):
    net = Network()
    weights = level + net.random(40, 6)
    y = net.MatMul(net.input(np.eye(40, dtype="float32")), weights)
    actual = load(net.model([y]), precision="int4").run(net.inputs)[y].numpy()
    assert_allclose(actual, rounded(weights.T, 4, 32).T, atol=1e-3)


def test_a_vocabulary_keeps_eight_bits():
    net = Network()
    y = net.MatMul(net.input(net.random(1, 32)), net.random(32, 20000))
    net.check(y, tolerance=0.01, precision="int4")


def test_quantised_weights_of_a_file(rng):
    net = Network(rng)
    dtype = pick(rng, np.int8, np.uint8, ml_dtypes.int4, ml_dtypes.uint4)
    limits = ml_dtypes.iinfo(dtype)
    depth, width = pick(rng, 32, 70), pick(rng, 5, 100)
    is_transposed = pick(rng, 0, 1)
    shape, axis = ([width, depth] if is_transposed else [depth, width]), pick(rng, 0, 1)
    block = pick(rng, 0, 16)
    blocks = [-(-extent // (block or 1)) if each == axis else extent for each, extent in enumerate(shape)]
    scales = blocks if block else pick(rng, [], [shape[axis]])
    codes, zero = (np.asarray(rng.integers(limits.min, limits.max + 1, each)).astype(dtype) for each in (shape, scales))
    weights = net.DequantizeLinear(codes, net.random(*scales), zero, axis=axis, block_size=block)
    net.check(net.Gemm(net.input(net.random(pick(rng, 1, 9), depth)), weights, transB=is_transposed))


@pytest.mark.parametrize("has_zero", [False, True])
@pytest.mark.parametrize(
    ("dtype", "depth", "block", "rows"),
    [
        (ml_dtypes.int4, 4128, 32, 1),
        (ml_dtypes.int4, 200, 16, 1),
        (ml_dtypes.int4, 70, 12, 1),
        (ml_dtypes.int4, 96, 32, 5),
        (np.int8, 132, 132, 1),
        (np.uint8, 256, 64, 1),
    ],
)
def test_a_token_through_codes(dtype, depth, block, rows, has_zero):
    net, rng, limits = Network(), np.random.default_rng(1), ml_dtypes.iinfo(dtype)
    blocks = (-(-depth // block), 150)
    codes, zero = (rng.integers(limits.min, limits.max + 1, each).astype(dtype) for each in ((depth, 150), blocks))
    weights = net.DequantizeLinear(codes, net.random(*blocks), *[zero] * has_zero, axis=0, block_size=block)
    net.check(net.Relu(net.MatMul(net.input(net.random(rows, depth)), weights)), tolerance=1e-5)


def test_a_token_loses_no_digits_to_the_zero_point():
    net, rng = Network(), np.random.default_rng(1)
    codes = rng.integers(126, 131, (4096, 40)).astype("uint8")
    weights = net.DequantizeLinear(codes, np.float32(0.25), np.uint8(128))
    net.check(net.MatMul(net.input(100 + net.random(1, 4096)), weights), tolerance=1e-5)


def test_too_few_scales_are_refused():
    net = Network()
    weights = net.DequantizeLinear(np.ones((64, 8), "int8"), net.random(1, 8), axis=0, block_size=16)
    with pytest.raises(ValueError, match=r"must have the shape \(4, 8\)"):
        load(net.model([net.MatMul(net.input(net.random(1, 64)), weights)])).run(net.inputs)


@pytest.mark.parametrize("side", [1, 6])
def test_codes_in_groups_whose_channels_fill_no_word(side):
    net, rng = Network(), np.random.default_rng(1)
    codes = rng.integers(-128, 128, (14, 5, 3, 3)).astype("int8")
    weights = net.DequantizeLinear(codes, net.random(14), axis=0)
    net.check(net.Conv(net.input(net.random(1, 10, side, side)), weights, group=2, pads=[1] * 4))


def test_scales_of_float16():
    net, rng = Network(), np.random.default_rng(1)
    x, codes = net.random(1, 64).astype("float16"), rng.integers(-8, 8, (64, 40))
    scales = net.random(2, 40).astype("float16")
    y = net.MatMul(net.input(x), net.DequantizeLinear(codes.astype(ml_dtypes.int4), scales, axis=0, block_size=32))
    expected = x.astype("float64") @ (codes * np.repeat(scales, 32, 0).astype("float64"))
    assert_allclose(load(net.model([y])).run(net.inputs)[y].numpy(), expected, rtol=1e-3)


@pytest.mark.parametrize(("precision", "depth"), [("float32", 1028), ("float16", 768), ("float16", 30)])
def test_a_token_through_dense_layers(precision, depth):
    net = Network()
    y = net.dense(net.Relu(net.dense(net.input(net.random(1, depth)), depth, 200)), 200, 33)
    net.check(y, tolerance=1e-5 if precision == "float32" else 3e-3, precision=precision)


@pytest.mark.parametrize("storage", ["buffers", "images"])
def test_float16_stays_near_float32(storage):
    net = Network()
    x = net.Relu(net.conv(net.input(net.random(2, 3, 20, 20)), 3, 32, 3))
    x = net.MaxPool(net.Add(net.conv(net.conv(x, 32, 32, 3, group=32), 32, 32), x), kernel_shape=[2, 2])
    tokens = net.LayerNormalization(net.Transpose(net.Reshape(x, [0, 0, -1]), perm=[0, 2, 1]), net.random(32))
    scores = net.MatMul(net.dense(tokens, 32, 32), net.Transpose(tokens, perm=[0, 2, 1]))
    y = net.dense(net.Concat(net.MatMul(net.Softmax(net.Div(scores, np.float32(6))), tokens), tokens, axis=2), 64, 9)
    model = net.check(y, tolerance=5e-3, precision="float16", storage=storage)
    assert model.check(net.inputs) is None
    assert model.check(net.inputs, tolerance=1e-5).layer.startswith("Conv")


def test_convolutions_in_float16(rng):
    """The first takes float32, and the second what that has stored in 16 bits."""
    net = Network(rng)
    axes = pick(rng, 1, 2, 2, 3)
    groups, channels = pick(rng, 1, 1, 1, 2), pick(rng, 3, 8, 20)
    x = net.input(net.random(pick(rng, 1, 9), groups * channels, *rng.integers(14, 20 + 400 // axes**3, axes)))
    for outputs in (pick(rng, 6, 24, 64, 128, 264), pick(rng, 5, 96, 128, 250)):
        taps = rng.integers(1, 4, axes)
        weights = net.random(groups * outputs, channels, *taps, scale=(channels * taps.prod()) ** -0.5)
        window = {name: rng.integers(1, pick(rng, 2, 3), axes).tolist() for name in ("strides", "dilations")}
        pads = (pick(rng, 0, 1) * rng.integers(0, np.tile(taps, 2))).tolist()
        x = net.Relu(net.Conv(x, weights, net.random(groups * outputs), group=groups, pads=pads, **window))
        channels = outputs
    net.check(x, tolerance=3e-3, precision="float16")


def test_windows_of_channels_in_float16(rng):
    net = Network(rng)
    channels, size = pick(rng, 8, 20, 96), pick(rng, 3, 5)
    x = net.conv(net.input(net.random(2, 4, *rng.integers(8, 30, 2))), 4, channels)
    depthwise = net.conv(x, channels, channels, size, group=channels, strides=rng.integers(1, 3, 2).tolist())
    pooled = net.MaxPool(net.Relu(depthwise), kernel_shape=[3, 3], strides=[2, 1], pads=[1] * 4)
    net.check(pooled, tolerance=3e-3, precision="float16")


def test_attention_in_float16(rng):
    net = Network(rng)
    queries, keys, depth, width = pick(rng, 1, 50, 130), pick(rng, 7, 64, 150), pick(rng, 24, 64), pick(rng, 8, 64, 128)

    def heads(length, size, order):
        x = net.LayerNormalization(net.input(net.random(2, length, 40)), np.ones(40, "float32"))
        return net.Transpose(net.Reshape(net.dense(x, 40, 3 * size), [2, length, 3, size]), perm=order)

    scores = net.MatMul(heads(queries, depth, [0, 2, 1, 3]), heads(keys, depth, [0, 2, 3, 1]))
    mask = np.where(np.arange(keys) < rng.integers(keys, size=(2, 1, queries, 1)), -np.inf, 0).astype("float32")
    weights = net.Softmax(net.Add(net.Mul(scores, np.float32(0.1)), mask))
    net.check(net.MatMul(weights, heads(keys, width, [0, 2, 1, 3])), tolerance=3e-3, precision="float16")


def test_an_input_may_leave_the_range_of_float16():
    net = Network()
    y = net.MatMul(net.input(net.random(40, 64, scale=1e6)), net.random(64, 32, scale=1e-3))
    net.check(y, tolerance=2e-3, precision="float16")


@pytest.mark.parametrize(("dtype", "precision"), [("float16", "float32"), ("float32", "float16")])
def test_sums_of_float16_do_not_overflow(dtype, precision):
    net = Network()
    x = net.Conv(net.input(np.full((1, 1, 64, 64), 100, dtype)), np.ones((1, 1, 1, 1), dtype))
    row = net.Reshape(x, [1, 4096])
    means = [
        net.GlobalAveragePool(x),
        net.AveragePool(x, kernel_shape=[64, 64]),
        net.ReduceMean(row),
        net.MatMul(row, np.full((4096, 1), 1 / 4096, dtype)),
    ]
    for mean in load(net.model(means), precision=precision).run(net.inputs).values():
        assert_array_equal(mean.numpy().ravel(), np.array([100], dtype), strict=True)


def test_a_mask_beyond_float16_makes_no_nan():
    net = Network()
    hidden = net.input(np.array([[True] * 8, [False] * 4 + [True] * 4]))
    scores = net.dense(net.input(net.random(2, 8)), 8, 8)
    weights = net.Softmax(net.Where(hidden, np.finfo("float32").min, scores))
    actual = load(net.model([weights]), precision="float16").run(net.inputs)[weights].numpy()
    assert_allclose(actual[0], 1 / 8)
    assert_allclose(actual[1].sum(), 1, atol=2e-3)


@pytest.mark.parametrize("scale", [300, 1e-4])
def test_squares_may_leave_the_range_of_float16(scale):
    net = Network()
    x = net.input(net.random(2, 6, 8, scale=scale))

    def y():
        return net.MatMul(x, net.random(8, 8, scale=0.3))

    shared = y()
    net.check(
        net.Div(shared, net.Sqrt(net.ReduceMean(net.Mul(shared, shared), [-1]))),
        net.ReduceL2(y(), [1]),
        net.LpNormalization(y()),
        net.LayerNormalization(y(), net.random(6, 8), axis=1, epsilon=0.0),
        net.InstanceNormalization(y(), net.random(6), net.random(6), epsilon=0.0),
        tolerance=1e-2,
        precision="float16",
    )


def test_constants_beyond_float16_stay_finite():
    net = Network()
    y = net.dense(net.input(net.random(2, 8)), 8, 100)
    net.check(
        net.Add(y, net.Reshape(np.full(100, -1e9, "float32"), [1, 100])),
        net.Pad(y, [0, 0, 0, 1], np.float32(-1e9)),
        net.Concat(y, np.full((2, 1), 1e6, "float32"), axis=1),
        precision="float16",
    )


@pytest.mark.parametrize("dtype", ["float64", "int32", "int64"])
def test_a_mask_of_another_type_stays_finite(dtype):
    net = Network()
    mask = net.Cast(np.full(100, -(10**9), dtype), to=TensorProto.FLOAT)
    net.check(net.Add(net.dense(net.input(net.random(2, 8)), 8, 100), mask), precision="float16")


@pytest.mark.parametrize(("side", "size"), [(1, 1), (20, 1), (20, 3)])
def test_weights_may_leave_the_range_of_float16(side, size):
    net = Network()
    x = net.Mul(net.conv(net.input(net.random(1, 4, side, side)), 4, 32), np.float32(1e-3))
    net.check(net.Conv(x, net.random(32, 32, size, size, scale=5e4)), tolerance=3e-3, precision="float16")
