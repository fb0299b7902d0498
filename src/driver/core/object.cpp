#include "driver/core/object.hpp"

#include "driver/core/process.hpp"

namespace treadle::driver {
namespace {

const void* dispatchTable = nullptr;

}  // namespace

void Object::setDispatchTable(const void* table) { dispatchTable = table; }

Object::Object(ObjectKind objectKind)
    : Handle{.dispatch = dispatchTable, .kind = objectKind, .generation = processGeneration()} {}

Object::~Object() {
  // Volatile, or the store would be dropped as dead. It lets most uses of a stale handle be refused.
  *static_cast<volatile ObjectKind*>(&kind) = ObjectKind::Destroyed;
}

void Object::retainForUser() {
  retain();
  userReferences_.fetch_add(1, std::memory_order_relaxed);
}

bool Object::releaseForUser() {
  std::uint32_t count = userReferences();
  do {
    if (count == 0) return false;
  } while (!userReferences_.compare_exchange_weak(count, count - 1, std::memory_order_acq_rel));
  release();
  return true;
}

}  // namespace treadle::driver
