"""Each operation, as Treadle and as OpenCV are asked for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from treadle import image as ti

Call = Callable[..., Any]


@dataclass
class Case:
    """Both calls are given the named inputs. OpenCV's is also given an earlier result, to reuse its memory."""

    name: str
    inputs: str
    ours: Call
    theirs: Call


def make_inputs(width: int, height: int) -> dict[str, Any]:
    """Smooth shapes, edges and noise, as in a photograph."""
    rng = np.random.default_rng(0)

    def layer(cell: int, method: int) -> Any:
        coarse = rng.integers(0, 256, (height // cell, width // cell, 3), np.uint8)
        return cv2.resize(coarse, (width, height), interpolation=method)

    colour = cv2.addWeighted(layer(60, cv2.INTER_CUBIC), 0.6, layer(24, cv2.INTER_NEAREST), 0.35, 0)
    colour = cv2.add(colour, rng.integers(0, 12, colour.shape, np.uint8))
    gray = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
    return {
        "bgr": colour,
        "bgr2": cv2.flip(colour, 0),
        "gray": gray,
        "moved": np.roll(gray, (2, 3), (0, 1)),
        "real": gray.astype(np.float32) / 255,
        "real2": cv2.flip(gray, 0).astype(np.float32) / 255,
        "frame": cv2.cvtColor(colour, cv2.COLOR_BGR2YUV_I420),
        "table": rng.integers(0, 256, (1, 256), np.uint8),
        "patch": gray[100:132, 100:132].copy(),
        "points": rng.uniform(30, (width - 30, height - 30), (1000, 2)).astype(np.float32),
        "bits": rng.integers(0, 256, (2000, 32), np.uint8),
    }


def colour_case(code: str, source: str) -> Case:
    number = getattr(cv2, f"COLOR_{code}")
    return Case(code.lower(), source, lambda x: ti.cvt_color(x, code), lambda x, out: cv2.cvtColor(x, number, out))


def resize_case(method: str, size: tuple[int, int]) -> Case:
    number = getattr(cv2, f"INTER_{method.upper()}")
    return Case(
        f"resize {method} to {size[0]}x{size[1]}",
        "bgr",
        lambda x: ti.resize(x, size, interpolation=method),
        lambda x, out: cv2.resize(x, size, out, interpolation=number),
    )


def point_cases() -> list[Case]:
    low, high = (40, 40, 40), (200, 180, 160)
    return [
        Case("add", "bgr bgr2", ti.add, cv2.add),
        Case(
            "add_weighted",
            "bgr bgr2",
            lambda a, b: ti.add_weighted(a, 0.3, b, 0.7, 1),
            lambda a, b, out: cv2.addWeighted(a, 0.3, b, 0.7, 1, out),
        ),
        Case("in_range", "bgr", lambda x: ti.in_range(x, low, high), lambda x, out: cv2.inRange(x, low, high, out)),
        Case("exp", "real", ti.exp, cv2.exp),
        Case("phase", "real real2", ti.phase, cv2.phase),
        Case("lut", "bgr table", ti.lut, cv2.LUT),
        Case("split", "bgr", ti.split, cv2.split),
        Case("flip", "bgr", lambda x: ti.flip(x, 1), lambda x, out: cv2.flip(x, 1, out)),
        Case(
            "threshold",
            "gray",
            lambda x: ti.threshold(x, 99, 255),
            lambda x, out: cv2.threshold(x, 99, 255, cv2.THRESH_BINARY, out)[1],
        ),
        *(colour_case(code, "bgr") for code in ("BGR2GRAY", "BGR2HSV", "BGR2YCrCb", "BGR2Lab")),
        colour_case("YUV2BGR_NV12", "frame"),
        colour_case("BayerBG2BGR", "gray"),
    ]


def statistics_cases() -> list[Case]:
    bins: tuple[Any, ...] = ([0], None, [256], [0, 256])
    return [
        Case("sum", "bgr", ti.sum, lambda x, _: cv2.sumElems(x)),
        Case("min_max_loc", "real", ti.min_max_loc, lambda x, _: cv2.minMaxLoc(x)),
        Case("mean_std_dev", "gray", ti.mean_std_dev, lambda x, _: cv2.meanStdDev(x)),
        Case("moments", "gray", ti.moments, lambda x, _: cv2.moments(x)),
        Case("integral", "gray", ti.integral, cv2.integral),
        Case("calc_hist", "gray", lambda x: ti.calc_hist(x, *bins), lambda x, _: cv2.calcHist([x], *bins)),
        Case("equalize_hist", "gray", ti.equalize_hist, cv2.equalizeHist),
        Case("clahe", "gray", lambda x: ti.clahe(x, 2), cv2.createCLAHE(2).apply),
    ]


def filter_cases() -> list[Case]:
    kernel = np.random.default_rng(1).normal(0, 0.2, (5, 5)).astype(np.float32)
    square = np.ones((5, 5), np.uint8)

    def gaussian(source: str, side: int, sigma: float) -> Case:
        return Case(
            f"gaussian_blur {side}x{side} {source}",
            source,
            lambda x: ti.gaussian_blur(x, (side, side), sigma),
            lambda x, out: cv2.GaussianBlur(x, (side, side), sigma, out),
        )

    return [
        gaussian("bgr", 5, 0),
        gaussian("gray", 15, 2.5),
        gaussian("real", 7, 1.5),
        Case("blur 5x5", "bgr", lambda x: ti.blur(x, (5, 5)), lambda x, out: cv2.blur(x, (5, 5), out)),
        Case(
            "filter2d 5x5",
            "gray",
            lambda x: ti.filter2d(x, -1, kernel),
            lambda x, out: cv2.filter2D(x, -1, kernel, out),
        ),
        Case("sobel", "gray", lambda x: ti.sobel(x, "int16", 1, 0), lambda x, out: cv2.Sobel(x, cv2.CV_16S, 1, 0, out)),
        Case("erode 5x5", "gray", lambda x: ti.erode(x, square), lambda x, out: cv2.erode(x, square, out)),
        Case("median_blur 5", "gray", lambda x: ti.median_blur(x, 5), lambda x, out: cv2.medianBlur(x, 5, out)),
        Case(
            "bilateral_filter 5",
            "bgr",
            lambda x: ti.bilateral_filter(x, 5, 40, 3),
            lambda x, out: cv2.bilateralFilter(x, 5, 40, 3, out),
        ),
        Case("dft", "real", ti.dft, cv2.dft),
    ]


def warps(width: int, height: int) -> tuple[Any, Any]:
    """An affine one, and one with perspective."""
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 15, 1.1)
    return turn, np.vstack([turn, [0.05 / width, 0.1 / height, 1]])


def geometry_cases(width: int, height: int) -> list[Case]:
    size, smaller = (width, height), (width * 2 // 3, height * 2 // 3)
    turn, tilt = warps(width, height)
    return [
        *(resize_case(method, smaller) for method in ("nearest", "linear", "cubic", "area")),
        resize_case("area", (width // 2, height // 2)),
        Case(
            "warp_affine",
            "bgr",
            lambda x: ti.warp_affine(x, turn, size),
            lambda x, out: cv2.warpAffine(x, turn, size, out),
        ),
        Case(
            "warp_perspective",
            "gray",
            lambda x: ti.warp_perspective(x, tilt, size),
            lambda x, out: cv2.warpPerspective(x, tilt, size, out),
        ),
        Case("pyr_down", "bgr", ti.pyr_down, cv2.pyrDown),
        Case("pyr_up", "gray", ti.pyr_up, cv2.pyrUp),
    ]


def feature_cases() -> list[Case]:
    corners, nothing = (500, 0.01, 10), np.empty(0)
    return [
        Case("canny", "gray", lambda x: ti.canny(x, 50, 150), lambda x, out: cv2.Canny(x, 50, 150, out)),
        Case(
            "corner_harris",
            "gray",
            lambda x: ti.corner_harris(x, 3, 3, 0.04),
            lambda x, out: cv2.cornerHarris(x, 3, 3, 0.04, out),
        ),
        Case(
            "good_features_to_track",
            "gray",
            lambda x: ti.good_features_to_track(x, *corners),
            lambda x, _: cv2.goodFeaturesToTrack(x, *corners),
        ),
        Case(
            "match_template 32x32",
            "gray patch",
            lambda x, patch: ti.match_template(x, patch, "ccoeff_normed"),
            lambda x, patch, out: cv2.matchTemplate(x, patch, cv2.TM_CCOEFF_NORMED, out),
        ),
        Case(
            "knn_match hamming",
            "bits bits",
            lambda a, b: ti.knn_match(a, b, 2, "hamming"),
            lambda a, b, _: cv2.batchDistance(a, b, cv2.CV_32S, normType=cv2.NORM_HAMMING, K=2),
        ),
        Case(
            "calc_optical_flow_pyr_lk",
            "gray moved points",
            ti.calc_optical_flow_pyr_lk,
            lambda a, b, points, _: cv2.calcOpticalFlowPyrLK(a, b, points, nothing),
        ),
    ]


def all_cases(width: int, height: int) -> list[Case]:
    return point_cases() + statistics_cases() + filter_cases() + geometry_cases(width, height) + feature_cases()


def preprocessing() -> Case:
    """From a frame to the input of a network."""
    size, mean, deviation = (640, 640), np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
    scale, offset = 1 / (255 * deviation), -mean / deviation
    kept: dict[str, Any] = {}

    def ours(x: Any) -> Any:
        rgb = ti.cvt_color(ti.resize(ti.chain(x), size), "bgr2rgb")
        return ti.planar(ti.convert(rgb, "float32", scale, offset))

    def theirs(x: Any, out: Any) -> Any:
        kept["small"] = cv2.resize(x, size, kept.get("small"))
        kept["rgb"] = cv2.cvtColor(kept["small"], cv2.COLOR_BGR2RGB, kept.get("rgb"))
        kept["real"] = cv2.multiply(kept["rgb"], (*scale, 0), kept.get("real"), dtype=cv2.CV_32F)
        return cv2.split(cv2.add(kept["real"], (*offset, 0), kept["real"]), out)

    return Case("resize, colour, normalise, planes", "bgr", ours, theirs)
