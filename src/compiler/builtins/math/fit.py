#!/usr/bin/env python3
"""Writes constants.h and polynomials.h, the numbers of the math library. Needs mpmath; the build does not run it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import fill

import mpmath as mp  # type: ignore[import-not-found]
from mpmath import mpf

mp.mp.prec = 256

Function = Callable[[mpf], mpf]

PRECISION = {32: 24, 64: 53}
GRID_POINTS = 600
EXCHANGES = 6


@dataclass(frozen=True)
class Fit:
    """function(x) = offset(x) + factor(x) * P(variable(x)) for x in `interval`, with least relative error."""

    name: str
    formula: str
    terms: dict[int, int]  # By the size of the type in bits.
    interval: tuple[float, float]
    function: Function
    offset: Function = lambda x: mpf(0)
    factor: Function = lambda x: mpf(1)
    variable: Function = lambda x: x


def square(x: mpf) -> mpf:
    return x * x


def odd(name: str, function: str, terms: dict[int, int], end: float) -> Fit:
    formula = f"{function}(x) = x + x^3 P(x^2)"
    return Fit(name, formula, terms, (0, end), getattr(mp, function), lambda x: x, lambda x: x**3, square)


def exponential(base: int, terms: dict[int, int], end: float) -> Fit:
    formula = f"{base}^x = 1 + x P(x)"
    return Fit(f"Exp{base}", formula, terms, (-end, end), lambda x: base**x, lambda x: mpf(1), lambda x: x)


def erfc_tail(terms: dict[int, int], end: float) -> Fit:
    return Fit(
        "Erfc",
        "erfc(x) = exp(-x^2) / (x + 3) P((x - 3) / (x + 3))",
        terms,
        (0.5, end),
        mp.erfc,
        factor=lambda x: mp.exp(-x * x) / (x + 3),
        variable=lambda x: (x - 3) / (x + 3),
    )


def log2_of_ratio(x: mpf) -> mpf:
    return mp.log((1 + x) / (1 - x), 2)


def stirling_remainder(x: mpf) -> mpf:
    z = 1 / x
    return (mp.loggamma(z) - (z - 0.5) * mp.log(z) + z - mp.log(2 * mp.pi) / 2) / mp.ln2


FITS = [
    Fit("Exp", "e^x - 1 = x + x^2 P(x)", {32: 5, 64: 10}, (-0.347, 0.347), mp.expm1, lambda x: x, square),
    exponential(2, {32: 6, 64: 11}, 0.501),
    exponential(10, {32: 6, 64: 11}, 0.151),
    Fit("Log", "log(1 + x) = x + x^2 P(x)", {32: 8}, (-0.293, 0.4143), mp.log1p, lambda x: x, square),
    Fit(
        "Log",
        "log((1 + x) / (1 - x)) = 2x + x^3 P(x^2)",
        {64: 7},
        (0, 0.1716),
        lambda x: 2 * mp.atanh(x),
        lambda x: 2 * x,
        lambda x: x**3,
        square,
    ),
    Fit(
        "Log2",
        "log2((1 + x) / (1 - x)) = 2x / ln 2 + x^3 P(x^2)",
        {32: 3},
        (0, 0.1716),
        log2_of_ratio,
        lambda x: 2 * x / mp.ln2,
        lambda x: x**3,
        square,
    ),
    Fit(
        "Log2",
        "log2((1 + x) / (1 - x)) = 2 (x + x^3 / 3) / ln 2 + x^5 P(x^2)",
        {64: 7},
        (0, 0.1716),
        log2_of_ratio,
        lambda x: 2 * (x + x**3 / 3) / mp.ln2,
        lambda x: x**5,
        square,
    ),
    Fit("Cbrt", "cbrt(x) = P(x)", {32: 6, 64: 6}, (0.35, 2.83), mp.cbrt),
    odd("Sin", "sin", {32: 3, 64: 6}, 0.8),
    Fit("Cos", "cos(x) = 1 + x^2 P(x^2)", {32: 4, 64: 7}, (0, 0.8), mp.cos, lambda x: mpf(1), square, square),
    odd("WideSin", "sin", {32: 4}, 1.58),
    Fit(
        "WideCos",
        "cos(x) + 1 = 2 + x^2 P(x^2)",
        {32: 4},
        (0, 1.58),
        lambda x: mp.cos(x) + 1,
        lambda x: mpf(2),
        square,
        square,
    ),
    odd("Asin", "asin", {32: 5, 64: 12}, 0.5),
    odd("Atan", "atan", {32: 8, 64: 20}, 1),
    odd("Sinh", "sinh", {32: 3, 64: 7}, 1),
    Fit("Erf", "erf(x) = x + x P(x^2)", {32: 6, 64: 12}, (0, 1), mp.erf, lambda x: x, lambda x: x, square),
    erfc_tail({32: 8}, 10.1),
    erfc_tail({64: 21}, 27.3),
    Fit(
        "Stirling",
        "log2(gamma(z) e^z z^(1/2 - z) / sqrt(2 pi)) = x P(x^2), where z = 1 / x",
        {64: 7},
        (0, 0.125),
        stirling_remainder,
        factor=lambda x: x,
        variable=square,
    ),
    Fit(
        "LogGamma",
        "lgamma(x) = (x - 1) (x - 2) P(x - 1.5)",
        {64: 23},
        (0.875, 2.125),
        mp.loggamma,
        factor=lambda x: (x - 1) * (x - 2),
        variable=lambda x: x - 1.5,
    ),
]


@dataclass(frozen=True)
class Sample:
    variable: mpf
    target: mpf  # The value that P should have.
    weight: mpf  # The relative error of the function for each unit of error in P.

    def error(self, coefficients: list[mpf]) -> mpf:
        return (mp.polyval(coefficients[::-1], self.variable) - self.target) * self.weight


def sample(fit: Fit) -> list[Sample]:
    """Chebyshev points, which avoid the ends and the middle, where the factors vanish."""
    low, high = map(mpf, fit.interval)
    samples = []
    for i in range(GRID_POINTS):
        x = low + (high - low) * (1 - mp.cospi(mpf(i + 0.5) / GRID_POINTS)) / 2
        value, factor = fit.function(x), fit.factor(x)
        samples.append(Sample(fit.variable(x), (value - fit.offset(x)) / factor, abs(factor / value)))
    return samples


def remez(samples: list[Sample], terms: int) -> list[mpf]:
    """The coefficients of the minimax polynomial, from the constant up."""
    reference = [samples[(i + 1) * len(samples) // (terms + 2)] for i in range(terms + 1)]
    for _ in range(EXCHANGES):
        rows = [[s.variable**k for k in range(terms)] + [(-1) ** i / s.weight] for i, s in enumerate(reference)]
        coefficients = list(mp.lu_solve(rows, [s.target for s in reference]))[:terms]
        errors = {s: s.error(coefficients) for s in samples}
        runs = groupby(errors.items(), key=lambda item: item[1] > 0)
        reference = [max(run, key=lambda item: abs(item[1]))[0] for _, run in runs]
        while len(reference) > terms + 1:
            reference.pop(0 if abs(errors[reference[0]]) < abs(errors[reference[-1]]) else -1)
    return coefficients


def rounded(x: mpf, precision: int) -> mpf:
    with mp.workprec(precision):
        return +x


def literal(x: mpf, bits: int) -> str:
    digits, exponent = float(x).hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{'f' if bits == 32 else ''}"


def array(declaration: str, items: list[str]) -> str:
    body = fill(", ".join(items), 120, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)
    return f"static constant {declaration}[] = {{\n{body}}};\n"


def polynomial(fit: Fit, bits: int) -> str:
    samples = sample(fit)
    coefficients = [rounded(c, PRECISION[bits]) for c in remez(samples, fit.terms[bits])]
    error = max(abs(s.error(coefficients)) for s in samples)
    comment = f"// {fit.formula}, on {list(fit.interval)} within 2^{float(mp.log(error, 2)):.1f}.\n"
    declaration = f"{'float' if bits == 32 else 'double'} k{fit.name}{bits}"
    return comment + array(declaration, [literal(c, bits) for c in coefficients])


def split(x: mpf, precisions: list[int]) -> list[mpf]:
    """Numbers of the given precisions whose sum is nearest to x."""
    parts: list[mpf] = []
    for precision in precisions:
        parts.append(rounded(x - sum(parts), precision))
    return parts


def constant(name: str, x: mpf, single: list[int], double: list[int]) -> str:
    """One macro for each part of x. The parts are numbered from 1 if there are several."""
    text = ""
    for i, (a, b) in enumerate(zip(split(x, single), split(x, double), strict=True)):
        suffix = f"_{i + 1}" if len(single) > 1 else ""
        text += f"#define {name}{suffix} BY_TYPE({literal(a, 32)}, {literal(b, 64)})\n"
    return text


def constants() -> list[str]:
    whole = {"LN2": mp.ln2, "LOG2_10": mp.log(10, 2), "LOG10_E": 1 / mp.ln10, "INVERSE_PI": 1 / mp.pi}
    pairs = {
        "PI": mp.pi,
        "LOG2_E": 1 / mp.ln2,
        "TWO_THIRDS_LOG2_E": 2 / (3 * mp.ln2),
        "LOG2_SQRT_TWO_PI": mp.log(2 * mp.pi, 2) / 2,
    }
    with mp.workprec(2048):
        bits = int(mp.floor(2 / mp.pi * 2 ** (64 * 19)))
    words = [f"0x{(bits >> (64 * i)) % 2**64:016x}" for i in reversed(range(21))]
    return [
        "".join(constant(name, x, [24], [53]) for name, x in whole.items()),
        "// Sums of parts of full precision.\n"
        + "".join(constant(name, x, [24] * 2, [53] * 2) for name, x in pairs.items())
        + constant("HALF_PI", mp.pi / 2, [24] * 3, [53] * 3),
        "// Sums whose leading parts are short, so that their products with a small integer are exact.\n"
        + constant("SHORT_LN2", mp.ln2, [15, 24], [41, 53])
        + constant("SHORT_LOG10_2", mp.log10(2), [15, 24], [41, 53])
        + constant("SHORT_PI", mp.pi, [10, 24], [33, 53]),
        "// pi / 2 in parts of 33 bits, but for the last.\n"
        + array("double kHalfPiParts", [literal(x, 64) for x in split(mp.pi / 2, [33, 33, 33, 53])]),
        "// The bits of 2 / pi, most significant first. The binary point follows the second word.\n"
        + array("ulong kTwoOverPiBits", words),
    ]


def write(name: str, purpose: str, sections: list[str]) -> None:
    head = f"// {purpose}\n// Written by fit.py: change that instead.\n#pragma once\n\n// clang-format off"
    Path(__file__).with_name(name).write_text("\n".join([head, *sections]))


def main() -> None:
    write("constants.h", "Constants, rounded and split for float and for double.", constants())
    write(
        "polynomials.h",
        "Minimax polynomials P, from the constant term up, each with its interval and its relative error there.",
        [polynomial(fit, bits) for fit in FITS for bits in fit.terms],
    )


if __name__ == "__main__":
    main()
