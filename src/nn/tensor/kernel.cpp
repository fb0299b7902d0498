#include "nn/tensor/kernel.hpp"

#include <algorithm>
#include <limits>

#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "compute/require.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

constexpr std::int64_t kMostGroups = std::numeric_limits<std::int32_t>::max();

template <typename T>
std::vector<std::byte> bytesOf(std::span<const T> values) {
  const std::span bytes = std::as_bytes(values);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

void Kernel::declare(std::string_view type, std::string_view name, Parameter parameter) {
  const std::string_view comma = parameters_.empty() ? "" : ", ";
  fmt::format_to(std::back_inserter(declarations_), "{}{} {}", comma, type, name);
  fmt::format_to(std::back_inserter(names_), "{}{}", comma, name);
  parameters_.push_back(std::move(parameter));
}

Kernel& Kernel::buffer(std::string_view name, const Array& array, bool isWritten) {
  requireSupport(target().properties(), array.dtype());
  declare(fmt::format("global {}{}* restrict", isWritten ? "" : "const ", storedName(array.dtype())), name,
          {.array = array});
  return *this;
}

Kernel& Kernel::image(std::string_view name, const Array& array) {
  const auto pixels = memoryOf(array).bytes() / (4 * sizeOf(array.dtype()));
  const auto most = info<std::size_t>(contextOf(target().device).device, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE);
  require(pixels <= std::min<std::size_t>(most, std::numeric_limits<std::int32_t>::max()),
          "{} needs an image of {} pixels, and {} allows {}", target().layer, pixels, target().device.name(), most);
  const cl_channel_type type = array.dtype() == DType::Float16 ? CL_HALF_FLOAT : CL_FLOAT;
  declare("read_only image1d_buffer_t", name, {.array = array, .imageType = type});
  return *this;
}

Kernel& Kernel::map(std::string_view name, const Array& array, const cl_tensor_map_treadle& map) {
  declare("treadle_tensor_map", name, {.array = array, .bytes = bytesOf<cl_tensor_map_treadle>({&map, 1})});
  return *this;
}

Kernel& Kernel::read(std::string_view name, const Tensor& x) { return view(name, contiguous(x).array(), false); }
Kernel& Kernel::memory(std::string_view name, const Array& array) { return view(name, array, true); }

Kernel& Kernel::view(std::string_view name, const Array& array, bool isWritten) {
  buffer(fmt::format("{}_memory", name), array, isWritten);
  pass(fmt::format("{}_offset", name), array.offset());
  const std::string element = fmt::format("{0}_memory[{0}_offset + (i)]", name);
  macros_ += fmt::format("#define {0}_t {1}\n#define {0}(i) {2}\n#define set_{0}(i, value) ({3} = {4})\n", name,
                         storedName(workingOf(array.dtype())), decode(array.dtype(), element), element,
                         encode(array.dtype(), "(value)"));
  return *this;
}

Kernel& Kernel::pass(std::string_view name, std::int64_t value) {
  declare("long", name, {.bytes = bytesOf<std::int64_t>({&value, 1})});
  return *this;
}

Kernel& Kernel::pass(std::string_view name, const Dims& values) {
  std::vector<std::int64_t> padded(values.begin(), values.end());
  padded.resize(powerOfTwoAbove(std::max<std::int64_t>(std::ssize(values), 4)));
  declare(fmt::format("long{}", padded.size()), name, {.bytes = bytesOf<std::int64_t>(padded)});
  return *this;
}

Kernel& Kernel::pass(std::string_view name, const Scalar& value, DType dtype) {
  requireSupport(target().properties(), dtype);
  declare(storedName(workingOf(dtype)), name, {.bytes = bytesOf(PackedScalar(value, dtype).bytes())});
  return *this;
}

Kernel& Kernel::define(std::string_view name, std::int64_t value) {
  macros_ += compute::define({{name, value}});
  return *this;
}

Kernel& Kernel::add(std::string_view text) {
  text_ += text;
  return *this;
}

Kernel& Kernel::guard(const std::string& reason) {
  Faults& faults = target().faults;
  buffer("fault_flag", faults.flag(target().device), /*isWritten=*/true);
  macros_ += "#define FAULT() (*fault_flag = fault_code)\n";
  return pass("fault_code", faults.codeOf(fmt::format("{}: {}", target().layer, reason)));
}

void Kernel::run(std::int64_t rows, std::int64_t columns) {
  if (rows == 0 || columns == 0) return;
  const Properties& device = target().properties();
  const std::int64_t items = device.groupItems(device.isGpu ? 256 : 2048);
  const std::int64_t width = std::clamp(powerOfTwoAbove(columns), device.isGpu ? 1 : target().lanes(), items);
  const std::int64_t height = items / width;
  const std::int64_t across = divideUp(columns, width);
  require(rows <= std::numeric_limits<std::uint32_t>::max() && divideUp(rows, height) <= kMostGroups / across,
          "{} rows of {} are too many for one launch", rows, columns);
  pass("all_rows", rows).pass("all_columns", columns).pass("groups_across", across);
  macros_ += "#define KERNEL kernel\n";
  launch(Range::ofGroups(divideUp(rows, height) * across, width, height));
}

void Kernel::runGroups(std::int64_t groups, std::int64_t lanes, std::int64_t slices) {
  if (groups == 0) return;
  require(groups <= kMostGroups, "{} groups are too many for one launch", groups);
  const Properties& device = target().properties();
  define("LANES", lanes).define("SLICES", slices);
  const bool isOneVector = lanes == target().lanes() && std::ranges::count(device.subGroupSizes, lanes) != 0;
  define("IS_ONE_SUB_GROUP", isOneVector ? 1 : 0);
  macros_ += fmt::format("#define KERNEL kernel __attribute__((reqd_work_group_size(LANES, SLICES, 1){}))\n",
                         isOneVector ? ", intel_reqd_sub_group_size(LANES)" : "");
  launch(Range::ofGroups(groups, lanes, slices));
}

void Kernel::launch(const Range& range) {
  const std::string preamble =
      fmt::format("#define PARAMETERS {}\n#define ARGUMENTS {}\n{}{}", declarations_, names_, macros_, text_);
  // The sources are embedded, so their addresses tell them apart.
  const std::string key = fmt::format("{} {} {}", fmt::ptr(&source_.front()), name_, preamble);
  const CompiledKernel& kernel = contextOf(target().device).programs.getOwn(key, [&] {
    return Source{std::string(name_), fmt::format("{}{}{}", kernels::kFunctions, preamble, source_)};
  });
  std::vector<Argument> arguments;
  arguments.reserve(parameters_.size());
  for (const auto& [array, bytes, imageType] : parameters_) {
    arguments.push_back(
        {array ? &memoryOf(*array) : nullptr, bytes.size(), bytes.empty() ? nullptr : bytes.data(), imageType});
  }
  queueOf(target().device).launch(kernel, range, arguments);
}

Array allocate(const Dims& shape, DType dtype) { return Array::empty(shape, dtype, target().device); }

Array copyOf(const Tensor& x) {
  Array copy = allocate(x.shape(), x.dtype());
  evaluateInto(x, copy);
  return copy;
}

}  // namespace treadle::nn
