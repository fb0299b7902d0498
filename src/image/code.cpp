#include "image/code.hpp"

#include <fmt/compile.h>

#include "compute/overlap.hpp"
#include "image/node.hpp"

namespace treadle::image {
namespace {

using namespace compute;

/// Up to this, a stride is built into the code, where it turns gathers into shuffles.
constexpr int kLargestKnownStride = 8;
constexpr std::size_t kMostLiterals = 49;
constexpr std::size_t kMostTableBytes = 200;

constexpr std::size_t kUsualArguments = 16;

PackedScalar pack(double value, DType type) { return {saturate(value, type), type}; }

}  // namespace

Code::Code(Device device, bool mergesChannels, const Array* out)
    : device_(std::move(device)), mergesChannels_(mergesChannels), out_(out) {
  for (std::string* text : {&parameters_, &before_, &each_}) text->reserve(kUsualTextBytes);
  arguments_.reserve(kUsualArguments);
  values_.reserve(kUsualTextBytes);
  written_.reserve(kUsualArguments);
}

std::string Code::freshName(char prefix) { return fmt::format(FMT_COMPILE("{}{}"), prefix, names_++); }

std::string Code::Image::at(int channel, std::string_view row) const {
  return fmt::format(FMT_COMPILE("OWN({}, {}, {}, {})"), elements, frame, row, channel);
}

std::string Code::Image::at(std::string_view column, std::string_view row) const {
  return fmt::format("{}[place({}, {}, {}, 0)]", elements, frame, column, row);
}

Pixel Code::load(const Image& image, DType type, int channels) {
  const int count = seen(channels);
  Pixel pixel(count);
  if (count == 1 || !image.isInterleaved) {
    for (int channel = 0; channel < count; ++channel) pixel[channel] = let(type, image.at(channel));
    return pixel;
  }
  const std::string vector = let(fmt::format(FMT_COMPILE("{}{}"), storedName(type), count),
                                 fmt::format(FMT_COMPILE("vload{}(0, &{})"), count, image.at(0)));
  for (int channel = 0; channel < count; ++channel)
    pixel[channel] = fmt::format(FMT_COMPILE("{}.s{}"), vector, channel);
  return pixel;
}

void Code::store(const Image& image, DType type, const Pixel& pixel) {
  if (pixel.size() == 1 || !image.isInterleaved) {
    for (int channel = 0; const std::string& value : pixel) append(each_, image.at(channel++), " = ", value, ';');
    return;
  }
  const fmt::format_int count(pixel.size());
  append(each_, "vstore", count.c_str(), "((", storedName(type), count.c_str(), ')');
  for (char before = '('; const std::string& value : pixel) append(each_, std::exchange(before, ','), value);
  append(each_, "), 0, &", image.at(0), ");");
}

Code::Image Code::readOwn(const Array& batch) {
  const auto steps = [](const Array& array) {
    const Placement placement(array);
    return std::tuple(placement.image, placement.row, placement.pixel, placement.channel, sizeOf(array.dtype()));
  };
  const bool isOut =
      out_ != nullptr && startTogether(batch, *out_) && batch.shape() == out_->shape() && steps(batch) == steps(*out_);
  readsOut_ = readsOut_ || isOut;
  return isOut ? bind(batch, "global const") : read(batch);
}

Code::Image Code::read(const Array& batch) {
  bytesRead_ += batch.size() * sizeOf(batch.dtype());
  return bind(out_ != nullptr ? apartFrom(batch, *out_) : batch, "global const");
}

Code::Image Code::bind(const Array& batch, std::string_view qualifiers) {
  const Placement placement(batch);
  Image image{pointerTo(batch, qualifiers), freshName('f'), placement.channel == 1};
  const std::string given = parameter("Placement", std::as_bytes(std::span(&placement, 1)));
  append(before_, "OPEN(", image.elements, ',', image.frame, ',', given);
  for (const auto& [stride, field] :
       {std::pair(mergesChannels_ ? 1 : placement.pixel, ".pixel"), std::pair(placement.channel, ".channel")}) {
    if (std::abs(stride) <= kLargestKnownStride) {
      append(before_, ',', fmt::format_int(stride).c_str());
    } else {
      append(before_, ',', given, field);
    }
  }
  before_ += ");";
  return image;
}

std::string Code::pointerTo(const Array& array, std::string_view qualifiers) {
  if (&memoryOf(array).context() != &contextOf(device_)) {
    throw std::invalid_argument(
        fmt::format("the arrays are on different devices: '{}' and '{}'", array.device().name(), device_.name()));
  }
  std::string name = freshName('p');
  append(parameters_, ',', qualifiers, ' ', storedName(array.dtype()), '*', name);
  arguments_.push_back({memoryOf(array).shared_from_this()});
  return name;
}

std::string Code::parameter(std::string_view type, std::span<const std::byte> value) {
  std::string name = freshName('p');
  append(parameters_, ',', type, ' ', name);
  arguments_.push_back({nullptr, value.size()});
  values_.insert(values_.end(), value.begin(), value.end());
  return name;
}

std::string Code::buffer(const Array& array) {
  return pointerTo(packed(out_ != nullptr ? apartFrom(array, *out_) : array), "global");
}

std::string Code::number(double value, DType type) { return parameter(storedName(type), pack(value, type).bytes()); }

Pixel Code::numbers(const Values& values, DType type, int channels) {
  Pixel pixel(seen(channels), number(values[0], type));
  for (int channel = 1; channel < std::min(seen(channels), values.size()); ++channel)
    pixel[channel] = number(values[channel], type);
  return pixel;
}

std::string Code::table(std::span<const double> values, DType type, std::string_view space, bool isFixed) {
  const bool isLiteral = isFixed && values.size() <= kMostLiterals;
  const bool isArgument = values.size() * sizeOf(type) <= kMostTableBytes;
  if (!space.empty()) define(space, isLiteral || isArgument ? "private" : "global");
  if (isLiteral) {
    std::string name = freshName('t');
    append(before_, "const ", storedName(type), ' ', name, "[] = {");
    for (const double value : values) fmt::format_to(std::back_inserter(before_), FMT_COMPILE("{},"), value);
    before_ += "};";
    return name;
  }

  std::vector<std::byte> bytes;
  bytes.reserve(values.size() * sizeOf(type));
  for (const double value : values) std::ranges::copy(pack(value, type).bytes(), std::back_inserter(bytes));
  if (!isArgument) return buffer(Array::upload(bytes.data(), {type, {std::ssize(values)}}, device_));
  const std::string name = freshName('T');
  types_ += fmt::format("typedef struct {{ {} values[{}]; }} {};", storedName(type), values.size(), name);
  return parameter(name, bytes) + ".values";
}

std::string Code::let(std::string_view type, std::string_view expression) {
  std::string name = freshName('v');
  append(each_, "const ", type, ' ', name, '=', expression, ';');
  return name;
}

Pixel Code::pixelOf(const Node& node) {
  const auto found = std::ranges::find(written_, &node, &std::pair<const Node*, Pixel>::first);
  if (found != written_.end()) return found->second;
  Pixel pixel = node.write(*this);
  written_.emplace_back(&node, pixel);
  return pixel;
}

Program Code::program() const {
  Program program;
  program.use(*this).define("TYPES", types_).define("PARAMETERS", parameters_);
  program.define("BEFORE", before_).define("EACH", each_).define("AFTER", after_);
  return program;
}

void Code::run(const CompiledKernel& kernel, const Range& range, const Argument& first) const {
  std::vector<Argument> arguments;
  arguments.reserve(1 + arguments_.size());
  arguments.push_back(first);
  for (std::span<const std::byte> rest = values_; const auto& [memory, bytes] : arguments_) {
    arguments.push_back(memory ? Argument::of(*memory) : Argument::of(rest.first(bytes)));
    rest = rest.subspan(bytes);
  }
  queueOf(device_).launch(kernel, range, arguments);
}

Pixel elementsOf(std::string_view array, int count) {
  Pixel pixel;
  for (int index = 0; index < count; ++index) pixel.push_back(fmt::format(FMT_COMPILE("{}[{}]"), array, index));
  return pixel;
}

}  // namespace treadle::image
