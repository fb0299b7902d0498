// Permutes runs in place, by following cycles: each run is read once and written once.
#pragma once

#include <cstdint>

#include "transpose/cycle_table.hpp"
#include "treadle/array.hpp"

namespace treadle::transposition {

class Cycles {
 public:
  /// `runs` says where the runs go, and each has `length` elements.
  Cycles(const Device& device, const Permutation& runs, std::int64_t length, Rotation rotation = {});

  [[nodiscard]] std::int64_t scratchElements() const { return open_ * length_; }
  [[nodiscard]] std::int64_t tableBytes() const { return table_.size(); }

  /// Both are rows of elements.
  void run(const Array& data, const Array& scratch) const;

 private:
  Cycles(const Device& device, const SlotMap& map, std::int64_t length, const CycleTable& table);

  void launch(const Array& data, const Array& scratch, std::int64_t segments, bool saves) const;

  SlotMap map_;
  std::int64_t length_;
  std::int64_t segments_;
  std::uint32_t open_;
  Array table_;
};

}  // namespace treadle::transposition
