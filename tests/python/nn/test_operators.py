"""Operators beside onnxruntime, on larger and odder tensors than ONNX's node tests have, and on bad ones."""

import numpy as np
import pytest
from graphs import pick
from single_nodes import Node

SHARE_OF_CASES = 0.2


def reals(rng, *shape):
    return rng.standard_normal(shape, "float32")


def codes(rng, dtype, *shape):
    return rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def extents(rng, rank, least=1, most=12):
    return rng.integers(least, most, rank, endpoint=True).tolist()


def replaced(shape, axis, extent):
    shape = list(shape)
    shape[axis] = extent
    return shape


def test_elements_are_gathered_and_scattered(rng):
    x = reals(rng, *extents(rng, 3, most=20))
    axis = pick(rng, -3, -1, 1)
    shape = replaced([rng.integers(extent) + 1 for extent in x.shape], axis, 70)
    indices = rng.integers(-x.shape[axis], x.shape[axis], shape, pick(rng, "int32", "int64"))
    Node("GatherElements", x, indices, axis=axis).check()
    reduction = pick(rng, "none", "add", "mul", "min", "max")
    Node("ScatterElements", x, indices, reals(rng, *shape), axis=axis, reduction=reduction).check(0)


def test_slices_are_gathered_and_scattered(rng):
    x = reals(rng, *extents(rng, 4))
    depth = pick(rng, 1, 2, 3)
    tuples = np.stack([rng.integers(-extent, extent, (x.shape[0], 37)) for extent in x.shape], -1)
    Node("GatherND", x, tuples[..., 1 : depth + 1], batch_dims=1).check()
    updates = reals(rng, x.shape[0], 37, *x.shape[depth:])
    Node("ScatterND", x, tuples[..., :depth], updates, reduction=pick(rng, "none", "add")).check_by_reference(0)


def test_a_cache_is_written(rng):
    mode = pick(rng, "linear", "circular")
    starts = rng.integers(0, 36 if mode == "linear" else 100, 3)
    Node("TensorScatter", reals(rng, 3, 2, 40, 9), reals(rng, 3, 2, 5, 9), starts, mode=mode, opset=24).check()


def test_chosen_elements_are_listed(rng):
    x = (rng.random(extents(rng, 3, most=50)) < pick(rng, 0, 0.1, 1)).astype("float32")
    Node("NonZero", x).check()
    Node("Compress", reals(rng, 3, 700), rng.random(650) < 0.4, axis=-1).check()


def test_sequences_are_reversed(rng):
    time = pick(rng, 0, 1)
    x = reals(rng, *extents(rng, 3, most=30))
    lengths = rng.integers(1, x.shape[time], x.shape[1 - time], endpoint=True)
    Node("ReverseSequence", x, lengths, time_axis=time, batch_axis=1 - time).check()


def test_pad(rng):
    x = reals(rng, *extents(rng, 3, least=8, most=30))
    mode = pick(rng, "constant", "edge", "reflect", "wrap")
    Node("Pad", x, rng.integers(-2, 5, 4), np.float32(3), [-1, 0], mode=mode).check_by_reference()


def test_running_sums(rng):
    axis = pick(rng, 0, 1, -1)
    x = rng.integers(-99, 99, replaced(extents(rng, 3, most=3), axis, pick(rng, 1, 256, 257, 70_000)))
    Node("CumSum", x, axis, exclusive=pick(rng, 0, 1), reverse=pick(rng, 0, 1)).check()


def test_top_k(rng):
    axis = pick(rng, 0, -1)
    count = pick(rng, 1, 17, 1000, 50_257)
    x = rng.integers(-300, 300, replaced([2, 3], axis, count)).astype(pick(rng, "float32", "int64"))
    k = min(pick(rng, 1, 5, 50, 1000), count)
    Node("TopK", x, [k], outputs=2, axis=axis, largest=pick(rng, 0, 1)).check()


def test_unique(rng):
    along = pick(rng, {}, {"axis": 0})
    x = rng.integers(0, 5 if along else 500, (pick(rng, 1, 777), 3))
    Node("Unique", x, outputs=4, sorted=pick(rng, 0, 1), **along).check()


def test_attention(rng):
    batch, groups, sharers = extents(rng, 3, most=3)
    steps, past, width = extents(rng, 3, most=40)
    mask = pick(rng, None, reals(rng, steps, past + steps), rng.random((batch, 1, steps, past + steps)) < 0.2)
    new = [reals(rng, batch, steps, heads * width) for heads in (groups * sharers, groups, groups)]
    cache = [reals(rng, batch, groups, past, width) for _ in "kv"]
    heads = {"q_num_heads": groups * sharers, "kv_num_heads": groups}
    modes = {"is_causal": pick(rng, 0, 1), "softcap": pick(rng, 0.0, 2.0)}
    Node("Attention", *new, mask, *cache, outputs=3, opset=24, **heads, **modes).check_by_reference()


def test_rotary_embedding(rng):
    rotated = pick(rng, 8, 20)
    tables = [reals(rng, 50, rotated // 2) for _ in "cs"]
    modes = {"interleaved": pick(rng, 0, 1), "rotary_embedding_dim": rotated, "num_heads": 3}
    x = pick(rng, reals(rng, 2, 7, 60), reals(rng, 2, 3, 7, 20))
    Node("RotaryEmbedding", x, *tables, rng.integers(0, 50, (2, 7)), **modes).check()


@pytest.mark.parametrize(
    ("equation", "shapes"),
    [
        ("bhid,bhjd->bhij", [(2, 3, 17, 8), (2, 3, 19, 8)]),
        ("ij,jk,kl->li", [(5, 6), (6, 7), (7, 8)]),
        ("...ij,...j", [(4, 1, 5, 6), (3, 6)]),
        ("iji,kk->j", [(4, 5, 4), (3, 3)]),
        ("bA,b", [(7, 3), (7,)]),
        (",i->i", [(), (5,)]),
    ],
)
def test_einsum(equation, shapes):
    rng = np.random.default_rng(0)
    Node("Einsum", *(reals(rng, *shape) for shape in shapes), equation=equation).check_by_reference(1e-4)


def test_quantization(rng):
    dtype, axis, block = pick(rng, "int8", "uint8", "int16"), pick(rng, 0, -1), pick(rng, 0, 16)
    x = reals(rng, 37, 50)
    shape = replaced(x.shape, axis, -(-x.shape[axis] // block)) if block else [x.shape[axis]]
    parameters = rng.uniform(0.001, 0.05, shape).astype("float32"), codes(rng, dtype, *shape)
    Node("QuantizeLinear", x, *parameters, axis=axis, block_size=block).check()
    Node("DequantizeLinear", codes(rng, dtype, *x.shape), *parameters, axis=axis, block_size=block).check()
    Node("DynamicQuantizeLinear", x + pick(rng, 0, 9, -9), outputs=3).check()


def test_products_of_codes(rng):
    rows, depth, columns = extents(rng, 3, least=2, most=70)
    a, b = codes(rng, "uint8", 2, rows, depth), codes(rng, "uint8", depth, columns)
    Node("MatMulInteger", a, b, np.uint8(7), codes(rng, "uint8", columns), constant=pick(rng, (), (1, 3))).check()

    group = pick(rng, 1, 2, 6)
    x = codes(rng, "uint8", 2, 6, 13, 11), np.float32(1 / 64), np.uint8(120)
    scales = np.exp2(-rng.integers(6, 9, 12)).astype("float32")
    weights = codes(rng, "uint8", 12, 6 // group, 3, 3), scales, np.uint8(128)
    rest = np.float32(1 / 8), np.uint8(100), rng.integers(-999, 999, 12, "int32")
    window = {"group": group, "pads": [1, 0, 2, 1], "strides": extents(rng, 2, most=2)}
    Node("QLinearConv", *x, *weights, *rest, constant=pick(rng, (), range(1, 9)), **window).check()


def test_resize(rng):
    x = reals(rng, 2, 3, *extents(rng, 2, most=40))
    mode = pick(rng, "nearest", "linear", "cubic")
    mapping = pick(rng, "half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "asymmetric")
    modes = {"mode": mode, "coordinate_transformation_mode": mapping}
    if mode == "nearest":
        modes["nearest_mode"] = pick(rng, "round_prefer_floor", "round_prefer_ceil", "floor", "ceil")
    else:
        modes |= {"antialias": pick(rng, 0, 1), "exclude_outside": pick(rng, 0, 1)}
    Node("Resize", x, None, None, [2, 3, *extents(rng, 2, most=60)], constant=[3], **modes).check_by_reference()


def test_grid_sample(rng):
    mode = pick(rng, "nearest", "linear", "cubic")
    axes = 2 if mode == "cubic" else pick(rng, 2, 3)
    x, grid = reals(rng, 2, 2, *extents(rng, axes, least=2, most=6)), reals(rng, 2, *extents(rng, axes, most=5), axes)
    modes = {"padding_mode": pick(rng, "zeros", "border", "reflection"), "align_corners": pick(rng, 0, 1)}
    Node("GridSample", x, grid, mode=mode, **modes).check_by_reference(1e-4)


def test_regions_are_pooled(rng):
    x = reals(rng, 2, 5, 19, 23)
    corners = rng.uniform(-4, 30, (9, 2))
    boxes = np.hstack([corners, corners + rng.uniform(0.1, 30, (9, 2))]).astype("float32")
    images = rng.integers(0, 2, 9)
    origin = {"coordinate_transformation_mode": pick(rng, "half_pixel", "output_half_pixel")}
    bins = {"output_height": 3, "output_width": 7, "sampling_ratio": pick(rng, 0, 2)}
    Node("RoiAlign", x, boxes, images, spatial_scale=0.5, opset=16, **origin, **bins).check(1e-4)
    regions = np.column_stack([images, boxes]).astype("float32")
    Node("MaxRoiPool", x, regions, pooled_shape=[2, 4], spatial_scale=0.5, opset=16).check()


def test_non_max_suppression(rng):
    count = pick(rng, 1, 50, 900)
    boxes, scores = rng.random((2, count, 4), "float32"), rng.random((2, 3, count), "float32").round(2)
    limits = [pick(rng, 3, 2**62)], np.float32([0.4]), pick(rng, None, np.float32([0.7]), np.float32([2]))
    Node("NonMaxSuppression", boxes, scores, *limits, center_point_box=pick(rng, 0, 1)).check()


def test_windows(rng):
    image, taps = np.array(extents(rng, 2, least=7, most=20)), np.array(extents(rng, 2, most=3))
    window = {"strides": extents(rng, 2, most=3), "dilations": extents(rng, 2, most=2), "pads": [1, 2, 1, 2]}
    places = (image + np.array([2, 4]) - (taps - 1) * window["dilations"] - 1) // window["strides"] + 1
    Node("Col2Im", reals(rng, 2, 3 * taps.prod(), places.prod()), image, taps, **window).check()

    offsets, mask = reals(rng, 2, 4 * taps.prod(), *places), reals(rng, 2, 2 * taps.prod(), *places)
    inputs = reals(rng, 2, 6, *image), reals(rng, 9, 2, *taps), offsets, reals(rng, 9), mask
    Node("DeformConv", *inputs, group=3, offset_group=2, **window).check(1e-4)
    Node("LRN", reals(rng, 2, 9, *image), size=pick(rng, 1, 5, 21), alpha=0.3).check()


@pytest.mark.parametrize(("operator", "gates"), [("RNN", 1), ("GRU", 3), ("LSTM", 4)])
def test_recurrent_layers(rng, operator, gates):
    steps, batch, width, size = extents(rng, 4, most=40)
    direction = pick(rng, "forward", "reverse", "bidirectional")
    sides = 2 if direction == "bidirectional" else 1
    weights = [reals(rng, sides, gates * size, depth) / np.float32(2 * depth**0.5) for depth in (width, size)]
    lengths = pick(rng, None, rng.integers(1, steps, batch, "int32", endpoint=True))
    rest = [reals(rng, sides, 2 * gates * size), lengths, reals(rng, sides, batch, size)]
    modes = {"direction": direction, "hidden_size": size} | pick(rng, {}, {"clip": 1.5})
    if operator == "GRU":
        modes["linear_before_reset"] = pick(rng, 0, 1)
    if operator == "LSTM":
        rest += [reals(rng, sides, batch, size), pick(rng, None, reals(rng, sides, 3 * size))]
        modes["input_forget"] = pick(rng, 0, 1)
    outputs = 3 if operator == "LSTM" else 2
    x = reals(rng, steps, batch, width)
    Node(operator, x, *weights, *rest, outputs=outputs, constant=pick(rng, (), (1, 2, 3)), **modes).check(1e-4)


def test_fourier_transforms(rng):
    x = reals(rng, 2, 300, 3, pick(rng, 1, 2))
    inverse = pick(rng, 0, 1)
    onesided = pick(rng, 0, 1) if x.shape[-1] == 1 + inverse else 0
    length = pick(rng, 1, 97, 256, 400, 1001)
    Node("DFT", x, length, 1, inverse=inverse, onesided=onesided).check_by_reference(1e-4)
    Node("STFT", reals(rng, 2, 2000, 1), 160, reals(rng, 400), 400).check_by_reference(1e-4)
    Node("STFT", reals(rng, 2, 300), 5, reals(rng, 20), 20).check(1e-4)


def test_determinants(rng):
    size = pick(rng, 1, 2, 9)
    x = reals(rng, 70, size, size)
    x[0, 0] = 0
    Node("Det", x).check(1e-3)


X = np.ones((2, 3), "float32")
IMAGE = np.ones((1, 1, 4, 4), "float32")
BOX = np.float32([[0, 0, 2, 2]])
NONE = np.zeros(0, "int64")
EMPTY = [
    (Node("GatherND", X, NONE.reshape(0, 1)), (0, 3)),
    (Node("ScatterND", X, NONE.reshape(0, 1), X[:0], reduction="add"), (2, 3)),
    (Node("NonZero", X[:0]), (2, 0)),
    (Node("Compress", X, [False], axis=1), (2, 0)),
    (Node("CumSum", X[:, :0], 1, reverse=1), (2, 0)),
    (Node("TopK", X, [0], outputs=2), (2, 0)),
    (Node("Unique", X[:0]), (0,)),
    (Node("Pad", X[:0], [0, 1, 0, 1], mode="reflect"), (0, 5)),
    (Node("Trilu", X[:0]), (0, 3)),
    (Node("Attention", IMAGE[:, :, :0], IMAGE, IMAGE, is_causal=1), (1, 1, 0, 4)),
    (Node("Attention", IMAGE, IMAGE[:, :, :0], IMAGE[:, :, :0]), (1, 1, 4, 4)),
    (Node("Einsum", X[:0], X[:0], equation="ij,ik"), (3, 3)),
    (Node("DynamicQuantizeLinear", X[:0], outputs=3), (0, 3)),
    (Node("Resize", IMAGE[:0], None, np.float32([1, 1, 2, 0.1]), mode="linear"), (0, 1, 8, 0)),
    (Node("GridSample", IMAGE, IMAGE[:, :0, :, :2]), (1, 1, 0, 4)),
    (Node("RoiAlign", IMAGE, BOX[:0], NONE), (0, 1, 1, 1)),
    (Node("NonMaxSuppression", BOX[None, :0], X[None, :, :0], [5]), (0, 3)),
    (Node("RNN", X[None][:0], X[None], X[None, :, :2], hidden_size=2), (0, 1, 2, 2)),
    (Node("DFT", IMAGE[:0, 0, :, :2]), (0, 4, 2)),
    (Node("Det", IMAGE[:0]), (0, 1)),
]
BAD = [
    ("out of bounds", Node("GatherElements", X, [[3]], axis=1)),
    ("out of bounds", Node("GatherElements", X, [[-4]], axis=1)),
    ("do not fit", Node("GatherElements", X, [[0]] * 3, axis=1)),
    ("out of bounds", Node("GatherND", X, [[0, 3]])),
    ("do not fit", Node("GatherND", X, [[0, 0, 0]])),
    ("out of bounds", Node("ScatterND", X, [[2**62]], X[:1])),
    ("out of bounds", Node("ScatterND", X, [[-3]], X[:1], reduction="add")),
    ("must have the shape", Node("ScatterElements", X, [[0]], X)),
    ("out of bounds", Node("TensorScatter", IMAGE, IMAGE[:, :, :2], [3], opset=24)),
    ("out of bounds", Node("ReverseSequence", X, [1, 2, 3])),
    ("out of bounds", Node("Compress", X, [False, False, True], axis=0)),
    ("out of bounds", Node("MaxUnpool", IMAGE, np.full(IMAGE.shape, 25), kernel_shape=[2, 2])),
    ("out of bounds", Node("NegativeLogLikelihoodLoss", X, [0, 3])),
    ("out of bounds", Node("RoiAlign", IMAGE, BOX, [1])),
    ("far more samples", Node("RoiAlign", IMAGE, BOX * 1e30, [0])),
    ("k must be", Node("TopK", X, [4], outputs=2)),
    ("pads, not", Node("Pad", X, [1, 1])),
    ("left to pad with", Node("Pad", X, [-2, 0, 1, 0], mode="edge")),
    ("depth", Node("OneHot", [1], -1, [0, 1])),
    ("to 2147483647", Node("OneHot", [1], 2**31, [0, 1])),
    ("2147483647", Node("Pad", X, [0, 0, 0, 2**31])),
    ("longer than 2147483647", Node("Range", 0, 2**31, 1)),
    ("at most 4 axes", Node("GridSample", np.ones([1] * 7, "float32"), np.ones([1] * 6 + [5], "float32"))),
    ("may along 14", Node("Add", np.ones([2, 1] * 8, "float32"), np.ones([1, 2] * 8, "float32"))),
    ("cannot share", Node("Attention", IMAGE, IMAGE.repeat(2, 1), IMAGE.repeat(2, 1))),
    ("does not fit", Node("Attention", IMAGE, IMAGE, IMAGE, np.ones((4, 5), bool))),
    ("does not fit", Node("Einsum", X, equation="ijk")),
    ("new or repeated", Node("Einsum", X, equation="ij->ik")),
    ("must have the shape", Node("QuantizeLinear", X, np.float32([1, 2]))),
    ("an extent must be", Node("Resize", X, None, np.float32([1, 1e30]))),
    ("must be positive", Node("Resize", X, None, np.float32([1, np.nan]))),
    ("must have the shape", Node("GridSample", IMAGE, IMAGE)),
    ("must have the shape", Node("LSTM", X[None], X[None], X[None], hidden_size=3)),
    ("longer than the signal", Node("STFT", X[..., None], 1, None, 4)),
    ("not square", Node("Det", X)),
]


@pytest.mark.parametrize(("node", "shape"), EMPTY, ids=[node.operator for node, _ in EMPTY])
def test_empty_tensors(node, shape):
    assert node.load().run(node.inputs)["output0"].numpy().shape == shape


@pytest.mark.parametrize(("reason", "node"), BAD, ids=[node.operator for _, node in BAD])
def test_bad_input_is_refused(reason, node):
    with pytest.raises((ValueError, IndexError), match=reason):
        node.load().run(node.inputs)
