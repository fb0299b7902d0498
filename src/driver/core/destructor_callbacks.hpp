// The application's functions that are to be called when an object is gone.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

namespace treadle::driver {

/// Calls them when it is destroyed, the latest first.
class DestructorCallbacks {
 public:
  DestructorCallbacks() = default;
  DestructorCallbacks(const DestructorCallbacks&) = delete;
  DestructorCallbacks& operator=(const DestructorCallbacks&) = delete;
  ~DestructorCallbacks() {
    for (; !callbacks_.empty(); callbacks_.pop_back()) callbacks_.back()();
  }

  void add(std::function<void()> callback) {
    const std::scoped_lock lock(mutex_);
    callbacks_.push_back(std::move(callback));
  }

 private:
  std::mutex mutex_;
  std::vector<std::function<void()>> callbacks_;
};

}  // namespace treadle::driver
