"""Times BLAS beside OpenBLAS or cuBLAS, the device's memory, and CLBlast."""

import argparse
from pathlib import Path

import treadle

from . import bandwidth, products, rival

PARTS = ("gemm", "bandwidth", "clblast", "first")
TYPES = ("float32", "float64", "complex64", "complex128")
TYPES_OF_GPU = (*TYPES, "float16", "tf32")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench blas", description=__doc__, epilog="TREADLE_DEVICE chooses the device."
    )
    parser.add_argument("--part", choices=PARTS, action="append", help="without any, all are run")
    parser.add_argument("--dtype", choices=TYPES_OF_GPU, action="append", help="without any, all that the peer has")
    options = parser.parse_args()
    parts = options.part or PARTS
    device = treadle.Device()
    types = options.dtype or (TYPES_OF_GPU if device.is_gpu else TYPES)
    build = Path(treadle.__file__).parents[2]

    summary = [device.name]
    if "gemm" in parts:
        summary += [products.report(dtype, device.is_gpu) for dtype in types]
    if "bandwidth" in parts:
        summary += [bandwidth.report(dtype) for dtype in options.dtype or ["float32"] if dtype != "tf32"]
    if "clblast" in parts:
        summary += rival.report(build, device.is_gpu)
    if "first" in parts:
        summary.append(products.report_first())
    print("", *summary, sep="\n")


if __name__ == "__main__":
    main()
