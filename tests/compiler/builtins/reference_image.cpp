#include "compiler/builtins/reference_image.hpp"

#include <algorithm>
#include <cmath>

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

std::size_t firstChannel(const ReferenceImage& image, Position at) {
  return (at[0] + (image.extent[0] * (at[1] + (image.extent[1] * at[2])))) * image.order.stored.size();
}

}  // namespace

bool ReferenceImage::contains(Position position) const {
  return std::ranges::equal(position, extent, [](int index, int size) { return index >= 0 && index < size; });
}

Color ReferenceImage::read(Position position) const {
  if (!contains(position)) {
    const bool opaque = order.code == CL_R || order.code == CL_RG || order.code == CL_LUMINANCE;
    return {0, 0, 0, opaque ? 1.0L : 0.0L};
  }
  Color color{};
  std::ranges::transform(order.color, color.begin(), [&](char source) -> Number {
    if (source == '0' || source == '1') return source - '0';
    const Number channel = channels[firstChannel(*this, position) + kComponents.find(source)];
    return type.normalized ? std::max(-1.0L, channel / type.storage.highest()) : channel;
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
  std::ranges::transform(order.stored, &channels[firstChannel(*this, position)], [&](char source) {
    const Number value = color[kComponents.find(source)];
    if (type.storage.isFloating()) return type.storage.round(value);
    const Number whole = type.normalized ? std::rint(kFloat.round(value * type.storage.highest())) : value;
    return type.storage.wrap(static_cast<Wide>(type.storage.saturate(whole)));
  });
}

}  // namespace treadle::test
