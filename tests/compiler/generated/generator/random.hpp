// Seeded choices. The standard distributions differ between libraries, and a seed must always give the same kernel.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace treadle::generated {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// Both ends are included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(bits() % (high - low + 1));
  }
  int below(int count) { return static_cast<int>(bits() % count); }
  bool percent(int chance) { return below(100) < chance; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[bits() % choices.size()];
  }

  template <typename T>
  T pick(const std::vector<T>& choices) {
    return choices.at(bits() % choices.size());
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace treadle::generated
