// The sums of bands give what lies above each band, and then the bands can be summed at once.
#include "image/bands.hpp"

namespace treadle::image {
namespace {

constexpr std::int64_t kGpuBandRows = 16;
/// Of a row of a tile in local memory.
constexpr std::int64_t kTileBytes = 1024;

// Each `source` has four axes.

Array resultFor(const Array& source, DType type) {
  const Dims& shape = source.shape();
  return Array::empty({shape[0], shape[1] + 1, shape[2] + 1, shape[3]}, type, source.device());
}

Program programFor(const Array& source, DType type) {
  Program program;
  program.define("SOURCE", source.dtype()).define("SUM", isReal(type) ? type : compute::wordOf(sizeOf(type)));
  return program.define("CHANNELS", source.shape()[3]);
}

Array bandsOf(const Array& source, int rows, DType type) {
  return sumBands(Chain(source), rows, type, {"{0}"}).at(0, 0);
}

/// Without `tops`, it is one band.
Array integrateBands(const Array& source, DType type, const std::optional<Array>& tops) {
  Array out = resultFor(source, type);
  const auto height = static_cast<int>(source.shape()[1]);
  const int rows = tops ? kBandRows : height;
  const int bands = divideUp(height, rows);
  Program program = programFor(source, type).use(kernels::kIntegralCpu);
  program.launch(source.device(), "integrate", Range::ofGroups(source.shape()[0] * bands, 1), source, Placement(source),
                 tops.value_or(source), out, bands, rows);
  return out;
}

Array integrateOnCpu(const Array& source, DType type) {
  return integrateBands(source, type, integrateBands(bandsOf(source, kBandRows, type), type, {}));
}

Array integrateOnGpu(const Array& source, DType type) {
  const Device& device = source.device();
  const Dims& shape = source.shape();
  const std::int64_t width = groupItems(device, kTileBytes / static_cast<std::int64_t>(sizeOf(type)));
  const auto rows = static_cast<int>(std::min(kGpuBandRows, width));
  Program program = programFor(source, type);
  program.define("WIDTH", width).define("ROWS", rows).use(kernels::kIntegralGpu);

  const Array sums = bandsOf(source, rows, type);
  const Array tops = Array::empty(sums.shape(), type, device);
  const auto bands = static_cast<int>(sums.shape()[1]);
  const auto pitch = static_cast<int>(shape[2] * shape[3]);
  program.launch(device, "accumulate_bands", rangeOver(device, shape[0] * pitch), sums, tops, shape[0] * pitch, bands,
                 pitch);
  Array out = resultFor(source, type);
  program.launch(device, "integrate", Range::ofGroups(shape[0] * bands * shape[3], width), source, Placement(source),
                 tops, out, bands);
  return out;
}

}  // namespace

Array integral(const Chain& x, Depth depth) {
  requireType("integral", x.dtype(), kAllTypes);
  const DType type = depth.value_or(x.dtype() == DType::UInt8 ? DType::Int32 : DType::Float64);
  requireType(fmt::format("the integral of {}", x.dtype()), type,
              isReal(x.dtype()) ? kRealTypes : Types{DType::Int32, DType::Int64, DType::Float32, DType::Float64});
  const Array given = batchOf(x);
  const Array source = hasDensePixels(given) ? given : packed(given);
  return shapedAs(isCpu(x.device()) ? integrateOnCpu(source, type) : integrateOnGpu(source, type), formatOf(x));
}

}  // namespace treadle::image
