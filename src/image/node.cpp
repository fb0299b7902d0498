#include "image/node.hpp"

#include <ranges>
#include <tuple>

namespace treadle::image {
namespace {

constexpr int kImageBytes = 56;
constexpr int kReaderBytes = 400;
constexpr int kStepBytes = 8;
/// The rest is for the last step, and for the kernel itself.
constexpr int kMostArgumentBytes = 840;

Chain leaf(const Array& batch, const Format& format) {
  compute::requireSupport(compute::contextOf(batch.device()).properties, format.type);
  const auto write = [batch, format](Code& code) {
    return code.load(code.readOwn(batch), format.type, format.channels);
  };
  return Chain(
      std::make_shared<Node>(Node{batch.device(), format, write, hasDensePixels(batch), kImageBytes, nullptr, batch}));
}

Format formatLike(const Array& batch, const Format& like) {
  Format format = formatOf(batch);
  format.isBatch = like.isBatch;
  return format;
}

/// Runs those that do not fit into one kernel with the ones before them.
void makeRoom(Terms& terms) {
  const Walk* walk = nullptr;
  int bytes = kImageBytes * static_cast<int>(terms.size());
  for (Term& term : terms) {
    auto* chain = std::get_if<Chain>(&term);
    if (chain == nullptr) continue;
    const Node& node = chain->node();
    if ((node.walk && walk != nullptr && node.walk.get() != walk) || bytes + node.argumentBytes > kMostArgumentBytes)
      *chain = stored(*chain);
    if (chain->node().walk) walk = chain->node().walk.get();
    bytes += chain->node().argumentBytes - kImageBytes;
  }
}

void absorb(Node& step, const Node& operand, int channels) {
  const Format& format = operand.format;
  require(format.size == step.format.size, "the images have different sizes: {} and {}", step.format.size, format.size);
  require(!format.isBatch || !step.format.isBatch || format.images == step.format.images,
          "the batches have different lengths: {} and {}", step.format.images, format.images);
  if (format.isBatch) {
    step.format.isBatch = true;
    step.format.images = format.images;
  }
  step.mergesChannels = step.mergesChannels && operand.mergesChannels && format.channels == channels;
  step.argumentBytes += operand.argumentBytes;
  if (operand.walk) step.walk = operand.walk;
}

std::string fillWith(std::string_view formula, auto&& expressions) {
  std::array<std::string_view, kMaxChannels * kMaxChannels> all;
  for (std::size_t index = 0; const std::string_view each : expressions) all.at(index++) = each;
  return std::apply([&](const auto&... each) { return fmt::format(fmt::runtime(formula), each...); }, all);
}

}  // namespace

Chain::Chain(const Array& image) : Chain(leaf(asBatch(image), formatOf(image))) {}

Dims Chain::shape() const { return node_->format.shape(); }
DType Chain::dtype() const { return node_->format.type; }
const Device& Chain::device() const { return node_->device; }

bool hasDensePixels(const Array& batch) {
  const Placement placement(batch);
  return placement.channel == 1 && placement.pixel == batch.shape()[3];
}

Array batchOf(const Chain& x) { return x.node().stored ? *x.node().stored : asBatch(x.run()); }
Chain chainOf(const Array& batch, const Format& like) { return leaf(batch, formatLike(batch, like)); }

Chain region(const Chain& x, Point corner, Size size) {
  return chainOf(batchOf(x).slice(1, {corner.y, corner.y + size.height}).slice(2, {corner.x, corner.x + size.width}),
                 formatOf(x));
}

Chain reader(const Device& device, const Format& format, const Walk& walk, bool mergesChannels, Writer write) {
  compute::requireSupport(compute::contextOf(device).properties, format.type);
  return Chain(std::make_shared<Node>(
      Node{device, format, std::move(write), mergesChannels, kReaderBytes, std::make_shared<Walk>(walk)}));
}

Chain mix(Terms terms, DType type, int channels, Channels treatment, Mixer mixer) {
  makeRoom(terms);
  const Node& first = std::get<Chain>(*std::ranges::min_element(terms, {}, &Term::index)).node();
  const int given = first.format.channels;
  Node step{first.device, first.format.with(type, channels), {}, treatment == Channels::Alike, kStepBytes};
  const compute::Properties& device = compute::contextOf(step.device).properties;
  compute::requireSupport(device, type);
  for (const Term& term : terms) {
    if (const auto* chain = std::get_if<Chain>(&term)) {
      absorb(step, chain->node(), given);
      continue;
    }
    const auto& [values, as] = std::get<Numbers>(term);
    compute::requireSupport(device, as);
    requireValues(values, given);
    step.mergesChannels = step.mergesChannels && values.size() == 1;
    step.argumentBytes += values.size() * static_cast<int>(sizeof(double));
  }

  step.write = [terms = std::move(terms), mixer = std::move(mixer), given](Code& code) {
    std::vector<Pixel> pixels;
    pixels.reserve(terms.size());
    for (const Term& term : terms) {
      const auto* numbers = std::get_if<Numbers>(&term);
      pixels.push_back(numbers != nullptr ? code.numbers(numbers->values, numbers->type, given)
                                          : code.pixelOf(std::get<Chain>(term).node()));
    }
    return mixer(code, pixels);
  };
  return Chain(std::make_shared<Node>(std::move(step)));
}

std::string fill(std::string_view formula, Pixels pixels, std::size_t channel) {
  return fillWith(formula, pixels | std::views::transform([channel](const Pixel& pixel) -> std::string_view {
                             return pixel[pixel.size() == 1 ? 0 : channel];
                           }));
}

Chain map(std::string formula, DType type, Terms terms) {
  const auto mixer = [formula = std::move(formula), type](Code& code, Pixels pixels) {
    Pixel result;
    result.reserve(pixels.front().size());
    for (std::size_t channel = 0; channel < pixels.front().size(); ++channel)
      result.push_back(code.let(type, fill(formula, pixels, channel)));
    return result;
  };
  return mix(std::move(terms), type, 0, Channels::Alike, mixer);
}

Chain combine(std::vector<std::string> formulas, DType type, Terms terms) {
  const int channels = static_cast<int>(formulas.size());
  const auto mixer = [formulas = std::move(formulas), type](Code& code, Pixels pixels) {
    Pixel result;
    result.reserve(formulas.size());
    for (const std::string& formula : formulas)
      result.push_back(code.let(type, fillWith(formula, std::views::join(pixels))));
    return result;
  };
  return mix(std::move(terms), type, channels, Channels::Differ, mixer);
}

Chain checkMask(const Chain& mask) {
  requireType("a mask", mask.dtype(), {DType::UInt8, DType::Bool});
  require(formatOf(mask).channels == 1, "a mask has one channel, not {}", formatOf(mask).channels);
  return mask;
}

}  // namespace treadle::image
