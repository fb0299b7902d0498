"""Each variant that a name chooses, once against OpenCV. The seeded tests draw only some of them."""

import cv2
import numpy as np
import pytest
from pictures import check, scene
from treadle import image as ti

RNG = np.random.default_rng(1)
COLOUR, OTHER = (scene(RNG, (70, 36), 3) for _ in range(2))
GRAY = COLOUR[..., 1].copy()


def number(prefix, name):
    return getattr(cv2, f"{prefix}_{name.upper()}")


@pytest.mark.parametrize(
    "name", ["add", "subtract", "multiply", "absdiff", "min", "max", "bitwise_and", "bitwise_or", "bitwise_xor"]
)
def test_arithmetic(name):
    check(getattr(ti, name)(COLOUR // 9, OTHER), getattr(cv2, name)(COLOUR // 9, OTHER))


@pytest.mark.parametrize("name", ["eq", "gt", "ge", "lt", "le", "ne"])
def test_compare(name):
    a, b = GRAY // 64, GRAY[::-1] // 64
    check(ti.compare(a, b, name), cv2.compare(a, b, number("CMP", name)))


def test_magnitude_and_phase():
    x, y = (each[..., 0].astype("float32") - 128 for each in (COLOUR, OTHER))
    check(ti.magnitude(x, y), cv2.magnitude(x, y))
    check(ti.phase(x, y), cv2.phase(x, y), real=2e-4)


@pytest.mark.parametrize("code", ["BGR2GRAY", "RGB2GRAY", "BGR2YCrCb", "YCrCb2RGB", "RGB2XYZ", "XYZ2BGR", "BGR2HSV"])
def test_colours(code):
    check(ti.cvt_color(COLOUR, code), cv2.cvtColor(COLOUR, getattr(cv2, f"COLOR_{code}")))


@pytest.mark.parametrize("layout", ["NV12", "NV21", "I420", "YV12"])
def test_frames(layout):
    check(ti.cvt_color(GRAY, f"yuv2bgr_{layout}"), cv2.cvtColor(GRAY, number("COLOR_YUV2BGR", layout)))


@pytest.mark.parametrize("kind", ["inf", "l1", "l2", "l2sqr", "hamming"])
def test_norms(kind):
    assert ti.norm(GRAY, kind) == pytest.approx(cv2.norm(GRAY, number("NORM", kind)), rel=1e-9)


@pytest.mark.parametrize("name", ["erode", "dilate"])
def test_erode_and_dilate(name):
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (5, 3))
    check(getattr(ti, name)(COLOUR, cross), getattr(cv2, name)(COLOUR, cross))


@pytest.mark.parametrize("name", ["open", "close", "gradient", "tophat", "blackhat"])
def test_morphology(name):
    square = np.ones((3, 3), "uint8")
    check(ti.morphology_ex(GRAY, name, square), cv2.morphologyEx(GRAY, number("MORPH", name), square))


def test_scharr():
    check(ti.scharr(GRAY, "int16", 0, 1), cv2.Scharr(GRAY, cv2.CV_16S, 0, 1))


@pytest.mark.parametrize("method", ["nearest", "linear", "cubic", "area"])
def test_resize(method):
    expected = cv2.resize(COLOUR, (47, 25), interpolation=number("INTER", method))
    check(ti.resize(COLOUR, (47, 25), interpolation=method), expected, steps=int(method in ("cubic", "area")))


@pytest.mark.parametrize("method", ["nearest", "linear", "cubic"])
def test_warp_affine(method):
    turn = cv2.getRotationMatrix2D((35, 18), 20, 1.2)
    expected = cv2.warpAffine(GRAY, turn, (70, 36), flags=number("INTER", method))
    check(ti.warp_affine(GRAY, turn, (70, 36), method), expected, steps=int(method == "cubic"))


@pytest.mark.parametrize("method", ["sqdiff", "sqdiff_normed", "ccorr", "ccorr_normed", "ccoeff", "ccoeff_normed"])
def test_match_template(method):
    pattern = GRAY[4:15, 5:17]
    expected = cv2.matchTemplate(GRAY, pattern, number("TM", method))
    check(ti.match_template(GRAY, pattern, method), expected, real=2e-3 if method == "ccoeff_normed" else 1e-4)


@pytest.mark.parametrize("kind", ["l1", "l2", "hamming"])
def test_knn_match(kind):
    query, train = GRAY[:9], OTHER[..., 0].copy()
    expected = cv2.BFMatcher(number("NORM", kind)).knnMatch(query, train, 2)
    distances = np.array([[match.distance for match in row] for row in expected], "float32")
    check(ti.knn_match(query, train, 2, kind)[1], distances, real=1e-6)
