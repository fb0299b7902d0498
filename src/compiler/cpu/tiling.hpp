// How a group is cut into vectors.
#pragma once

#include <array>

#include "abi/job.hpp"
#include "compiler/passes/geometry.hpp"
#include "compiler/vectorizer/analysis/shape.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {

struct Tiling {
  /// Vectors of at most `width` lanes: no wider than the group, if its size is known.
  static Tiling of(unsigned width, const abi::Specialization& specialization);

  /// Each vector is one sub-group.
  static Tiling ofSubGroups(unsigned width, const abi::Specialization& specialization);

  LaneLayout layout;
  /// Vectors are runs of linear ids, which go on from the end of one row to the start of the next.
  bool isFlat = false;
  unsigned columnDimension = 0;
  unsigned rowDimension = 1;

  /// How far one vector reaches along a dimension.
  unsigned step(unsigned dimension) const;
  std::uint64_t vectorsIn(const abi::Size3& localSize) const;

  /// Of a work-item function's parameters, from lane to lane.
  llvm::SmallVector<Shape> parameterShapes() const;
};

/// Makes a work-item function's local ids those of a vector's first lane, and turns off the lanes beyond the group.
void spreadOverLanes(llvm::Function& item, const Tiling& tiling, const abi::Specialization& specialization);

}  // namespace treadle::compiler
