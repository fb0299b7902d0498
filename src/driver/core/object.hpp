// The base of everything that has an OpenCL handle: a type tag, reference counts, and the pointer that counts.
#pragma once

#include <CL/cl.h>

#include <atomic>
#include <concepts>
#include <cstdint>
#include <utility>

namespace treadle::driver {

class Context;

/// The values are unlikely in memory that is not one of our objects.
enum class ObjectKind : std::uint32_t {
  Destroyed = 0x7EAD1E00,
  Platform,
  Device,
  Context,
  Queue,
  Memory,
  Sampler,
  Event,
  Program,
  Kernel,
  CommandBuffer,
  MutableCommand,
};

/// What a cl_mem and the like point to. The ICD loader calls through the first word.
struct Handle {
  const void* dispatch;
  ObjectKind kind;
  std::uint32_t generation;  ///< Of the process that made it: see process.hpp.
};

class Object : public Handle {
 public:
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  /// Sets the table of the objects that are made from now on.
  static void setDispatchTable(const void* table);

  /// The context that hears of errors in calls on this object, if there is one.
  [[nodiscard]] virtual const Context* errorContext() const { return nullptr; }

  void retain() { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() {
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
  }

  /// The application's references are also counted apart, so that the driver's own neither show in queries nor can be
  /// released by mistake. `releaseForUser` returns false if the application holds none.
  void retainForUser();
  [[nodiscard]] bool releaseForUser();
  [[nodiscard]] cl_uint userReferences() const { return userReferences_.load(std::memory_order_relaxed); }

 protected:
  explicit Object(ObjectKind objectKind);

 private:
  std::atomic<std::uint32_t> references_{1};
  std::atomic<std::uint32_t> userReferences_{0};
};

/// An object whose handle has the type `H`. `Invalid` is the error for a handle that is not one.
template <typename H, ObjectKind Kind, cl_int Invalid>
class ObjectOf : public Object {
 public:
  using HandleType = H;
  static constexpr ObjectKind kKind = Kind;
  static constexpr cl_int kInvalid = Invalid;

  [[nodiscard]] H handle() const { return reinterpret_cast<H>(const_cast<Handle*>(static_cast<const Handle*>(this))); }

 protected:
  ObjectOf() : Object(Kind) {}
};

/// A counted reference, or null.
template <typename T>
class Ref {
 public:
  Ref() = default;
  explicit Ref(T* object) : object_(object) {
    if (object_ != nullptr) object_->retain();
  }
  explicit Ref(T& object) : Ref(&object) {}
  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(other.detach()) {}
  template <std::derived_from<T> U>
  Ref(Ref<U> other) : object_(other.detach()) {}
  ~Ref() {
    if (object_ != nullptr) object_->release();
  }

  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }

  /// Takes over a reference that is already counted.
  static Ref adopt(T* object) {
    Ref ref;
    ref.object_ = object;
    return ref;
  }
  /// Gives up the reference without releasing it.
  [[nodiscard]] T* detach() { return std::exchange(object_, nullptr); }

  [[nodiscard]] T* get() const { return object_; }
  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  T* object_ = nullptr;
};

template <typename T, typename... Args>
Ref<T> makeRef(Args&&... arguments) {
  return Ref<T>::adopt(new T(std::forward<Args>(arguments)...));
}

}  // namespace treadle::driver
