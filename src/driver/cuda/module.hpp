// One kernel's PTX for one Specialization, assembled and loaded by CUDA.
#pragma once

#include <string>
#include <string_view>
#include "abi/job.hpp"
#include "driver/cuda/gpu.hpp"
#include "driver/jit/jit_kernel.hpp"

namespace treadle::driver::cuda {

class Module final : public Code {
 public:
  /// Throws CL_OUT_OF_RESOURCES, with the assembler's errors.
  Module(Gpu& gpu, const abi::Reply& code, const abi::Kernel& kernel);

  [[nodiscard]] FunctionHandle function() const { return function_; }
  [[nodiscard]] const std::vector<abi::TextureUse>& textures() const { return textures_; }
  /// The assembler's remarks.
  [[nodiscard]] std::string_view log() const { return std::string_view(remarks_).substr(0, remarks_.find('\0')); }

 private:
  // CUDA may assemble a library again, for a context that is made later.
  std::string remarks_;
  std::string errors_;
  Owned<LibraryHandle> library_;
  FunctionHandle function_ = nullptr;
  std::vector<abi::TextureUse> textures_;
};

}  // namespace treadle::driver::cuda
