// The launch of a product that is in form, and what decides that form.
#pragma once

#include "blas/elements.hpp"
#include "blas/gemm/problem.hpp"
#include "blas/gemm/product.hpp"

namespace treadle::blas {

/// The widest load of a GPU.
inline constexpr std::int64_t kWordBytes = 16;

inline std::int64_t rowsOf(const Array& x) { return x.shape()[x.rank() - 2]; }
inline std::int64_t columnsOf(const Array& x) { return x.shape()[x.rank() - 1]; }
inline bool isWhole(const Product& product) { return product.lower == Product::kAll && product.upper == Product::kAll; }
inline bool hasNoFactors(const Product& product) { return isZero(product.alpha, product.c.dtype()); }

/// Along an extent of 1, any stride is as good as 1.
Strides stridesOf(const Array& x);
/// The bytes, up to a word's, at multiples of which its contiguous rows or columns start.
std::int64_t lineAlignmentOf(const Array& factor);
bool suitsTensorCores(const Product& product);

/// Each factor has a contiguous axis.
void multiplyEach(const Product& product);

}  // namespace treadle::blas
