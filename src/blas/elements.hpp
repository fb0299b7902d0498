// The types that routines take, and the host's side of kernels/elements.cl and kernels/vectors.cl.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

#include "compute/properties.hpp"
#include "treadle/array.hpp"

namespace treadle::blas {

/// Throws unless all are on one device, and have one real or complex type that it can compute with.
void requireOneType(std::initializer_list<const Array*> operands);
/// Returns their length. Throws as above, and unless each has one axis and that length.
std::int64_t requireVectors(std::initializer_list<const Array*> vectors);
/// A view without axes. Throws unless it has one element.
Array onlyElement(const Array& array);

/// Once it is rounded for elements of this type, since the host and the kernels must agree on what is read.
bool isZero(const Scalar& scalar, DType type);
bool isOne(const Scalar& scalar);
Scalar conjugateOf(const Scalar& scalar);

/// Contiguous, in the working type, and apart from `out`. It is a copy only if it must be.
Array valuesOf(const Array& vector, const Array& out);

std::string defineElements(DType input, DType output);
inline std::string defineElements(DType type) { return defineElements(type, type); }

/// Of the vectors that a CPU's kernels use.
std::uint8_t vectorBytesOf(const compute::Properties& device);
/// Includes the above.
std::string defineVectors(DType input, DType output, std::size_t vectorBytes);

}  // namespace treadle::blas
