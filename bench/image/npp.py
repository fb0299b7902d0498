"""The operations that NVIDIA's NPP has too, by the names of their cases. Most can only replicate a border."""

import ctypes
import importlib
from ctypes import c_float, c_int, c_size_t, c_void_p
from typing import Any

import numpy as np
from timing import Call

from .cases import warps

LIBRARIES = ("al", "cc", "dei", "f", "g", "m", "st", "tc")
SCRATCH_BYTES = 1 << 30
# The values of its enums.
REPLICATE, MIRROR, VERTICAL_AXIS, GREATER, ALPHA_PLUS, SOBEL, L2_NORM, BGGR = 2, 4, 1, 4, 5, 0, 2, 0
MASKS = {3: 200, 5: 201, 7: 400, 15: 800}
METHODS = {"nearest": 1, "linear": 2, "cubic": 4, "area": 8}


class Pair(ctypes.Structure):
    _fields_ = (("x", c_int), ("y", c_int))


class Rectangle(ctypes.Structure):
    _fields_ = (("corner", Pair), ("size", Pair))


class StreamContext(ctypes.Structure):
    _fields_ = (
        ("stream", c_void_p),
        ("device", c_int),
        ("multiprocessors", c_int),
        ("threads_of_multiprocessor", c_int),
        ("threads_of_block", c_int),
        ("shared_bytes_of_block", c_size_t),
        ("capability", Pair),
        ("flags", Pair),
    )


class Npp:
    def __init__(self, inputs: dict[str, Any]) -> None:
        self.torch = importlib.import_module("torch")
        self.wait: Call = self.torch.cuda.synchronize
        gpu = self.torch.cuda.get_device_properties(0)
        limits = (gpu.multi_processor_count, gpu.max_threads_per_multi_processor, 1024, gpu.shared_memory_per_block)
        self.context = StreamContext(None, 0, *limits, Pair(gpu.major, gpu.minor))
        self.libraries = [ctypes.CDLL(f"libnppi{name}.so") for name in LIBRARIES]
        self.copy_to_host = ctypes.CDLL("libcuda.so.1").cuMemcpyDtoH_v2

        self.tensors: list[Any] = []
        self.height, self.width = inputs["gray"].shape
        self.size = Pair(self.width, self.height)
        self.images = {name: (self.upload(each), each.strides[0]) for name, each in inputs.items()}
        self.result, self.scratch = (self.upload(np.zeros(SCRATCH_BYTES, np.uint8)) for _ in range(2))

    def upload(self, array: Any) -> c_void_p:
        self.tensors.append(self.torch.from_numpy(np.ascontiguousarray(array)).cuda())
        return c_void_p(self.tensors[-1].data_ptr())

    def out(self, pixel_bytes: int, width: int | None = None) -> tuple[c_void_p, int]:
        return self.result, pixel_bytes * (width or self.width)

    def call(self, name: str, *arguments: object) -> Call:
        symbol = f"nppi{name}_Ctx"
        function = next(getattr(library, symbol) for library in self.libraries if hasattr(library, symbol))

        def run() -> None:
            if (status := function(*arguments, self.context)) < 0:
                raise RuntimeError(f"{symbol} gives {status}")

        return run

    def read_after(self, call: Call) -> Call:
        """For a statistic, which Treadle gives to the host."""
        numbers = ctypes.create_string_buffer(32)
        return lambda: (call(), self.copy_to_host(numbers, self.result, c_size_t(len(numbers))))

    def calls(self) -> dict[str, Call]:
        return self.points() | self.statistics() | self.filters() | self.geometry()

    def points(self) -> dict[str, Call]:
        call, out, size = self.call, self.out, self.size
        bgr, bgr2, gray = map(self.images.__getitem__, ("bgr", "bgr2", "gray"))
        real, frame, table = map(self.images.__getitem__, ("real", "frame", "table"))

        def planes(first: c_void_p, count: int) -> object:
            return (c_void_p * count)(*((first.value or 0) + i * self.width * self.height for i in range(count)))

        whole = Rectangle(Pair(), size)
        return {
            "add": call("Add_8u_C3RSfs", *bgr, *bgr2, *out(3), size, 0),
            "add_weighted": call("AlphaCompC_8u_C3R", *bgr, 77, *bgr2, 178, *out(3), size, ALPHA_PLUS),
            "exp": call("Exp_32f_C1R", *real, *out(4), size),
            "lut": call("LUTPalette_8u_C3R", *bgr, *out(3), size, (c_void_p * 3)(*[table[0]] * 3), 8),
            "split": call("Copy_8u_C3P3R", *bgr, planes(self.result, 3), self.width, size),
            "flip": call("Mirror_8u_C3R", *bgr, *out(3), size, VERTICAL_AXIS),
            "threshold": call("CompareC_8u_C1R", *gray, 99, *out(1), size, GREATER),
            "bgr2gray": call("RGBToGray_8u_C3C1R", *bgr, *out(1), size),
            "bgr2hsv": call("RGBToHSV_8u_C3R", *bgr, *out(3), size),
            "bgr2ycrcb": call("RGBToYCbCr_8u_C3R", *bgr, *out(3), size),
            "bgr2lab": call("BGRToLab_8u_C3R", *bgr, *out(3), size),
            "yuv2bgr_nv12": call("NV12ToBGR_8u_P2C3R", planes(frame[0], 2), self.width, *out(3), size),
            "bayerbg2bgr": call("CFAToRGB_8u_C1C3R", *gray, size, whole, *out(3), BGGR, 0),
        }

    def statistics(self) -> dict[str, Call]:
        call, size, scratch = self.call, self.size, self.scratch
        bgr, gray, real = map(self.images.__getitem__, ("bgr", "gray", "real"))
        slots = [c_void_p((self.result.value or 0) + 8 * i) for i in range(4)]
        return {
            "sum": self.read_after(call("Sum_8u_C3R", *bgr, size, scratch, self.result)),
            "min_max_loc": self.read_after(call("MinMaxIndx_32f_C1R", *real, size, *slots, scratch)),
            "mean_std_dev": self.read_after(call("Mean_StdDev_8u_C1R", *gray, size, scratch, *slots[:2])),
            "integral": call("Integral_8u32s_C1R", *gray, *self.out(4, self.width + 1), size, 0),
            "calc_hist": call("HistogramEven_8u_C1R", *gray, size, self.result, 257, 0, 256, scratch),
        }

    def filters(self) -> dict[str, Call]:
        def bordered(name: str, source: str, pixel_bytes: int, *rest: object) -> Call:
            return self.call(name, *self.images[source], self.size, Pair(), *self.out(pixel_bytes), self.size, *rest)

        square = (Pair(5, 5), Pair(2, 2))
        weights, ones = self.upload(np.full(25, 0.04, np.float32)), self.upload(np.ones(25, np.uint8))
        edges, end = (SOBEL, MASKS[3]), (REPLICATE, self.scratch)
        sigmas, harris = (c_float(40**2), c_float(3**2)), (MASKS[3], c_float(0.04), c_float(1))
        patch, across = (*self.images["patch"], Pair(32, 32)), self.out(4, self.width - 31)
        return {
            "gaussian_blur 5x5 bgr": bordered("FilterGaussBorder_8u_C3R", "bgr", 3, MASKS[5], REPLICATE),
            "gaussian_blur 15x15 gray": bordered("FilterGaussBorder_8u_C1R", "gray", 1, MASKS[15], REPLICATE),
            "gaussian_blur 7x7 real": bordered("FilterGaussBorder_32f_C1R", "real", 4, MASKS[7], REPLICATE),
            "blur 5x5": bordered("FilterBoxBorder_8u_C3R", "bgr", 3, *square, REPLICATE),
            "filter2d 5x5": bordered("FilterBorder32f_8u_C1R", "gray", 1, weights, *square, REPLICATE),
            "sobel": bordered("FilterSobelVertBorder_8u16s_C1R", "gray", 2, MASKS[3], REPLICATE),
            "erode 5x5": bordered("ErodeBorder_8u_C1R", "gray", 1, ones, *square, REPLICATE),
            "median_blur 5": bordered("FilterMedianBorder_8u_C1R", "gray", 1, *square, self.scratch, REPLICATE),
            "bilateral_filter 5": bordered("FilterBilateralGaussBorder_8u_C3R", "bgr", 3, 2, 1, *sigmas, REPLICATE),
            "canny": bordered("FilterCannyBorder_8u_C1R", "gray", 1, *edges, 50, 150, L2_NORM, *end),
            "corner_harris": bordered("FilterHarrisCornersBorder_8u32f_C1R", "gray", 4, *edges, *harris, *end),
            "match_template 32x32": self.call(
                "CrossCorrValid_NormLevel_8u32f_C1R", *self.images["gray"], self.size, *patch, *across, self.scratch
            ),
        }

    def geometry(self) -> dict[str, Call]:
        whole = Rectangle(Pair(), self.size)

        def resize(method: str, size: Pair) -> tuple[str, Call]:
            target = (*self.out(3, size.x), size, Rectangle(Pair(), size))
            call = self.call("Resize_8u_C3R", *self.images["bgr"], self.size, whole, *target, METHODS[method])
            return f"resize {method} to {size.x}x{size.y}", call

        def warp(name: str, source: str, pixel_bytes: int, matrix: Any) -> Call:
            (pixels, step), numbers = self.images[source], (ctypes.c_double * matrix.size)(*matrix.flat)
            target = (*self.out(pixel_bytes), whole)
            return self.call(name, pixels, self.size, step, whole, *target, numbers, METHODS["linear"])

        smaller, half = Pair(self.width * 2 // 3, self.height * 2 // 3), Pair(self.width // 2, self.height // 2)
        binomial = (c_float(2), 5, self.upload(np.array([1, 4, 6, 4, 1], np.float32) / 16), MIRROR)
        shrink = (*self.images["bgr"], self.size, Pair(), *self.out(3, half.x), half, *binomial)
        turn, tilt = warps(self.width, self.height)
        return dict([*(resize(method, smaller) for method in METHODS), resize("area", half)]) | {
            "warp_affine": warp("WarpAffine_8u_C3R", "bgr", 3, turn),
            "warp_perspective": warp("WarpPerspective_8u_C1R", "gray", 1, tilt),
            "pyr_down": self.call("FilterGaussPyramidLayerDownBorder_8u_C3R", *shrink),
        }
