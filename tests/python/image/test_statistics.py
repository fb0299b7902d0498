"""Statistics, histograms and thresholds, against OpenCV."""

import cv2
import numpy as np
import pytest
from pictures import COMMON, any_image, channels_of, check, image, like, mask_for, pick, scene, size_of
from pytest import approx
from treadle import image as ti

KINDS = ["binary", "binary_inv", "trunc", "tozero", "tozero_inv"]


def maybe_mask(rng, x):
    return pick(rng, [None, None, mask_for(rng, x), np.zeros(x.shape[:2], "uint8")])


def test_sums(rng):
    x = any_image(rng)
    mask = maybe_mask(rng, x)
    assert ti.sum(x) == approx(cv2.sumElems(x)[: channels_of(x)], rel=1e-6 if x.dtype.kind == "f" else 0, abs=0)
    for ours, theirs in zip(ti.mean_std_dev(x, mask), cv2.meanStdDev(x, mask=mask), strict=True):
        assert ours == approx(theirs.ravel(), rel=1e-9, abs=1e-3 if x.dtype.kind != "f" else 1e-6)


def test_norms(rng):
    x = any_image(rng)
    y, mask = like(rng, x), maybe_mask(rng, x)
    kind = pick(rng, ["inf", "l1", "l2", "l2sqr", *(["hamming"] if x.dtype == "uint8" and x.ndim == 2 else [])])
    number = getattr(cv2, f"NORM_{kind.upper()}")
    assert ti.norm(x, kind, mask) == approx(cv2.norm(x, number, mask), rel=1e-6)
    assert ti.norm(x, y, kind, mask) == approx(cv2.norm(x, y, number, mask), rel=1e-6)


def test_extremes_and_counts(rng):
    x = image(rng, pick(rng, [*COMMON, "int8", "int32"]))
    x[rng.random(x.shape) < 0.3] = 0
    mask = maybe_mask(rng, x)
    assert ti.min_max_loc(x, mask) == cv2.minMaxLoc(x, mask)
    assert ti.count_non_zero(x) == cv2.countNonZero(x)


@pytest.mark.parametrize("shape", [(3, 700, 1500), (1, 2, 300_000), (1, 70_000, 3)])
def test_statistics_join_the_parts_of_large_images(shape):
    """The extremes repeat in many parts, and the sums of the greatest value pass 32 bits."""
    batch = np.random.default_rng(1).choice(np.array([0, 7, 65535], "uint16"), shape, p=[1e-4, 1e-4, 1 - 2e-4])
    channels = batch[..., None]
    assert ti.min_max_loc(channels) == [cv2.minMaxLoc(x) for x in batch]
    assert ti.sum(channels) == [(x.sum(dtype="int64"),) for x in batch]
    assert ti.count_non_zero(channels) == [np.count_nonzero(x) for x in batch]


def test_extremes_pass_over_nans_and_find_infinities():
    x = np.full((40, 600), np.nan, "float32")
    assert ti.min_max_loc(x) == (0, 0, (-1, -1), (-1, -1))
    x[30, 7] = x[20, 555] = np.inf
    assert ti.min_max_loc(x) == (np.inf, np.inf, (555, 20), (555, 20))


def test_moments(rng):
    x, is_binary = image(rng, pick(rng, ["uint8", "uint16", "float32"]), size=size_of(rng, 3)), rng.random() < 0.3
    ours, theirs = ti.moments(x, is_binary), cv2.moments(x, is_binary)
    assert ours.keys() == theirs.keys()
    for name, value in theirs.items():
        slack = 1e-9 if name.startswith("nu") else 1e-9 * max(theirs["m30"], theirs["m03"])
        assert ours[name] == approx(value, rel=1e-6, abs=slack), name


def test_integral(rng):
    x = any_image(rng)
    check(ti.integral(x), cv2.integral(x), real=1e-12)


@pytest.mark.parametrize(("dtype", "channels"), [("uint8", 1), ("int16", 3)])
def test_integral_of_a_wide_batch(dtype, channels):
    batch = np.random.default_rng(1).integers(0, 256, (2, 150, 700, channels)).astype(dtype)
    expected = np.stack([cv2.integral(x).reshape(151, 701, channels) for x in batch])
    check(ti.integral(batch), expected, real=0)


def test_histograms(rng):
    x = any_image(rng, ["uint8", "uint16", "float32"])
    channels = [int(channel) for channel in rng.permutation(channels_of(x))[: rng.integers(1, 3)]]
    top = {"uint8": 256, "uint16": 65536, "float32": 1}[x.dtype.name]
    sizes = [pick(rng, [1, 30, 256]) for _ in channels]
    ranges = [end * top for _ in channels for end in pick(rng, [(0, 1), (0.125, 0.75)])]
    mask = maybe_mask(rng, x)
    check(
        ti.calc_hist(x, channels, mask, sizes, ranges),
        cv2.calcHist([x], channels, mask, sizes, ranges).reshape(sizes),
        real=0,
    )


def test_equalizing(rng):
    x = image(rng, "uint8") // pick(rng, [1, 5]) + 0
    check(ti.equalize_hist(x), cv2.equalizeHist(x))
    y = pick(rng, [scene(rng, size_of(rng)), image(rng, "uint16")])
    limit, tiles = pick(rng, [0, 2, 40]), pick(rng, [(8, 8), (3, 5), (1, 1)])
    check(ti.clahe(y, limit, tiles), cv2.createCLAHE(limit, tiles).apply(y))


def test_thresholds(rng):
    x, kind = any_image(rng), pick(rng, KINDS)
    number = getattr(cv2, f"THRESH_{kind.upper()}")
    level = pick(rng, [float(np.median(x)) + 0.3, float(x.flat[0]), -1e5, 1e5])
    check(ti.threshold(x, level, 300, kind), cv2.threshold(x, level, 300, number)[1], real=0)

    y = scene(rng, size_of(rng)).astype(pick(rng, ["uint8", "uint16"]))
    ours, theirs = ti.threshold_otsu(y, 200, kind), cv2.threshold(y, 0, 200, number | cv2.THRESH_OTSU)
    assert ours[0] == theirs[0]
    check(ours[1], theirs[1])


def test_adaptive_thresholds(rng):
    x, method, kind = scene(rng, size_of(rng)), pick(rng, ["mean", "gaussian"]), pick(rng, KINDS[:2])
    arguments = (pick(rng, [3, 5, 11, 31]), pick(rng, [0, 2, -1.5]))
    numbers = getattr(cv2, f"ADAPTIVE_THRESH_{method.upper()}_C"), getattr(cv2, f"THRESH_{kind.upper()}")
    expected = cv2.adaptiveThreshold(x, 200, *numbers, *arguments)
    # A Gaussian mean may be rounded the other way.
    wrong = np.count_nonzero(np.asarray(ti.adaptive_threshold(x, 200, method, kind, *arguments)) != expected)
    assert wrong <= (0 if method == "mean" else 1 + x.size // 1000)


def test_thresholds_of_nan():
    x = np.full((1, 64), np.nan, "float32")
    for kind in KINDS:
        check(ti.threshold(x, 0.5, 3, kind), cv2.threshold(x, 0.5, 3, getattr(cv2, f"THRESH_{kind.upper()}"))[1])
