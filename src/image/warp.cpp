// Operations that may take each pixel from anywhere.
#include <cmath>

#include "image/sampler.hpp"

namespace treadle::image {
namespace {

/// `place` gives an int2, in the units of kernels/warp.cl.
Chain warp(std::string_view operation, const Chain& x, Size size, const Sampling& sampling,
           std::function<std::string(Code&)> place) {
  const Format& format = formatOf(x);
  const int taps = tapsOf(sampling.interpolation);
  requireType(operation, format.type, taps == 1 ? kAllTypes : kFilterTypes);
  requireValues(sampling.value, format.channels);
  const auto write = [format, sampling, place = std::move(place)](Code& code) {
    code.define("BORDER", static_cast<int>(sampling.border));
    const Pixel outside = code.numbers(sampling.value, format.type, format.channels);
    code.before(fmt::format("const Source outside[] = {{{}}};", fmt::join(outside, ", ")));
    const std::string at = place(code);
    code.each(fmt::format("sample(&picture, {}, outside, sums);", at));
  };
  const Sampler sampler{&kernels::kWarp, taps, taps == 1 ? format.type : realFor(format.type)};
  return rounded(readSamples(x, size, sampler, {Walk::Reuse::Rows}, write), format.type,
                 format.type == DType::UInt8 && taps == 2);
}

std::vector<double> checkMatrix(std::string_view operation, const Matrix& matrix, int rows) {
  require(matrix.size == Size{3, rows}, "{} takes a matrix of {} rows and 3 columns, not {} and {}", operation, rows,
          matrix.size.height, matrix.size.width);
  requireFilled(matrix);
  require(std::ranges::all_of(matrix.values, [](double value) { return std::isfinite(value); }),
          "the matrix of {} is not finite", operation);
  return matrix.values;
}

// As in OpenCV, a singular matrix gives zeros.

std::vector<double> inverseOfAffine(const std::vector<double>& m) {
  const double determinant = m[0] * m[4] - m[1] * m[3];
  const double scale = determinant != 0 ? 1 / determinant : 0;
  std::vector<double> inverse{m[4] * scale, m[1] * -scale, 0, m[3] * -scale, m[0] * scale, 0};
  for (const int row : {0, 3}) inverse[row + 2] = -inverse[row] * m[2] - inverse[row + 1] * m[5];
  return inverse;
}

std::vector<double> inverseOfPerspective(const std::vector<double>& m) {
  const auto at = [&](int row, int column) { return m[row % 3 * 3 + column % 3]; };
  std::vector<double> inverse;
  for (int column = 0; column < 3; ++column) {
    for (int row = 0; row < 3; ++row)
      inverse.push_back(at(row + 1, column + 1) * at(row + 2, column + 2) -
                        at(row + 1, column + 2) * at(row + 2, column + 1));
  }
  const double determinant = m[0] * inverse[0] + m[1] * inverse[3] + m[2] * inverse[6];
  for (double& value : inverse) value *= determinant != 0 ? 1 / determinant : 0;
  return inverse;
}

/// The formula has {0} for the matrix.
Chain warpByMatrix(std::string_view operation, const Chain& x, const std::vector<double>& inverse, Size size,
                   const Sampling& sampling, const char* formula) {
  return warp(operation, x, size == Size() ? formatOf(x).size : size, sampling, [inverse, formula](Code& code) {
    return fmt::format(fmt::runtime(formula), code.table(inverse, widestReal(code.device()), "", false));
  });
}

}  // namespace

Chain warpAffine(const Chain& x, const Matrix& matrix, Size size, const Sampling& sampling, bool isInverse) {
  const std::vector<double> given = checkMatrix("warp_affine", matrix, 2);
  return warpByMatrix("warp_affine", x, isInverse ? given : inverseOfAffine(given), size, sampling,
                      "(int2)(affine({0}, x, y), affine({0} + 3, x, y))");
}

Chain warpPerspective(const Chain& x, const Matrix& matrix, Size size, const Sampling& sampling, bool isInverse) {
  const std::vector<double> given = checkMatrix("warp_perspective", matrix, 3);
  return warpByMatrix("warp_perspective", x, isInverse ? given : inverseOfPerspective(given), size, sampling,
                      "projected({0}, x, y)");
}

Chain remap(const Chain& x, const Chain& first, const std::optional<Chain>& second, const Sampling& sampling) {
  const Chain places = second ? merge({stored(first), stored(*second)}) : stored(first);
  const Format& format = formatOf(places);
  requireType("a map of remap", format.type, {DType::Float32});
  require(format.channels == 2, "the maps of remap have two channels together, not {}", format.channels);
  require(format.images == 1 || format.images == formatOf(x).images, "remap has {} maps for {} images", format.images,
          formatOf(x).images);
  return warp("remap", x, format.size, sampling, [places](Code& code) {
    const Pixel place = code.pixelOf(places.node());
    return fmt::format("(int2)(mapped({}), mapped({}))", place[0], place[1]);
  });
}

}  // namespace treadle::image
