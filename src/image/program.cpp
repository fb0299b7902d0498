#include "image/program.hpp"

#include "treadle/operations.hpp"

namespace treadle::image {

using namespace compute;

Placement::Placement(const Array& batch)
    : start(batch.offset()),
      image(batch.shape()[0] == 1 ? 0 : batch.strides()[0]),
      row(batch.shape()[1] == 1 ? 0 : static_cast<int>(batch.strides()[1])),
      pixel(static_cast<int>(batch.shape()[2] == 1 ? batch.shape()[3] : batch.strides()[2])),
      channel(batch.shape()[3] == 1 ? 1 : static_cast<int>(batch.strides()[3])),
      width(static_cast<int>(batch.shape()[2])),
      height(static_cast<int>(batch.shape()[1])) {}

Program& Program::define(std::string_view name, std::string_view text) {
  append(definitions_, "#define ", name, ' ', text, '\n');
  return *this;
}

Program& Program::define(std::string_view name, std::int64_t value) {
  return define(name, fmt::format_int(value).c_str());
}

Program& Program::define(std::string_view definitions) {
  definitions_ += definitions;
  return *this;
}

Program& Program::use(const std::string_view& file) {
  if (std::ranges::count(files_, &file) == 0) files_.push_back(&file);
  return *this;
}

Program& Program::use(const Program& other) {
  for (const std::string_view* file : other.files_) use(*file);
  return define(other.definitions_);
}

const CompiledKernel& Program::kernel(const Device& device, std::string_view name) const {
  const std::string_view files(reinterpret_cast<const char*>(files_.data()), files_.size() * sizeof(void*));
  std::string key;
  key.reserve(definitions_.size() + name.size() + files.size());
  append(key, definitions_, name, files);
  return contextOf(device).programs.getOwn(std::move(key), [&] {
    Source source{std::string(name), definitions_};
    source.text.append(isCpu(device) ? "#define OFFSET long\n" : "#define OFFSET int\n").append(kernels::kFrame);
    for (const std::string_view* file : files_) source.text += *file;
    return source;
  });
}

std::int64_t groupItems(const Device& device, std::int64_t wanted) {
  return contextOf(device).properties.groupItems(wanted);
}

Range rangeOver(const Device& device, std::int64_t count) {
  const std::int64_t width = groupItems(device, 64);
  return Range::ofGroups(divideUp(count, width), width);
}

Array packed(const Array& array) {
  return array.isContiguous() && array.offset() == 0 ? array : astype(array, array.dtype());
}

std::vector<double> readNumbers(const Array& array) {
  const auto read = [&]<typename T>(T) {
    const std::vector<T> values =
        (array.dtype() == dtypeOf<T>() ? array : astype(array, dtypeOf<T>())).template toVector<T>();
    return std::vector<double>(values.begin(), values.end());
  };
  if (!isReal(array.dtype())) return read(std::int64_t());
  return array.dtype() == DType::Float64 ? read(double()) : read(float());
}

}  // namespace treadle::image
