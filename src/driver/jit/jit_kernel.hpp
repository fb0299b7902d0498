// A kernel whose code is made at launch, for what the launch reveals, and tuned while it is in use.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "client/compiler.hpp"
#include "driver/core/command.hpp"
#include "driver/jit/variant_table.hpp"

namespace treadle::driver {

class Tuner;

/// One kernel's code for one Specialization, loaded.
struct Code {
  virtual ~Code() = default;

  abi::Specialization specialization;
  std::size_t bytes = 0;  ///< As the compiler gave it, which tells roughly how long that took.
};

/// Takes how long a launch ran, in nanoseconds.
using Stopwatch = std::function<void(std::uint64_t)>;

struct Choice {
  const Code& code;
  Stopwatch stopwatch = {};  ///< Empty, unless the launch is to be timed.
};

class JitKernel : public DeviceKernel {
 public:
  ~JitKernel() override;

  [[nodiscard]] const abi::Kernel& description() const final { return description_; }

  /// These two throw CL_OUT_OF_RESOURCES. The second gives null if the compiler has declined a candidate.
  [[nodiscard]] virtual abi::Reply generate(const abi::Specialization& specialization,
                                            client::Urgency urgency) const = 0;
  [[nodiscard]] std::unique_ptr<const Code> adopt(abi::Reply reply, const abi::Specialization& specialization) const;

  /// Whether `adopt` takes about as long as `generate`.
  [[nodiscard]] virtual bool loadingCompiles() const { return false; }

  /// Code that may beat `first` while the values of `steady` last. The most promising comes first.
  [[nodiscard]] virtual std::vector<abi::Specialization> candidatesFor(const abi::Specialization& steady,
                                                                       const Code& first) const = 0;

 protected:
  /// `description` is one of the kernels of `program`.
  JitKernel(std::shared_ptr<const abi::Program> program, const abi::Kernel& description);

  [[nodiscard]] const abi::Program& program() const { return *program_; }
  [[nodiscard]] Tuner& variantFor(abi::Specialization wanted) const;
  void requirePrivateBytesWithin(std::uint64_t limit) const;

 private:
  [[nodiscard]] virtual std::unique_ptr<Code> load(abi::Reply reply,
                                                   const abi::Specialization& specialization) const = 0;

  std::shared_ptr<const abi::Program> program_;
  const abi::Kernel& description_;
  mutable VariantTable<std::unique_ptr<Tuner>> variants_;
};

}  // namespace treadle::driver
