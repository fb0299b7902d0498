// Reduces images: the host's side of kernels/tally.cl.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/node.hpp"
#include "treadle/operations.hpp"

namespace treadle::image {

inline constexpr int kMostTallied = 4096;

struct Tally {
  Reduction how;                      ///< Sum, Min or Max. The last two pass over NaNs.
  DType type;                         ///< That holds the total of kMostTallied.
  std::vector<std::string> formulas;  ///< As for `map`.
  bool keepsPlaces = false;
};

class Totals {
 public:
  Totals(const Tally& tally, Terms terms, const Mask& mask = {});

  [[nodiscard]] std::int64_t images() const { return std::ssize(values_) / (formulas_ * channels_); }
  [[nodiscard]] std::span<const double> channels(int formula, std::int64_t image) const {
    return std::span(values_).subspan(indexOf(formula, image), channels_);
  }
  /// Where the first channel first has its extreme, if the tally keeps places and any pixel counts.
  [[nodiscard]] std::optional<Point> place(int formula, std::int64_t image) const {
    return places_[indexOf(formula, image)];
  }

 private:
  [[nodiscard]] std::int64_t indexOf(int formula, std::int64_t image) const {
    return (image * formulas_ + formula) * channels_;
  }
  void absorb(const Tally& tally, std::int64_t index, std::span<const double> result);

  std::int64_t formulas_;
  std::int64_t channels_ = 1;
  std::vector<double> values_;
  std::vector<std::optional<Point>> places_;
};

}  // namespace treadle::image
