#include "compiler/builtins/reference_image.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace treadle::test {
namespace {

constexpr std::string_view kComponents = "xyzw";

struct Tap {
  int index;
  Number weight;
};

std::vector<Tap> taps(SamplerState sampler, Number s, int size) {
  if (sampler.addressing == CL_ADDRESS_REPEAT) s -= std::floor(s);
  if (sampler.addressing == CL_ADDRESS_MIRRORED_REPEAT) s = std::abs(s - (2 * std::rint(s / 2)));
  const Number u = sampler.normalized ? s * size : s;

  const auto address = [&](Number whole) {
    if (sampler.addressing == CL_ADDRESS_REPEAT) return (static_cast<int>(whole) + size) % size;
    const bool border = sampler.addressing == CL_ADDRESS_CLAMP || sampler.addressing == CL_ADDRESS_NONE;
    return static_cast<int>(border ? std::clamp<Number>(whole, -1, size) : std::clamp<Number>(whole, 0, size - 1));
  };
  if (sampler.filter == CL_FILTER_NEAREST) return {{address(std::floor(u)), 1}};
  const Number low = std::floor(u - 0.5L);
  const Number fraction = u - 0.5L - low;
  return {{address(low), 1 - fraction}, {address(low + 1), fraction}};
}

std::size_t firstElement(const ReferenceImage& image, Position at) {
  return (at[0] + (image.extent[0] * (at[1] + (image.extent[1] * at[2])))) * image.elementsPerPixel();
}

Number fromSrgb(Number c) { return c <= 0.04045L ? c / 12.92L : std::pow((c + 0.055L) / 1.055L, 2.4L); }

Number toSrgb(Number c) { return c < 0.0031308L ? 12.92L * c : (1.055L * std::pow(c, 1 / 2.4L)) - 0.055L; }

Number fieldHighest(const ChannelType& type, std::size_t channel) { return std::exp2(type.fields.at(channel)) - 1; }

/// What a 1 in the field is worth in the element.
Number fieldUnit(const ChannelType& type, std::size_t channel) {
  return std::exp2(std::reduce(type.fields.begin() + channel + 1, type.fields.end()));
}

Number readChannel(const ReferenceImage& image, const Number* pixel, std::size_t channel) {
  const ChannelType& type = image.type;
  if (type.isPacked()) {
    const Number highest = fieldHighest(type, channel);
    return std::fmod(std::floor(*pixel / fieldUnit(type, channel)), highest + 1) / highest;
  }
  if (!type.normalized) return pixel[channel];
  const Number value = std::max(-1.0L, pixel[channel] / type.storage.highest());
  return image.order.srgb && channel < 3 ? fromSrgb(value) : value;
}

/// A packed channel comes at its place in the element.
Number encodeChannel(const ReferenceImage& image, Number value, std::size_t channel) {
  const ChannelType& type = image.type;
  if (type.storage.isFloating()) return type.storage.round(value);
  if (image.order.srgb && channel < 3) value = toSrgb(value);
  const Number highest = type.isPacked() ? fieldHighest(type, channel) : type.storage.highest();
  const Number whole = type.normalized ? std::rint(kFloat.round(value * highest)) : value;
  const Number stored = type.storage.wrap(static_cast<Wide>(type.storage.saturate(whole)));
  return type.isPacked() ? std::min(stored, highest) * fieldUnit(type, channel) : stored;
}

}  // namespace

bool ReferenceImage::contains(Position position) const {
  return std::ranges::equal(position, extent, [](int index, int size) { return index >= 0 && index < size; });
}

Color ReferenceImage::read(Position position) const {
  if (!contains(position)) {
    const bool opaque = order.color.back() == '1';
    return {0, 0, 0, opaque ? 1.0L : 0.0L};
  }
  Color color{};
  std::ranges::transform(order.color, color.begin(), [&](char source) -> Number {
    if (source == '0' || source == '1') return source - '0';
    return readChannel(*this, &elements[firstElement(*this, position)], kComponents.find(source));
  });
  return color;
}

Color ReferenceImage::sample(SamplerState sampler, std::array<Number, 3> coordinates) const {
  std::array<std::vector<Tap>, 3> axes;
  for (int axis = 0; axis < 3; ++axis) {
    const auto layer = static_cast<int>(std::clamp<Number>(std::rint(coordinates[axis]), 0, extent[axis] - 1));
    axes[axis] = axis < dimensions ? taps(sampler, coordinates[axis], extent[axis]) : std::vector<Tap>{{layer, 1}};
  }
  Color sum{};
  for (const Tap& x : axes[0]) {
    for (const Tap& y : axes[1]) {
      for (const Tap& z : axes[2]) {
        const Color color = read({x.index, y.index, z.index});
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += x.weight * y.weight * z.weight * color[i];
      }
    }
  }
  return sum;
}

void ReferenceImage::write(Position position, Color color) {
  if (!contains(position)) return;
  Number* pixel = &elements[firstElement(*this, position)];
  std::fill_n(pixel, elementsPerPixel(), -0.0L);
  for (std::size_t channel = 0; channel < order.stored.size(); ++channel) {
    pixel[type.isPacked() ? 0 : channel] +=
        encodeChannel(*this, color[kComponents.find(order.stored[channel])], channel);
  }
}

}  // namespace treadle::test
