#include "driver/jit/jit_kernel.hpp"

#include "driver/core/error.hpp"
#include "driver/jit/tuner.hpp"

namespace treadle::driver {

JitKernel::JitKernel(std::shared_ptr<const abi::Program> program, const abi::Kernel& description)
    : program_(std::move(program)), description_(description) {}

JitKernel::~JitKernel() = default;

std::unique_ptr<const Code> JitKernel::adopt(abi::Reply reply, const abi::Specialization& specialization) const {
  const std::size_t bytes = reply.variant.sharedObject.size() + reply.listing.size();
  if (bytes == 0) return nullptr;
  std::unique_ptr<Code> code = load(std::move(reply), specialization);
  code->specialization = specialization;
  code->bytes = bytes;
  return code;
}

void JitKernel::requirePrivateBytesWithin(std::uint64_t limit) const {
  require(description_.privateBytes <= limit, CL_OUT_OF_RESOURCES,
          "the kernel '{}' needs {} bytes of private memory for each work-item, and the limit is {}", description_.name,
          description_.privateBytes, limit);
}

Tuner& JitKernel::variantFor(abi::Specialization wanted) const {
  return *variants_.get(std::move(wanted), [this](const abi::Specialization& settled) {
    return std::make_unique<Tuner>(*this, adopt(generate(settled, client::Urgency::Now), settled));
  });
}

}  // namespace treadle::driver
