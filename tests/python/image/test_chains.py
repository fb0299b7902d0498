"""What OpenCV does not have: chains, batches and any strides. And refusals."""

import cv2
import numpy as np
import pytest
import treadle
from pictures import check, image, pick, scene
from treadle import image as ti

SHARE_OF_CASES = 0.5
GRAY = np.zeros((6, 8), "uint8")


def test_preprocessing_is_one_kernel():
    x = image(np.random.default_rng(0), "uint8", 3, (173, 91))
    scale, offset = np.array([0.01, 0.02, 0.03]), np.array([-1, -2, -3])
    rgb = ti.cvt_color(ti.resize(ti.chain(treadle.asarray(x).copy()), (64, 48)), "bgr2rgb")
    profiler = treadle.Profiler()
    planes = ti.planar(ti.convert(rgb, "float32", scale, offset))
    assert sum(kernel.calls for kernel in profiler.report()) == 1
    check(planes, (cv2.resize(x, (64, 48))[..., ::-1] * scale + offset).astype("float32").transpose(2, 0, 1))


def test_a_long_chain_with_several_filters():
    x = image(np.random.default_rng(0), "uint8", 2, (40, 9))
    chain, expected = ti.chain(x), x
    for turn in range(40):
        other = np.roll(x, turn, 1)
        if turn % 13 == 0:
            chain, expected = (
                ti.max(chain, ti.blur(ti.chain(other), (3, 3))),
                cv2.max(expected, cv2.blur(other, (3, 3))),
            )
        chain, expected = ti.absdiff(chain, other), cv2.absdiff(expected, other)
    check(chain.run(), expected)


OPERATIONS = [
    lambda x: ti.gaussian_blur(x, (5, 5), 0),
    lambda x: ti.resize(x, (33, 21)),
    lambda x: ti.warp_affine(x, [[1, 0.2, 0], [0.1, 1, 3]], (50, 30)),
    lambda x: ti.canny(x, 30, 90),
    lambda x: ti.clahe(x, 2, (2, 3)),
    lambda x: ti.threshold_otsu(x, 255)[1],
    lambda x: ti.corner_harris(x, 3, 3, 0.04),
    lambda x: ti.dft(ti.convert(x, "float32")),
    lambda x: ti.match_template(x, np.eye(4, dtype="uint8") * 99, "sqdiff"),
    lambda x: ti.calc_hist(x, [0], None, [16], [0, 256]),
    lambda x: ti.good_features_to_track(x, 5, 0.1, 3),
    lambda x: ti.cvt_color(x, "yuv2bgr_i420"),
    ti.equalize_hist,
    ti.integral,
    ti.sum,
]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_batch_is_its_images(operation):
    rng = np.random.default_rng(0)
    batch = np.stack([scene(rng, (46, 69)) for _ in range(3)])[..., None]
    results = operation(batch)
    for index, x in enumerate(batch):
        alone = np.asarray(operation(x))
        check(np.asarray(results[index]).reshape(alone.shape), alone)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_repeated_call_sees_its_own_image(operation):
    """The third call replays the second's launches. The expected ones are of batches that no other call has."""
    rng = np.random.default_rng(0)
    batch = np.stack([scene(rng, (46, 69)) for _ in range(5)])[..., None]
    results = [operation(treadle.asarray(x).copy()) for x in batch]
    expected = operation(batch)
    for index, result in enumerate(map(np.asarray, results)):
        check(result, np.asarray(expected[index]).reshape(result.shape))


def test_a_call_that_differs_in_anything_is_not_replayed():
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 256, (2, 12, 12, 3), "uint8")
    x, y = treadle.asarray(a).copy(), treadle.asarray(b).copy()
    kernel = np.eye(3, dtype="uint8")
    calls = [
        (lambda: ti.subtract(x, y), cv2.subtract(a, b)),
        (lambda: ti.subtract(y, x), cv2.subtract(b, a)),
        (lambda: ti.add(x, y), cv2.add(a, b)),
        (lambda: ti.add(x, x), cv2.add(a, a)),
        (lambda: ti.add(x, 3), cv2.add(a, (3, 3, 3, 3))),
        (lambda: ti.add(x, (3, 3, 4)), cv2.add(a, (3, 3, 4, 0))),
        (lambda: ti.add(x, y, "int16"), a.astype("int16") + b),
        (lambda: ti.flip(x, 0), a[::-1]),
        (lambda: ti.flip(x, 1), a[:, ::-1]),
        (lambda: ti.flip(x[:6], 0), a[:6][::-1]),
        (lambda: ti.flip(x[6:], 0), a[6:][::-1]),
        (lambda: ti.flip(x[::2], 0), a[::2][::-1]),
        (lambda: ti.flip(x[None], 0), a[None, ::-1]),
        (lambda: ti.dilate(x, kernel), cv2.dilate(a, kernel)),
        (lambda: ti.dilate(x, 1 - kernel), cv2.dilate(a, 1 - kernel)),
        (lambda: ti.cvt_color(x, "bgr2hsv"), cv2.cvtColor(a, cv2.COLOR_BGR2HSV)),
        (lambda: ti.cvt_color(x, "rgb2hsv"), cv2.cvtColor(a, cv2.COLOR_RGB2HSV)),
    ]
    for call, expected in calls * 4:
        check(call(), expected)


def test_statistics_of_a_batch():
    rng = np.random.default_rng(0)
    batch = np.stack([scene(rng, (46, 69)) for _ in range(3)])
    assert ti.min_max_loc(batch[..., None]) == [cv2.minMaxLoc(x) for x in batch]
    assert [each["m21"] for each in ti.moments(batch[..., None])] == [cv2.moments(x)["m21"] for x in batch]


def test_any_strides_and_any_overlap(rng):
    """The rows are wide enough for several groups."""
    whole = rng.integers(0, 256, (11, 2 * 723, 3), "uint8")
    views = [lambda a: a[:, :723], lambda a: a[::-1, 1::2], lambda a: a[:, 2:725, ::-1], lambda a: a[:, :722:-1]]
    source, target = pick(rng, views), pick(rng, views)
    ours, theirs = pick(
        rng,
        [
            (lambda x, out: ti.add(x, 9, out=out), lambda x: cv2.add(x, (9, 9, 9, 9))),
            (lambda x, out: ti.median_blur(x, 3, out=out), lambda x: cv2.medianBlur(x, 3)),
            (lambda x, out: ti.cvt_color(x, "bgr2hsv", out=out), lambda x: cv2.cvtColor(x, cv2.COLOR_BGR2HSV)),
        ],
    )
    expected, array = whole.copy(), treadle.asarray(whole).copy()
    target(expected)[:] = theirs(source(whole).copy())
    ours(source(array), target(array))
    check(array, expected)


def repeated(*shape):
    return np.broadcast_to(np.float32(0), shape)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ti.gaussian_blur(GRAY, (4, 5), 0), "odd kernel size, not the even 4x5"),
        (lambda: ti.median_blur(GRAY, 2), "odd kernel size"),
        (lambda: ti.sobel(GRAY, -1, 1, 0, 4), "odd kernel size"),
        (lambda: ti.blur(GRAY.astype("int64"), (3, 3)), "not int64"),
        (lambda: ti.exp(GRAY), "exp takes float32, float64, not uint8"),
        (lambda: ti.add(GRAY, GRAY[1:]), "different sizes: 8x6 and 8x5"),
        (lambda: ti.add(GRAY, GRAY.astype("int16")), "different types"),
        (lambda: ti.add(1, 2), "takes an image"),
        (lambda: ti.flip(np.zeros((2, 2, 5), "uint8"), 0), "1 to 4 channels"),
        (lambda: ti.flip(GRAY[:0], 0), "no pixels"),
        (lambda: ti.resize(GRAY, (1 << 20, 1 << 20)), "past the limits"),
        (lambda: ti.resize(GRAY, (3, 3), out=GRAY), "the output is uint8 of the shape"),
        (lambda: ti.blur(GRAY, (3, 3), border="mirror"), "'mirror' is none of"),
        (lambda: ti.warp_affine(GRAY, np.eye(3), (4, 4)), "2 rows and 3 columns"),
        (lambda: ti.blur(GRAY, (4096, 1)), "1 to 4095 pixels"),
        (lambda: ti.median_blur(GRAY, 257), "up to 255"),
        (lambda: ti.bilateral_filter(GRAY, 257, 1, 1), "up to 255"),
        (lambda: ti.sobel(GRAY, -1, 1, 0, 33), "1 to 31"),
        (lambda: ti.erode(GRAY, None, iterations=4097), "0 to 4096"),
        (lambda: ti.calc_hist(GRAY, [0], None, [2**26 + 1], [0, 256]), "1 to 67108864 bins"),
        (lambda: ti.clahe(GRAY, 40, (512, 513)), "1 to 262144 tiles"),
        (lambda: ti.calc_optical_flow_pyr_lk(GRAY, GRAY, repeated(1, 2), win_size=(128, 3)), "3 to 127"),
        (lambda: ti.calc_optical_flow_pyr_lk(GRAY, GRAY, repeated(2**30 + 1, 2)), "up to 1073741824"),
        (lambda: ti.knn_match(repeated(2**30 + 1, 2), repeated(1, 2), 1), "up to 1073741824"),
        (lambda: ti.cvt_color(GRAY, "bgr2gray"), "channels of 3 or 4, not 1"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_each_run_has_its_own_result():
    chain = ti.dft(ti.chain(np.ones((4, 4, 2), "float32")))
    chain.run()[:] = 0
    assert np.asarray(chain.run())[0, 0, 0] == 16
