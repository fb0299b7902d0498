// Makes one kernel of the pending work below a tensor.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "nn/tensor/data.hpp"
#include "nn/tensor/kernel.hpp"

namespace treadle::nn {

/// Into new memory, which is laid out as suits the work.
Array evaluate(const Tensor& x);
/// `out` has the shape of x, and any strides.
void evaluateInto(const Tensor& x, const Array& out);

/// Computes first what others hold too, so that nothing is computed twice.
void detachShared(const Tensor& x);

/// What a fold of nothing gives, in OpenCL C.
std::string identityOf(Fold kind, DType dtype);

class Fusion {
 public:
  static constexpr std::int64_t kRunLanes = 8;

  /// Without `out`, it makes one.
  Fusion(const Tensor& root, std::optional<Array> out);

  /// With the shape of the root.
  [[nodiscard]] const Array& out() const { return out_; }
  void run() const;
  /// For a head whose kernel cannot end in formulas. `write` is given an array for its results.
  /// Unless it `converts`, that has the head's own type.
  void runAfter(const std::function<void(const Array&)>& write, bool converts = false) const;

  /// The kernel may then call `Row locate(uint row, ARGUMENTS)`, and `finish(Row, long column, head, ARGUMENTS)`, which
  /// stores what becomes of the head's result there.
  void attachTo(Kernel& kernel) const;
  /// Whether each kRunLanes columns are one aligned vector, wherever they differ.
  [[nodiscard]] bool isInRuns() const;
  /// Then `finish_run(Row, long column, const heads*, ARGUMENTS)` takes RUN_LANES at once, in place of `finish`.
  void attachInRuns(Kernel& kernel) const;
  /// As attachTo, but `finish` returns the value. `out` is not written.
  void attachAsFunction(Kernel& kernel) const;

 private:
  /// One value of the kernel.
  struct Term {
    const Tensor::Data* data;
    std::vector<std::size_t> operands{};
    std::optional<std::size_t> place{};  ///< If it is read from memory.
    std::optional<Scalar> number{};
  };
  /// The strides of each place.
  struct Axis {
    std::int64_t extent = 1;
    std::vector<std::int64_t> strides{};
  };

  std::size_t add(const Tensor& x, const Dims& shape);
  Array prepare(const Tensor& root, std::optional<Array> out);
  [[nodiscard]] Dims chooseOrder() const;
  void arrange(const Dims& order);
  [[nodiscard]] std::int64_t rowCount() const;

  void passPlaces(Kernel& kernel) const;
  [[nodiscard]] std::string element(std::size_t place) const;
  [[nodiscard]] std::string statementsFor(std::size_t last, bool inRuns = false) const;
  [[nodiscard]] std::string locating() const;
  [[nodiscard]] std::string body() const;

  std::vector<Term> terms_;
  std::unordered_map<const Tensor::Data*, std::size_t> known_;
  const Tensor::Data* head_ = nullptr;
  std::optional<std::int64_t> foldedLength_;
  Dims domain_;
  /// The memory that is read, and last the result's, as views of the domain.
  std::vector<Array> places_;
  Axis column_;
  /// What a work-item folds alone, when its neighbours have other rows.
  std::optional<Axis> depth_;
  std::vector<Axis> rows_;  ///< The innermost first.
  Array out_;
};

}  // namespace treadle::nn
