"""Small models as MNN's converter and its expressions write them, against MNN's own results."""

# The `mnnconvert` command wraps this module, and also reports each use over the network.
import _tools as mnn_tools
import graphs
import MNN
import numpy as np
import onnx
import pytest
from MNN import expr
from numpy.testing import assert_allclose
from onnx import TensorProto, helper
from treadle.nn import Model


class Network(graphs.Network):
    def convert(self, folder, outputs, *options):
        ports = [helper.make_tensor_value_info(name, TensorProto.UNDEFINED, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "test", self.ports, ports, self.constants)
        source, target = folder / "model.onnx", folder / "model.mnn"
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), source)
        mnn_tools.mnnconvert(["", "-f", "ONNX", "--modelFile", str(source), "--MNNModel", str(target), *options])
        return target


def variable(values, layout=expr.NCHW):
    return expr.const(values, values.shape, layout, expr.int if values.dtype == "int32" else expr.float)


def assert_as_mnn(path, inputs, outputs, layout=expr.NCHW):
    module = MNN.nn.load_module_from_file(str(path), list(inputs), outputs)
    expected = module.forward([variable(values, layout) for values in inputs.values()])
    actual = Model(path).run(inputs)
    assert sorted(actual) == sorted(outputs)
    for name, result in zip(outputs, expected, strict=True):
        plain = expr.convert(result, expr.NCHW) if result.data_format == expr.NC4HW4 else result
        values = np.array(plain.read()).reshape(plain.shape)
        # MNN's exponential, and what is made of it, is no closer than this.
        assert_allclose(actual[name].numpy(), values, rtol=1e-3, atol=1e-3, err_msg=name, strict=True)


def classifier(net):
    """A block of ResNet's, and one of MobileNetV2's."""
    x = net.conv(net.input(net.random(2, 3, 21, 18), varying=1), 3, 32, 7, strides=[2, 2])
    x = net.BatchNormalization(x, net.random(32), net.random(32), net.random(32), 1 + abs(net.random(32)))
    x = net.MaxPool(net.Relu(x), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    x = net.Relu(net.Add(net.conv(net.Relu(net.conv(x, 32, 64)), 64, 32, 3), x))
    limits = np.float32(0), np.float32(6)
    x = net.Clip(net.conv(net.Clip(net.conv(x, 32, 64), *limits), 64, 64, 3, group=64), *limits)
    features = net.Flatten(net.GlobalAveragePool(x))
    return [net.Gemm(features, net.random(10, 64, scale=0.1), net.random(10), transB=1)]


def transformer(net):
    tokens = net.input(net.rng.integers(0, 50, (2, 7), "int32"), varying=2)
    x = net.LayerNormalization(net.Gather(net.random(50, 32), tokens), net.random(32), net.random(32))
    heads = net.Concat(net.Slice(net.Shape(x), [0], [2]), [4, 8], axis=0)
    q, k, v = (net.Reshape(part, heads) for part in net.Split(net.dense(x, 32, 96), axis=2, results=3))
    scores = net.MatMul(net.Transpose(q, perm=[0, 2, 1, 3]), net.Transpose(k, perm=[0, 2, 3, 1]))
    mixed = net.MatMul(net.Softmax(net.Div(scores, np.float32(8))), net.Transpose(v, perm=[0, 2, 1, 3]))
    x = net.Add(x, net.Reshape(net.Transpose(mixed, perm=[0, 2, 1, 3]), [0, 0, -1]))
    return [net.Gather(net.Tanh(net.dense(x, 32, 32)), -1, axis=1)]


def computed_shapes(net):
    x = net.input(net.random(2, 24), varying=2)
    line, image = (
        net.Reshape(x, net.Concat(net.Slice(net.Shape(x), [0], [1]), rest, axis=0)) for rest in ([3, -1], [3, 2, -1])
    )
    window = {"kernel_shape": [3], "pads": [1, 1], "strides": [1]}
    return [
        net.Neg(net.Conv(line, net.random(4, 3, 3), **window)),
        net.Neg(net.MaxPool(line, **window)),
        net.Neg(net.conv(image, 3, 5, 3)),
        net.Trilu(image, upper=0),
        net.Trilu(line, 1),
    ]


def convolutions(net):
    x = net.input(net.random(1, 32, 7, 6))
    return [
        net.conv(x, 32, 8, 3, dilations=[2, 1], strides=[1, 2], pads=[2, 0, 1, 1]),
        net.conv(x, 32, 8, 2, group=2, strides=[2, 2], auto_pad="SAME_UPPER"),
        net.ConvTranspose(x, net.random(32, 5, 3, 2), net.random(5), strides=[2, 3], output_padding=[1, 0]),
        net.ConvTranspose(x, net.random(32, 1, 4, 4), group=32, strides=[2, 2], pads=[1] * 4),
        net.ConvTranspose(x, net.random(32, 4, 3, 3), strides=[2, 2], auto_pad="SAME_UPPER"),
        net.Conv(net.Reshape(x, [1, 32, -1]), net.random(4, 32, 3), pads=[1, 2]),
        net.Conv(x, net.input(net.random(4, 32, 3, 3))),
    ]


def pools(net):
    x = net.input(net.random(2, 5, 9, 8))
    window = {"kernel_shape": [3, 2], "strides": [2, 2]}
    return [
        net.AveragePool(x, pads=[1] * 4, **window),
        net.AveragePool(x, pads=[1] * 4, count_include_pad=1, **window),
        net.AveragePool(x, auto_pad="SAME_UPPER", **window),
        net.MaxPool(x, kernel_shape=[2, 3], strides=[2, 2], ceil_mode=1),
        net.MaxPool(net.Reshape(x, [2, 5, -1]), kernel_shape=[3], strides=[2]),
        net.GlobalMaxPool(x),
    ]


def resampling(net):
    x = net.input(net.random(1, 8, 5, 6))
    scales, sizes = np.float32([1, 1, 2, 3]), [1, 8, 7, 4]
    return [
        net.Resize(x, "", scales, mode="nearest", nearest_mode="floor", coordinate_transformation_mode="asymmetric"),
        net.Resize(x, "", scales, mode="linear"),
        net.Resize(x, "", "", sizes, mode="linear", coordinate_transformation_mode="align_corners"),
        net.Resize(x, "", "", sizes, mode="cubic", coordinate_transformation_mode="asymmetric"),
        net.GridSample(x, net.input(net.random(1, 3, 4, 2))),
        net.DepthToSpace(x, blocksize=2, mode="CRD"),
    ]


def arithmetic(net):
    x, y = net.input(net.random(2, 4, 3, 5)), net.input(net.random(3, 1))
    unary = "Abs Neg Floor Ceil Round Exp Sin Cos Atan Erf Sign Sigmoid Tanh HardSwish Softplus Elu Selu LeakyRelu"
    return [
        *(getattr(net, op)(x) for op in unary.split()),
        *(getattr(net, op)(x, y) for op in ("Add", "Sub", "Mul", "Div", "Min", "Max", "Greater")),
        net.Pow(net.Sqrt(net.Abs(x)), y),
        net.Where(net.GreaterOrEqual(x, y), x, net.Neg(x)),
        net.PRelu(x, net.random(4, 1, 1)),
        net.Cast(net.Mul(x, np.float32(9)), to=TensorProto.INT32),
    ]


def reductions(net):
    x = net.input(net.random(2, 4, 3, 5))
    return [
        net.ReduceMean(x, axes=[1, -1]),
        net.ReduceMax(x, keepdims=0),
        net.ReduceSum(x, [2], keepdims=0),
        net.ArgMax(x, axis=1),
        *net.TopK(x, [2], results=2),
        net.CumSum(x, np.int32(3)),
        net.Softmax(x, axis=1),
        net.InstanceNormalization(x, net.random(4), net.random(4)),
        net.LRN(x, size=3, alpha=0.5),
    ]


def indexing(net):
    x = net.input(net.random(4, 6, 5), varying=1)
    indices = net.input(net.rng.integers(0, 4, (2, 3, 2), "int32"))
    return [
        net.Slice(x, [1, -1], [3, -100], [0, 2], [1, -2]),
        *net.Split(x, [1, 3, 2], axis=1, results=3),
        net.Pad(x, [0, 1, 2, 0, 2, 1], mode="reflect"),
        net.Gather(x, indices, axis=-2),
        net.GatherElements(x, indices, axis=1),
        net.GatherND(x, indices),
        net.Tile(net.Unsqueeze(x, [1]), [1, 2, 1, 2]),
        net.Expand(net.Squeeze(net.Slice(x, [0], [1]), [0]), [3, 1, 1]),
        net.Shape(x),
    ]


def assert_converts(folder, build, *options):
    net = Network()
    outputs = build(net)
    assert_as_mnn(net.convert(folder, outputs, *options), net.inputs, outputs)


@pytest.mark.parametrize("build", [pools, resampling, arithmetic, reductions, indexing])
def test_operators(tmp_path, build):
    assert_converts(tmp_path, build)


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--fp16",
        "--weightQuantBits 8",
        "--weightQuantBits 8 --weightQuantAsymmetric=0",
        "--weightQuantBits 4 --weightQuantBlock 32",
        "--weightQuantBits 4 --weightQuantBlock 32 --weightQuantScaleBit 16",
        "--weightQuantBits 3",
        "--weightQuantBits 6",
        "--saveExternalData",
        "--saveExternalData --weightQuantBits 4",
    ],
)
@pytest.mark.parametrize("build", [classifier, transformer, convolutions, computed_shapes])
def test_weights(tmp_path, build, options):
    assert_converts(tmp_path, build, *options.split())


@pytest.mark.parametrize("options", ["", "--weightQuantBits 8", "--weightQuantBits 8 --weightQuantAsymmetric=0"])
def test_sparse_weights(tmp_path, options):
    net = Network()
    weights = net.random(32, 64, 3, 3) * (net.random(32, 64, 3, 3) > 1.7)
    outputs = [net.Conv(net.input(net.random(1, 64, 5, 5)), weights)]
    path = net.convert(tmp_path, outputs, "--detectSparseSpeedUp", *options.split())
    assert path.stat().st_size < weights.size, "the weights are not sparse"
    assert_as_mnn(path, net.inputs, outputs)


def test_sparse_weights_past_the_limit(tmp_path):
    net = Network()
    weights = net.random(32, 1003, 1, 1) * (net.random(32, 1003, 1, 1) > 1.7)
    path = net.convert(tmp_path, [net.Conv(net.input(net.random(1, 1003, 5, 5)), weights)], "--detectSparseSpeedUp")
    path.write_bytes(path.read_bytes().replace(weights.size.to_bytes(4, "little"), (2**28 + 32).to_bytes(4, "little")))
    with pytest.raises(ValueError, match="sparse weights have the shape"):
        Model(path)


def test_forms_of_tensorflow(tmp_path):
    net = Network()
    x = expr.placeholder([2, 6, 5, 3], expr.NHWC, expr.float)
    x.name = "x"

    def integers(*values):
        return variable(np.int32(values), expr.NHWC)

    pooled = expr.max_pool(expr.convert(x, expr.NC4HW4), [3, 2], [2, 2], expr.SAME)
    results = [
        expr.convert(pooled, expr.NHWC),
        expr.reshape(x, [2, -1, 3], expr.NHWC),
        expr.strided_slice(x, integers(-1, 4, 1), integers(0, 0, 4), integers(1, -2, 2), 0b100, 0b010, 0, 0, 0b001),
        expr.slice(x, integers(1, 2, 0, 1), integers(1, -1, 3, 2)),
        expr.stack(expr.unstack(x, 3), 1),
        *expr.split(x, [1, -1, 2], 1),
    ]
    for index, result in enumerate(results):
        result.name = f"y{index}"
    path = tmp_path / "model.MNN"
    expr.save(results, str(path))
    assert_as_mnn(path, {"x": net.random(2, 6, 5, 3)}, [result.name for result in results], expr.NHWC)


def test_unsupported_operators_are_all_named(tmp_path):
    net = Network()
    x = net.input(net.random(1, 2, 4, 4))
    outputs = [net.Relu(net.Det(x)), *net.MaxPool(x, kernel_shape=[2, 2], strides=[2, 2], results=2)]
    with pytest.raises(ValueError) as error:
        Model(net.convert(tmp_path, outputs))
    assert "mnn.Det" in str(error.value)
    assert "mnn.Pooling (with indices)" in str(error.value)


def test_truncated_files(tmp_path):
    net = Network()
    path = net.convert(tmp_path, classifier(net), "--saveExternalData")
    weights = tmp_path / "model.mnn.weight"
    weights.write_bytes(weights.read_bytes()[:-1])
    with pytest.raises(ValueError, match=r"model\.mnn\.weight is truncated"):
        Model(path)
    weights.unlink()
    with pytest.raises(ValueError, match=r"'model\.mnn\.weight': No such file"):
        Model(path)

    whole = path.read_bytes()
    for size in range(1, len(whole) // 2, 37):
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match="truncated"):
            Model(path)
