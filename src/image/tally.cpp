#include "image/tally.hpp"

namespace treadle::image {
namespace {

constexpr int kFewestTallied = 16;
/// A sum of more would lose too many digits, on a device without doubles.
constexpr int kMostFloats = 64;

/// As in kernels/tally.cl.
struct Parts {
  int across;
  int down;
  Size part;
  Size image;
};

Parts partsOf(const Tally& tally, const Format& format, int width, const Device& device) {
  const int most = tally.how == Reduction::Sum && tally.type == DType::Float32 ? kMostFloats : kMostTallied;
  const Size size = format.size;
  const std::int64_t wanted =
      divideUp((isCpu(device) ? 8 : 2) * compute::contextOf(device).properties.computeUnits, format.images);
  // A CPU wants long rows. A GPU wants several, and few totals to send.
  const int steps = isCpu(device) ? most : 4;
  const int partWidth = std::min(size.width, steps * width);
  const int across = divideUp(size.width, partWidth);
  const int ofRow = divideUp(partWidth, width);
  const auto even = static_cast<int>(divideUp<std::int64_t>(size.height, divideUp<std::int64_t>(wanted, across)));
  const int partHeight = std::clamp(even, divideUp(kFewestTallied, ofRow), most / ofRow);
  return {across, divideUp(size.height, partHeight), {partWidth, partHeight}, size};
}

double neutralOf(const Tally& tally) {
  if (tally.how == Reduction::Sum) return 0;
  return tally.how == Reduction::Min ? highestOf(tally.type) : lowestOf(tally.type);
}

/// A step whose code absorbs each formula's value for each channel.
Chain absorbing(const Tally& tally, Terms terms, const Mask& mask) {
  if (mask) terms.emplace_back(checkMask(*mask));
  for (Term& term : terms) {
    if (auto* chain = std::get_if<Chain>(&term); chain != nullptr && chain->node().walk) *chain = stored(*chain);
  }
  const auto write = [&tally, isMasked = mask.has_value()](Code& code, Pixels pixels) {
    const std::string counts = isMasked ? pixels.back()[0] + " != 0" : "true";
    for (int index = 0; const std::string& formula : tally.formulas) {
      for (std::size_t channel = 0; channel < pixels.front().size(); ++channel) {
        const std::string value = code.let(tally.type, fill(formula, pixels, channel));
        code.each(fmt::format("ABSORB({}, {}, {})", index++, value, counts));
      }
    }
    return Pixel();
  };
  return mix(std::move(terms), tally.type, 0, Channels::Differ, write);
}

}  // namespace

Totals::Totals(const Tally& tally, Terms terms, const Mask& mask) : formulas_(std::ssize(tally.formulas)) {
  const Chain step = absorbing(tally, std::move(terms), mask);
  const Device& device = step.device();
  const Format& format = formatOf(step);
  channels_ = format.channels;
  const std::int64_t count = formulas_ * channels_;
  const auto width = static_cast<int>(groupItems(device, isCpu(device) ? 32 : 256));
  const Parts parts = partsOf(tally, format, width, device);
  const std::int64_t partsOfImage = std::int64_t{parts.across} * parts.down;
  const std::int64_t numbers = tally.keepsPlaces ? 3 : 1;
  const DType wide = isReal(tally.type) ? widestReal(device) : DType::Int64;
  const Array results = Array::empty({format.images * partsOfImage * count * numbers}, wide, device);

  Code code(device, /*mergesChannels=*/false, nullptr);
  code.before(fmt::format("global Wide* results = {};", code.buffer(results)));
  code.define("NEUTRAL", code.number(neutralOf(tally), tally.type));
  code.pixelOf(step.node());
  Program program = code.program();
  program.define("WIDTH", width).define("COUNT", count).define("TOTAL", tally.type).define("WIDE", wide);
  if (tally.how != Reduction::Sum) program.define("BEATS", tally.how == Reduction::Min ? "<" : ">");
  program.define("KEEPS_PLACES", tally.keepsPlaces).use(kernels::kTally);
  code.run(program.kernel(device, "tally"), Range::ofGroups(format.images * partsOfImage, width),
           compute::toArgument(parts));

  values_.assign(format.images * count, neutralOf(tally));
  places_.resize(values_.size());
  const std::vector<double> read = readNumbers(results);
  std::span unread(read);
  for (std::int64_t part = 0; part < format.images * partsOfImage; ++part) {
    const std::int64_t first = part / partsOfImage * count;
    for (std::int64_t index = first; index < first + count; ++index, unread = unread.subspan(numbers))
      absorb(tally, index, unread.first(numbers));
  }
}

void Totals::absorb(const Tally& tally, std::int64_t index, std::span<const double> result) {
  double& total = values_[index];
  if (tally.how == Reduction::Sum) {
    total += result[0];
    return;
  }
  const bool beats = tally.how == Reduction::Min ? result[0] < total : result[0] > total;
  if (tally.keepsPlaces && result[1] >= 0) {
    const Point at{static_cast<int>(result[2]), static_cast<int>(result[1])};
    std::optional<Point>& place = places_[index];
    if (!place || beats || (result[0] == total && std::pair(at.y, at.x) < std::pair(place->y, place->x))) place = at;
  }
  if (beats) total = result[0];
}

}  // namespace treadle::image
