#include <cmath>
#include <numeric>

#include "image/bands.hpp"
#include "image/tally.hpp"

namespace treadle::image {
namespace {

/// For a tally of values, or of their squares.
DType sumTypeFor(const Chain& x, int power) {
  const int bits = 8 * static_cast<int>(sizeOf(x.dtype())) * power;
  if (isReal(x.dtype()) || bits > 32) return widestReal(x.device());
  return bits <= 16 ? DType::Int32 : DType::Int64;
}

std::string squareIn(DType type, std::string_view value) {
  return fmt::format("({0})({1}) * ({0})({1})", storedName(type), value);
}

template <typename Function>
auto eachOf(const Totals& totals, Function function) {
  Each<std::invoke_result_t<Function, std::int64_t>> results;
  for (std::int64_t image = 0; image < totals.images(); ++image) results.push_back(function(image));
  return results;
}

/// `distance` is a formula that is never negative.
Each<double> normOf(const Terms& terms, const std::string& distance, Norm kind, const Mask& mask) {
  const auto& x = std::get<Chain>(terms.front());
  requireType("norm", x.dtype(), kind == Norm::Hamming ? Types{DType::UInt8} : kAllTypes);
  const bool squares = kind == Norm::L2 || kind == Norm::L2Squared;
  const DType type = sumTypeFor(x, squares ? 2 : 1);
  const Totals totals(
      {kind == Norm::Inf ? Reduction::Max : Reduction::Sum, type, {squares ? squareIn(type, distance) : distance}},
      terms, mask);
  return eachOf(totals, [&](std::int64_t image) {
    const std::span<const double> channels = totals.channels(0, image);
    if (kind == Norm::Inf) return std::max(std::ranges::max(channels), 0.0);
    const double total = std::accumulate(channels.begin(), channels.end(), 0.0);
    return kind == Norm::L2 ? std::sqrt(total) : total;
  });
}

Moments completed(const Moments::Table& spatial) {
  constexpr std::array<std::array<int, 4>, 4> kBinomials{{{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}}};
  Moments moments{spatial};
  const double mass = spatial[0][0];
  const bool hasMass = std::abs(mass) > std::numeric_limits<double>::epsilon();
  const double x = hasMass ? spatial[1][0] / mass : 0;
  const double y = hasMass ? spatial[0][1] / mass : 0;
  for (int p = 0; p <= 3; ++p) {
    for (int q = 0; p + q <= 3; ++q) {
      double& central = moments.central[p][q];
      for (int i = 0; i <= p; ++i) {
        for (int j = 0; j <= q; ++j)
          central += kBinomials[p][i] * kBinomials[q][j] * std::pow(-x, p - i) * std::pow(-y, q - j) * spatial[i][j];
      }
      moments.normalized[p][q] = hasMass ? central / (mass * std::pow(std::abs(mass), 0.5 * (p + q))) : 0;
    }
  }
  return moments;
}

}  // namespace

Each<Values> sum(const Chain& x, const Mask& mask) {
  requireType("sum", x.dtype(), kAllTypes);
  const Totals totals({Reduction::Sum, sumTypeFor(x, 1), {"{0}"}}, {x}, mask);
  return eachOf(totals, [&](std::int64_t image) { return Values(totals.channels(0, image)); });
}

Each<std::int64_t> countNonZero(const Chain& x) {
  requireType("count_non_zero", x.dtype(), kAllTypes);
  requireChannels("count_non_zero", formatOf(x).channels, {1});
  const Totals totals({Reduction::Sum, DType::Int16, {"{0} != 0"}}, {x});
  return eachOf(totals, [&](std::int64_t image) { return static_cast<std::int64_t>(totals.channels(0, image)[0]); });
}

Each<Spread> meanStdDev(const Chain& x, const Mask& mask) {
  requireType("mean_std_dev", x.dtype(), kAllTypes);
  const DType type = sumTypeFor(x, 2);
  const Totals totals({Reduction::Sum, type, {"{0}", squareIn(type, "{0}"), "1"}}, {x}, mask);
  return eachOf(totals, [&](std::int64_t image) {
    const double count = std::max(totals.channels(2, image)[0], 1.0);
    std::vector<double> means;
    std::vector<double> deviations;
    for (int channel = 0; channel < formatOf(x).channels; ++channel) {
      const double mean = means.emplace_back(totals.channels(0, image)[channel] / count);
      deviations.push_back(std::sqrt(std::max(totals.channels(1, image)[channel] / count - mean * mean, 0.0)));
    }
    return Spread{Values(means), Values(deviations)};
  });
}

Each<Extremes> minMaxLoc(const Chain& x, const Mask& mask) {
  const DType type = x.dtype();
  requireType("min_max_loc", type, kAllTypes);
  requireChannels("min_max_loc", formatOf(x).channels, {1});
  // The greatest value is the least of those that have their order reversed.
  const std::string reversed = isReal(type) ? "-{0}" : fmt::format("({})~{{0}}", storedName(type));
  const Totals least({Reduction::Min, type, {"{0}", reversed}, /*keepsPlaces=*/true}, {x}, mask);
  return eachOf(least, [&](std::int64_t image) {
    const std::optional<Point> minAt = least.place(0, image);
    const std::optional<Point> maxAt = least.place(1, image);
    if (!minAt || !maxAt) return Extremes();
    const double opposite = least.channels(1, image)[0];
    const double most = isReal(type) ? -opposite : lowestOf(type) + highestOf(type) - opposite;
    return Extremes{least.channels(0, image)[0], most, *minAt, *maxAt};
  });
}

Each<double> norm(const Chain& x, Norm kind, const Mask& mask) {
  return normOf({x},
                kind == Norm::Hamming ? "popcount({0})"
                : isReal(x.dtype())   ? "fabs({0})"
                                      : "abs({0})",
                kind, mask);
}

Each<double> norm(const Chain& a, const Chain& b, Norm kind, const Mask& mask) {
  require(a.dtype() == b.dtype() && formatOf(a).channels == formatOf(b).channels,
          "norm takes images of one type and shape, not {} of {} and {} of {}", a.dtype(), a.shape(), b.dtype(),
          b.shape());
  const char* distance = isReal(a.dtype()) ? "fabs({0} - {1})" : "abs_diff({0}, {1})";
  return normOf({a, b}, kind == Norm::Hamming ? "popcount({0} ^ {1})" : distance, kind, mask);
}

Each<Moments> moments(const Chain& x, bool isBinary) {
  requireType("moments", x.dtype(), kFilterTypes);
  requireChannels("moments", formatOf(x).channels, {1});
  // The columns' moments in y are few enough for the host to weigh them by x.
  std::vector<std::string> formulas{isBinary ? "(Real)({0} != 0)" : "(Real){0}"};
  while (formulas.size() <= 3) formulas.push_back(formulas.back() + " * y");
  const Array bands = sumBands(x, kBandRows, widestReal(x.device()), formulas);
  const std::vector<double> columns = readNumbers(reduce(Reduction::Sum, bands, Dims{2}));

  const Format& format = formatOf(x);
  std::vector<Moments::Table> spatial(format.images);
  for (auto column = columns.begin(); const int q : {0, 1, 2, 3}) {
    for (Moments::Table& table : spatial) {
      for (int place = 0; place < format.size.width; ++place) {
        double term = *column++;
        for (int p = 0; p + q <= 3; ++p, term *= place) table[p][q] += term;
      }
    }
  }
  Each<Moments> results(spatial.size());
  std::ranges::transform(spatial, results.begin(), completed);
  return results;
}

}  // namespace treadle::image
