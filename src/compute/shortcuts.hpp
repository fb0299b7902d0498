// Remembers the launches of an operation, so that a call like an earlier one need not work them out again.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "compute/private_api.hpp"
#include "treadle/array.hpp"

namespace treadle::compute {

class Replay;

/// All that an operation's launches depend on: everything but the elements of its inputs.
class Signature {
 public:
  template <typename T>
    requires std::is_scalar_v<T>
  void add(T value) {
    key_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <typename T>
  void addAll(std::span<const T> values) {
    add(values.size());
    for (const T value : values) add(value);
  }
  TREADLE_PRIVATE_API void add(const Array& input);

  /// What `operation` would give. It is called unless its launches are known.
  TREADLE_PRIVATE_API Array run(const std::function<Array()>& operation) const;

 private:
  /// Whether they are on one device, each in memory of its own.
  [[nodiscard]] bool hasSeparateInputs() const;

  std::string key_;
  std::vector<Array> inputs_;
};

/// Of one context. They hold none of its memory, which would keep it alive.
class Shortcuts {
 public:
  struct Known {
    int calls = 0;  ///< It stops counting at 3.
    std::shared_ptr<const Replay> replay;
  };

  /// Counts a call.
  Known visit(const std::string& key);
  void keep(const std::string& key, Replay replay);

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, Known> known_;
};

}  // namespace treadle::compute
