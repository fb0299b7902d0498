"""A program that calls CLBlast or OpenCV, and prints how many calls of each routine fit into a second."""

import atexit
import ctypes
import importlib
import sys
import time
from collections.abc import Callable, Iterator
from ctypes import byref, c_double, c_float, c_size_t, c_void_p
from functools import partial

import numpy as np

Routines = Iterator[tuple[str, Callable[[], object]]]

ROW_MAJOR, AS_IS, TRANSPOSED, LOWER, UNIT, LEFT = 101, 111, 112, 122, 132, 141
SECONDS = 0.3


def clblast(each_family: bool = False) -> Routines:
    # Before pyopencl, so that both use the system's loader.
    library = ctypes.CDLL("libclblast.so.1", ctypes.RTLD_GLOBAL)
    cl = importlib.import_module("pyopencl")
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    side = 4096 if context.devices[0].type & cl.device_type.GPU else 1024
    contents = np.random.default_rng(1).random(side * side, np.float32)
    # With ones on its diagonal, the fourth changes little however often it is applied.
    operands = [contents, contents, contents, 1e-9 * contents, *[contents.astype(np.float64)] * 2]
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in operands]
    a, b, c, faint, doubles, product = ((c_void_p(buffer.int_ptr), c_size_t(0)) for buffer in buffers)
    n, count, step, one, zero = c_size_t(side), c_size_t(side * side), c_size_t(1), c_float(1), c_float(0)

    def call(name: str, *arguments: object) -> None:
        if status := getattr(library, f"CLBlast{name}")(*arguments, byref(c_void_p(queue.int_ptr)), None):
            sys.exit(f"{name} returned {status}")
        queue.finish()

    # The routines outlive this function, and hold only handles. Intel's runtime aborts if the context is released.
    atexit.register([context, *buffers].clear)

    yield "sgemm", partial(call, "Sgemm", ROW_MAJOR, AS_IS, AS_IS, n, n, n, one, *a, n, *b, n, zero, *c, n)
    yield "sgemv", partial(call, "Sgemv", ROW_MAJOR, AS_IS, n, n, one, *a, n, *b, step, zero, *c, step)
    yield "saxpy", partial(call, "Saxpy", count, one, *a, step, *c, step)
    yield "sdot", partial(call, "Sdot", count, *c, *a, step, *b, step)
    yield "transpose", partial(call, "Somatcopy", ROW_MAJOR, TRANSPOSED, n, n, one, *a, n, *c, n)
    if not each_family:
        return

    plain, triangle = (ROW_MAJOR, AS_IS, AS_IS), (LOWER, AS_IS, UNIT)
    of_doubles = (c_double(1), *doubles, n, *doubles, n, c_double(0), *product, n)
    few, apart, batch = c_size_t(64), c_size_t(64 * 64), c_size_t((side // 64) ** 2)
    of_batch = (one, *a, few, apart, *b, few, apart, zero, *c, few, apart, batch)
    yield "sscal", partial(call, "Sscal", count, c_float(-1), *c, step)
    yield "snrm2", partial(call, "Snrm2", count, *c, *a, step)
    yield "isamax", partial(call, "iSamax", count, *product, *a, step)
    yield "ssymv", partial(call, "Ssymv", ROW_MAJOR, LOWER, n, one, *a, n, *b, step, zero, *c, step)
    yield "strmv", partial(call, "Strmv", ROW_MAJOR, *triangle, n, *faint, n, *b, step)
    yield "strsv", partial(call, "Strsv", ROW_MAJOR, *triangle, n, *faint, n, *b, step)
    yield "sger", partial(call, "Sger", ROW_MAJOR, n, n, one, *a, step, *b, step, *c, n)
    yield "dgemm", partial(call, "Dgemm", *plain, n, n, n, *of_doubles)
    yield "ssymm", partial(call, "Ssymm", ROW_MAJOR, LEFT, LOWER, n, n, one, *a, n, *b, n, zero, *c, n)
    yield "ssyrk", partial(call, "Ssyrk", ROW_MAJOR, LOWER, AS_IS, n, n, one, *a, n, zero, *c, n)
    yield "strmm", partial(call, "Strmm", ROW_MAJOR, LEFT, *triangle, n, n, one, *faint, n, *b, n)
    yield "strsm", partial(call, "Strsm", ROW_MAJOR, LEFT, *triangle, n, n, one, *faint, n, *b, n)
    yield "batched sgemm", partial(call, "SgemmStridedBatched", *plain, few, few, few, *of_batch)


def opencv() -> Routines:
    cv = importlib.import_module("cv2")
    if not cv.ocl.useOpenCL():
        sys.exit("OpenCV does not accept the device")
    colour = cv.UMat(np.random.default_rng(1).integers(0, 256, (1080, 1920, 3), np.uint8))
    grey = cv.cvtColor(colour, cv.COLOR_BGR2GRAY)
    turn = cv.getRotationMatrix2D((960, 540), 20, 1.1)

    def call(function: Callable[..., object], *arguments: object) -> None:
        function(*arguments)
        cv.ocl.finish()

    yield "cvtColor", partial(call, cv.cvtColor, colour, cv.COLOR_BGR2HSV)
    yield "GaussianBlur", partial(call, cv.GaussianBlur, grey, (7, 7), 1.5)
    yield "resize", partial(call, cv.resize, colour, (1280, 720))
    yield "warpAffine", partial(call, cv.warpAffine, colour, turn, (1920, 1080))
    yield "medianBlur", partial(call, cv.medianBlur, grey, 5)
    yield "Sobel", partial(call, cv.Sobel, grey, cv.CV_32F, 1, 0)
    yield "erode", partial(call, cv.erode, grey, np.ones((5, 5), np.uint8))
    yield "equalizeHist", partial(call, cv.equalizeHist, grey)


PROGRAMS: dict[str, Callable[[], Routines]] = {
    "clblast": clblast,
    "blas": partial(clblast, each_family=True),
    "opencv": opencv,
}


def seconds_of(routine: Callable[[], object]) -> float:
    start = time.perf_counter()
    routine()
    return time.perf_counter() - start


def main() -> None:
    start = time.perf_counter()
    routines = {}
    for name, routine in PROGRAMS[sys.argv[1]]():
        routine()
        routines[name] = routine
    print(f"cold start: {1 / (time.perf_counter() - start)}")
    for name, routine in routines.items():
        times = [seconds_of(routine) for _ in range(3)]
        while sum(times) < SECONDS:
            times.append(seconds_of(routine))
        print(f"{name}: {1 / min(times)}")


if __name__ == "__main__":
    main()
