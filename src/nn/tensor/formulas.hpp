// Element-wise work and reductions. They compute nothing yet, so that a chain of them becomes one kernel, or the end of
// the convolution or product that it follows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "nn/tensor/tensor.hpp"

namespace treadle::nn {

/// `text` is an expression of OpenCL C, in which {0}, {1}... are the operands, broadcast together, each a variable of
/// its working type (float for reals of 16 bits, uchar for bool). It may call kernels/functions.cl. Its value is
/// converted to `dtype` as C does. Pass numbers that may change as operands, since each text is compiled.
Tensor formula(std::string text, DType dtype, std::vector<Tensor> operands);

/// Reals saturate when they become integers, and are rounded to the precision of a real type.
Tensor cast(const Tensor& x, DType dtype);

// Both have one type, and a number takes that of the tensor.
Tensor operator+(const Tensor& a, const Tensor& b);
Tensor operator-(const Tensor& a, const Tensor& b);
Tensor operator*(const Tensor& a, const Tensor& b);
Tensor operator/(const Tensor& a, const Tensor& b);
Tensor operator+(const Tensor& a, double b);
Tensor operator*(const Tensor& a, double b);
Tensor where(const Tensor& condition, const Tensor& a, const Tensor& b);

enum class Fold : std::uint8_t { Sum, Product, Mean, Min, Max };

/// The axes stay, with an extent of 1. A NaN wins in Min and Max.
Tensor fold(Fold kind, const Tensor& x, const Dims& axes);

/// For a result whose range is known to be small. Where tensor cores take it, it may be stored as float16.
Tensor bounded(Tensor x);

}  // namespace treadle::nn
