// The image is correlated with the template less its mean, which loses least to rounding. The sums of each window,
// from integrals, then give every method.
#include <cmath>
#include <numeric>

#include "image/bands.hpp"
#include "image/fourier.hpp"
#include "image/window.hpp"
#include "treadle/operations.hpp"

namespace treadle::image {
namespace {

/// Beyond so many pixels in the template, transforms are quicker.
constexpr int kMostDirectArea = 1200;

Chain channelOf(const Chain& x, int channel, DType type) {
  return combine({fmt::format("{{{}}}", channel)}, type, {x});
}

Chain correlateDirectly(const Chain& plane, const Chain& pattern, Size result) {
  const Window window{.size = formatOf(pattern).size, .anchor = {0, 0}, .border = Border::Replicate, .result = result};
  return foldWindow(plane, window, Fold::Sum, {readNumbers(pattern.run()), DType::Float32, /*areFixed=*/false});
}

Chain correlateByTransform(const Chain& plane, const Chain& pattern, Size result) {
  const Size size = formatOf(plane).size;
  const Size quick{static_cast<int>(quickLength(size.width)), static_cast<int>(quickLength(size.height))};
  const auto spectrumOf = [&](const Chain& x) {
    const Size own = formatOf(x).size;
    const Chain padded = copyMakeBorder(x, 0, quick.height - own.height, 0, quick.width - own.width, Border::Constant);
    return chainOf(
        asPairs(fourier(asComplex(batchOf(combine({"{0}", "0"}, DType::Float32, {padded}))), Direction::Forward)),
        formatOf(x));
  };
  const Chain product =
      combine({"({0} * {2} + {1} * {3}) * {4}", "({1} * {2} - {0} * {3}) * {4}"}, DType::Float32,
              {spectrumOf(plane), spectrumOf(pattern), Numbers{1.0 / quick.width / quick.height, DType::Float32}});
  const Array sums = asPairs(fourier(asComplex(batchOf(product)), Direction::Inverse));
  return region(chainOf(sums.slice(3, {0, 1}), formatOf(plane)), {0, 0}, result);
}

Chain windowSums(const Chain& x, Size window, Size result) {
  const Chain sums(integral(x, isReal(x.dtype()) ? DType::Float64 : DType::Int64));
  const auto corner = [&](int across, int down) { return region(sums, {across, down}, result); };
  Terms terms{corner(window.width, window.height), corner(0, window.height), corner(window.width, 0), corner(0, 0)};
  const DType real = widestReal(x.device());
  if (!isReal(x.dtype())) return map("({0} - {1}) - ({2} - {3})", real, terms);
  // What is no more than the rounding errors of the integral is a window of zeros. A band's first row owes
  // nothing to the row above it, so the two differ by the errors of a whole band.
  terms.emplace_back(Numbers{2.0 * (window.height + 2 + kBandRows) * std::numeric_limits<double>::epsilon(), real});
  return map("fabs(({0} - {1}) - ({2} - {3})) <= {4} * fabs({0}) ? 0 : ({0} - {1}) - ({2} - {3})", real, terms);
}

Chain sumOfChannels(const Chain& x, std::string_view formula, DType type, const Term& other) {
  const auto add = [formula, type](Code& code, Pixels pixels) {
    std::vector<std::string> terms(pixels[0].size());
    for (std::size_t channel = 0; channel < terms.size(); ++channel) terms[channel] = fill(formula, pixels, channel);
    return Pixel{code.let(type, fmt::to_string(fmt::join(terms, " + ")))};
  };
  return mix({x, other}, type, 1, Channels::Differ, add);
}

}  // namespace

Chain matchTemplate(const Chain& x, const Chain& pattern, Match method) {
  const Format& format = formatOf(x);
  const Size window = formatOf(pattern).size;
  requireType("match_template", format.type, {DType::UInt8, DType::Float32});
  require(pattern.dtype() == format.type && formatOf(pattern).channels == format.channels && !formatOf(pattern).isBatch,
          "the template is one image of the type and the channels of the other, not {} of {} beside {} of {}",
          pattern.dtype(), pattern.shape(), format.type, x.shape());
  require(window.width <= format.size.width && window.height <= format.size.height,
          "a template of {} does not fit into an image of {}", window, format.size);
  const Size size{format.size.width - window.width + 1, format.size.height - window.height + 1};
  const Chain source = stored(x);
  const DType real = widestReal(x.device());
  const double area = 1.0 * window.width * window.height;

  const Spread spread = meanStdDev(pattern).front();
  std::vector<double> negated;
  double variation = 0;
  double energy = 0;
  for (int channel = 0; channel < format.channels; ++channel) {
    negated.push_back(-spread.mean[channel]);
    variation += area * std::pow(spread.deviation[channel], 2);
    energy += area * (std::pow(spread.deviation[channel], 2) + std::pow(spread.mean[channel], 2));
  }
  const Chain centred = convert(convert(pattern, real, 1, Values(negated)), DType::Float32);
  const auto correlate = [&](int channel) {
    // Centred too, the image has smaller products.
    const Chain plane = convert(channelOf(source, channel, DType::Float32), {}, 1, negated[channel]);
    return (area <= kMostDirectArea ? correlateDirectly : correlateByTransform)(
        plane, channelOf(centred, channel, DType::Float32), size);
  };
  Chain covariance = correlate(0);
  for (int channel = 1; channel < format.channels; ++channel) covariance = add(covariance, correlate(channel));
  if (method == Match::CCoeff) return covariance;
  if (method == Match::CCoeffNormed && variation / area < std::numeric_limits<double>::epsilon())
    return map("1", DType::Float32, {covariance});

  const Chain sums = windowSums(source, window, size);
  const bool isCentred = method == Match::CCoeffNormed;
  const Chain score = isCentred ? covariance
                                : map("{0} + {1}", real,
                                      {covariance, sumOfChannels(sums, "{0} * {1}", real, Numbers{spread.mean, real})});
  if (method == Match::CCorr) return convert(score, DType::Float32);

  const DType wide = isReal(format.type) ? DType::Float64 : DType::Int32;
  const Chain squares = windowSums(sumOfChannels(source, "{1} * {0} * {0}", wide, Numbers{1, wide}), window, size);
  const bool isDistance = method <= Match::SqDiffNormed;
  const Chain means = sumOfChannels(sums, "{0} * {0} * {1}", real, Numbers{1 / area, real});
  const auto finish = [method, isDistance, isCentred](Code& code, Pixels pixels) {
    code.use(kernels::kScore);
    std::string value = fill(isDistance ? "fdim({1} + {2}, 2 * {0})" : "{0}", pixels, 0);
    if (method != Match::SqDiff) {
      value = fmt::format("normalized({}, {}, {})", value, fill(isCentred ? "{1}, {3}, {2}" : "{1}, 0, {2}", pixels, 0),
                          isDistance);
    }
    return Pixel{code.let(DType::Float32, value)};
  };
  Terms terms{score, squares, Numbers{isCentred ? variation : energy, real}};
  if (isCentred) terms.emplace_back(means);
  return mix(terms, DType::Float32, 1, Channels::Differ, finish);
}

}  // namespace treadle::image
