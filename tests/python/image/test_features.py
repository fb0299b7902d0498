"""Features and motion, against OpenCV."""

import cv2
import numpy as np
from pictures import BORDERS, check, image, mask_for, pick, scene, size_of
from treadle import image as ti

SHARE_OF_CASES = 0.7


def test_canny(rng):
    x, aperture, l2 = scene(rng, size_of(rng), pick(rng, [1, 1, 3])), pick(rng, [3, 3, 5, 7]), bool(rng.integers(2))
    levels = rng.uniform(10, 300, 2) * {3: 1, 5: 12, 7: 160}[aperture]
    check(ti.canny(x, *levels, aperture, l2), cv2.Canny(x, *levels, apertureSize=aperture, L2gradient=l2))


def test_canny_follows_a_long_weak_edge():
    x = np.zeros((301, 400), "uint8")
    for turn, top in enumerate(range(10, 280, 20)):
        x[top : top + 8, 10:390] = 20
        x[top : top + 28, slice(10, 18) if turn % 2 else slice(382, 390)] = 20
    x[10:18, 10:40] = np.linspace(200, 20, 30)
    expected = cv2.Canny(x, 30, 400)
    assert expected[250:].any()
    check(ti.canny(x, 30, 400), expected)


def test_corner_strengths(rng):
    x = pick(rng, [scene(rng, size_of(rng)), image(rng, "float32")])
    block, aperture, border = int(rng.integers(2, 6)), pick(rng, [-1, 3, 5]), pick(rng, BORDERS)
    for ours, theirs in [
        (
            ti.corner_harris(x, block, aperture, 0.05, border),
            cv2.cornerHarris(x, block, aperture, 0.05, None, BORDERS[border]),
        ),
        (
            ti.corner_min_eigen_val(x, block, aperture, border),
            cv2.cornerMinEigenVal(x, block, None, aperture, BORDERS[border]),
        ),
    ]:
        check(ours, theirs, real=1e-6 + 1e-4 * min(np.abs(theirs).max(), 1))


def test_good_features(rng):
    x, harris = scene(rng, size_of(rng, 30)), bool(rng.integers(2))
    arguments, mask = (pick(rng, [0, 20]), 0.05, pick(rng, [0, 1, 7.5])), pick(rng, [None, mask_for(rng, x)])
    expected = cv2.goodFeaturesToTrack(x, *arguments, mask=mask, useHarrisDetector=harris)
    ours = np.asarray(ti.good_features_to_track(x, *arguments, mask, use_harris_detector=harris))
    assert ours.tolist() == expected.reshape(-1, 2).tolist()


def test_match_template(rng):
    x = scene(rng, size_of(rng, 50), pick(rng, [1, 3])).astype(pick(rng, ["uint8", "float32"]))
    height, width = pick(rng, [(5, 9), (1, 6), (45, 48)])
    pattern = x[2 : 2 + height, 1 : 1 + width]
    method = pick(rng, ["sqdiff", "ccorr", "ccoeff"]) + pick(rng, ["", "_normed"])
    expected = cv2.matchTemplate(x, pattern, getattr(cv2, f"TM_{method.upper()}"))
    ours = np.asarray(ti.match_template(x, pattern, method))
    # OpenCV's errors are relative to the correlation of the whole values.
    slack = {"ccoeff_normed": 2e-2}.get(method, 1e-4 if "normed" in method else 1e-6 * pattern.size * 255**2)
    np.testing.assert_allclose(ours, expected, rtol=0, atol=slack)


def test_nearest_descriptors(rng):
    kind, length, k = pick(rng, ["l1", "l2", "l2sqr", "hamming"]), pick(rng, [3, 32, 61]), int(rng.integers(1, 5))
    dtype = "uint8" if kind == "hamming" else pick(rng, ["uint8", "float32"])
    query, train = (rng.integers(0, 256, (rng.integers(1, 150), length)).astype(dtype) for _ in range(2))
    expected = cv2.BFMatcher(getattr(cv2, f"NORM_{kind.upper()}")).knnMatch(query, train, k)
    indices, distances = ti.knn_match(query, train, k, kind)
    check(indices, np.array([[match.trainIdx for match in row] for row in expected], "int32"))
    check(distances, np.array([[match.distance for match in row] for row in expected], "float32"), real=1e-6)


def test_optical_flow(rng):
    size, window = (190, 140), pick(rng, [(21, 21), (7, 11), (35, 15)])
    before = scene(rng, size, pick(rng, [1, 1, 3]))
    shift = cv2.getRotationMatrix2D((90, 70), rng.uniform(-2, 2), 1) + [[0, 0, 3.3], [0, 0, -1.6]]
    after = cv2.warpAffine(before, shift, size, borderMode=cv2.BORDER_REFLECT)
    points = rng.uniform(-25, np.add(size, 25), (100, 1, 2)).astype("float32")
    expected, found, errors = cv2.calcOpticalFlowPyrLK(before, after, points, None, winSize=window)
    ours = [np.asarray(part) for part in ti.calc_optical_flow_pyr_lk(before, after, points, None, window)]
    # A search that does not settle ends wherever rounding takes it.
    agrees = (ours[1] == found) & (
        (found == 0) | (np.abs(ours[0] - expected).max(2) < 0.02) & (abs(ours[2] - errors) < 0.1)
    )
    assert found.sum() > 40
    assert agrees.mean() >= 0.97


def test_black_windows_match_nothing():
    x = np.zeros((150, 200), "float32")
    x[:75] = np.random.default_rng(2).random((75, 200))
    for method in ["ccoeff_normed", "ccorr_normed"]:
        assert not np.asarray(ti.match_template(x, x[:16, :16], method))[75:].any()


def test_black_windows_across_bands_match_nothing():
    x = np.full((600, 200), 0.1, "float32")
    x[100:, 3:] = 0
    pattern = np.random.default_rng(1).random((3, 3), "float32")
    assert not np.asarray(ti.match_template(x, pattern, "ccorr_normed"))[100:, 3:].any()


def test_a_nan_is_no_match():
    x = np.random.default_rng(2).random((50, 50), "float32")
    x[5, 5] = np.nan
    assert np.isnan(np.asarray(ti.match_template(x, x[30:40, 30:40], "sqdiff"))[:6, :6]).all()
