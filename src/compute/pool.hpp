// Keeps the buffers of dead arrays for new ones, since a driver may take milliseconds to make or free one.
#pragma once

#include <chrono>
#include <cstddef>
#include <list>
#include <map>
#include <mutex>

#include "compute/properties.hpp"

namespace treadle::compute {

/// Commands may still be using it, but only in the queue of its last user.
struct Block {
  Handle<cl_mem> buffer;
  std::size_t bytes = 0;
  Handle<cl_command_queue> lastUser;
  std::chrono::steady_clock::time_point idleSince{};
};

class Pool {
 public:
  Pool(cl_context context, const Properties& properties) : context_(context), properties_(properties) {}

  /// It may be a little larger. No other queue has used it last, so none holds this one up.
  Block take(std::size_t bytes, cl_command_queue queue);
  void give(Block block);
  /// Frees the oldest blocks beyond `bytes`, and those idle since before `oldest`. Returns whether there were any.
  bool trim(std::size_t bytes = 0, std::chrono::steady_clock::time_point oldest = {});

 private:
  cl_context context_;
  const Properties& properties_;
  std::mutex mutex_;
  std::list<Block> byAge_;
  /// Among those of one size and queue, the oldest comes first.
  std::multimap<std::pair<std::size_t, cl_command_queue>, std::list<Block>::iterator> bySize_;
  std::size_t idleBytes_ = 0;
};

}  // namespace treadle::compute
