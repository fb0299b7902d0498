#include "driver/cpu/global_variables.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace treadle::driver {

HostMemory createGlobalVariables(const abi::Globals& globals) {
  constexpr std::size_t kPageBytes = 4096;
  if (globals.bytes == 0) return {};
  const auto isInside = [&](std::uint64_t at) { return at < globals.bytes && globals.bytes - at >= sizeof(void*); };
  if (globals.initial.size() > globals.bytes || !std::ranges::all_of(globals.pointers, isInside)) {
    throw abi::FormatError("the initial values of its variables lie outside them");
  }

  HostMemory block(globals.bytes, kPageBytes);
  std::byte* rest = std::ranges::copy(std::as_bytes(std::span(globals.initial)), block.data()).out;
  if (!block.isFresh()) std::fill(rest, block.data() + globals.bytes, std::byte{0});
  for (const std::uint64_t at : globals.pointers) {
    std::uintptr_t address = 0;
    std::memcpy(&address, block.data() + at, sizeof address);
    address += reinterpret_cast<std::uintptr_t>(block.data());
    std::memcpy(block.data() + at, &address, sizeof address);
  }
  return block;
}

}  // namespace treadle::driver
