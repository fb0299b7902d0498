#include "blas/elements.hpp"

#include "compute/internals.hpp"
#include "compute/overlap.hpp"
#include "compute/require.hpp"
#include "compute/types.hpp"
#include "treadle/operations.hpp"

namespace treadle::blas {

using namespace compute;

void requireOneType(std::initializer_list<const Array*> operands) {
  const Array& first = **operands.begin();
  require(kindOf(first.dtype()) >= Kind::Real, "BLAS takes real and complex types, not {}", first.dtype());
  requireSupport(contextOf(first.device()).properties, first.dtype());
  for (const Array* operand : operands) {
    require(operand->dtype() == first.dtype(), "the operands have the types {} and {}", first.dtype(),
            operand->dtype());
    requireOneDevice(first, *operand);
  }
}

std::int64_t requireVectors(std::initializer_list<const Array*> vectors) {
  requireOneType(vectors);
  const Array& first = **vectors.begin();
  for (const Array* vector : vectors) {
    require(vector->rank() == 1, "an array of the shape {} is no vector", vector->shape());
    require(vector->size() == first.size(), "the vectors have the lengths {} and {}", first.size(), vector->size());
  }
  return first.size();
}

Array onlyElement(const Array& array) {
  require(array.size() == 1, "an array of the shape {} is not one element", array.shape());
  return array.reshaped({});
}

bool isZero(const Scalar& scalar, DType type) {
  const std::complex<double> value = toComplex(scalar);
  // It is left to be refused.
  if (value.imag() != 0 && kindOf(type) != Kind::Complex) return false;
  return realOf(workingOf(type)) == DType::Float32 ? std::complex<float>(value) == 0.0F : value == 0.0;
}

bool isOne(const Scalar& scalar) { return toComplex(scalar) == 1.0; }
Scalar conjugateOf(const Scalar& scalar) { return std::conj(toComplex(scalar)); }

Array valuesOf(const Array& vector, const Array& out) {
  const DType type = workingOf(vector.dtype());
  return vector.dtype() == type && vector.isContiguous() ? apartFrom(vector, out) : astype(vector, type);
}

std::string defineElements(DType input, DType output) {
  return fmt::format(
      "#define INPUT {}\n#define OUTPUT {}\n#define DECODE_INPUT(x) {}\n#define DECODE_OUTPUT(x) {}\n"
      "#define ENCODE_OUTPUT(x) {}\n{}",
      storedName(input), storedName(output), decode(input, "x"), decode(output, "x"), encode(output, "x"),
      defineValue(output));
}

std::uint8_t vectorBytesOf(const Properties& device) { return std::clamp<std::int64_t>(device.vectorBytes, 16, 64); }

std::string defineVectors(DType input, DType output, std::size_t vectorBytes) {
  const auto format = [](DType type) { return type == workingOf(type) ? "plain" : nameOf(type); };
  return fmt::format("#define VECTOR_PARTS {}\n#define LOAD_INPUT load_{}\n#define LOAD_OUTPUT load_{}\n{}",
                     vectorBytes / sizeOf(realOf(workingOf(input))), format(input), format(output),
                     defineElements(input, output));
}

}  // namespace treadle::blas
