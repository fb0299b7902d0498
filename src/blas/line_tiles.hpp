// The host's side of kernels/line_tiles.cl and kernels/group_tiles.cl.
#pragma once

#include <cstdint>
#include <string>

#include "blas/stored.hpp"
#include "compute/queue.hpp"

namespace treadle::blas {

struct TileShape {
  std::uint16_t lines = 1;
  std::uint16_t length = 1;
  // Of a group.
  std::uint16_t itemsAlong = 1;
  std::uint16_t itemsDown = 1;
  std::uint16_t hasUnitStep = 1;
  /// With it, a work-item of a CPU has a tile to itself.
  std::uint16_t vectorBytes = 0;

  enum class Use : std::uint8_t { Product, Update };

  static TileShape of(const Lines& a, DType type, Use use, const compute::Properties& device);

  [[nodiscard]] std::int64_t across(const Lines& a) const;
  [[nodiscard]] std::int64_t blocks(const Lines& a) const;
  [[nodiscard]] compute::Range range(const Lines& a) const;
  [[nodiscard]] std::string definitions() const;
  /// With the definitions for its elements, and the kernel for this form.
  [[nodiscard]] std::string source(DType type, std::string_view forThreads, std::string_view forGroups) const;
};

}  // namespace treadle::blas
