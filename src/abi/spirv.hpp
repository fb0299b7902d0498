// The SPIR-V that the compiler reads, and so every device that uses it. The compiler refuses what is not listed here.
#pragma once

#include <array>
#include <cstdint>
#include <spirv/unified1/spirv.hpp11>
#include <string_view>

namespace treadle::abi {

/// The versions are 1.0 to this one.
inline constexpr std::uint32_t kLastSpirvMinorVersion = 4;

inline constexpr auto kSpirvInstructionSets = std::to_array<std::string_view>({
    "OpenCL.DebugInfo.100",
    "OpenCL.std",
});

inline constexpr auto kSpirvExtensions = std::to_array<std::string_view>({
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_subgroups",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_expect_assume",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_subgroup_rotate",
});

inline constexpr auto kSpirvCapabilities = std::to_array<spv::Capability>({
    spv::Capability::Addresses,
    spv::Capability::AtomicFloat16AddEXT,
    spv::Capability::AtomicFloat16MinMaxEXT,
    spv::Capability::AtomicFloat32AddEXT,
    spv::Capability::AtomicFloat32MinMaxEXT,
    spv::Capability::AtomicFloat64AddEXT,
    spv::Capability::AtomicFloat64MinMaxEXT,
    spv::Capability::BitInstructions,
    spv::Capability::DotProduct,
    spv::Capability::DotProductInput4x8Bit,
    spv::Capability::DotProductInput4x8BitPacked,
    spv::Capability::DotProductInputAll,
    spv::Capability::ExpectAssumeKHR,
    spv::Capability::Float16,
    spv::Capability::Float16Buffer,
    spv::Capability::Float64,
    spv::Capability::GenericPointer,
    spv::Capability::GroupNonUniform,
    spv::Capability::GroupNonUniformArithmetic,
    spv::Capability::GroupNonUniformBallot,
    spv::Capability::GroupNonUniformClustered,
    spv::Capability::GroupNonUniformRotateKHR,
    spv::Capability::GroupNonUniformShuffle,
    spv::Capability::GroupNonUniformShuffleRelative,
    spv::Capability::GroupNonUniformVote,
    spv::Capability::Groups,
    spv::Capability::Image1D,
    spv::Capability::ImageBasic,
    spv::Capability::ImageBuffer,
    spv::Capability::ImageReadWrite,
    spv::Capability::Int16,
    spv::Capability::Int64,
    spv::Capability::Int64Atomics,
    spv::Capability::Int8,
    spv::Capability::Kernel,
    spv::Capability::Linkage,
    spv::Capability::LiteralSampler,
    spv::Capability::Sampled1D,
    spv::Capability::SampledBuffer,
    spv::Capability::SubgroupBufferBlockIOINTEL,
    spv::Capability::SubgroupDispatch,
    spv::Capability::SubgroupImageBlockIOINTEL,
    spv::Capability::SubgroupShuffleINTEL,
    spv::Capability::Vector16,
});

/// The OpenCL extensions that promise no more than the above.
inline constexpr auto kSpirvDeviceExtensions = std::to_array<std::string_view>({
    "cl_intel_spirv_subgroups",
    "cl_khr_il_program",
    "cl_khr_spirv_linkonce_odr",
    "cl_khr_spirv_no_integer_wrap_decoration",
});

}  // namespace treadle::abi
