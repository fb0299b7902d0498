// The types and constants of CUDA's driver API that we use, from its reference manual. A device address is a pointer
// here, which on x86-64 and AArch64 is passed as CUDA's integer is.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace treadle::driver::cuda {

// NOLINTBEGIN(performance-enum-size): they are C's.

enum class Result : int { Success = 0, OutOfMemory = 2, NotReady = 600 };

using ArrayHandle = struct OpaqueArray*;
using ContextHandle = struct OpaqueContext*;
using EventHandle = struct OpaqueEvent*;
using FunctionHandle = struct OpaqueFunction*;
using GraphHandle = struct OpaqueGraph*;
using GraphExecHandle = struct OpaqueGraphExec*;
using LibraryHandle = struct OpaqueLibrary*;
using ModuleHandle = struct OpaqueModule*;
using PoolHandle = struct OpaquePool*;
using StreamHandle = struct OpaqueStream*;
using SurfaceHandle = std::uint64_t;
using TextureHandle = std::uint64_t;

enum class Attribute : int {
  MaxBlockDepth = 4,
  WarpSize = 10,
  MaxPitch = 11,
  RegistersPerBlock = 12,
  ClockKilohertz = 13,
  Overlaps = 15,
  Multiprocessors = 16,
  HasTimeout = 17,
  IsIntegrated = 18,
  MaxTexture3dDepth = 26,
  MaxLayeredTextureWidth = 27,
  MaxTextureLayers = 29,
  CorrectsErrors = 32,
  PciBus = 33,
  PciSlot = 34,
  CacheBytes = 38,
  CopyEngines = 40,
  PciDomain = 50,
  MajorVersion = 75,
  MinorVersion = 76,
  MaxSharedBytes = 97,
  HasMemoryPools = 115,
};

enum class PointerAttribute : int { MemoryType = 2, DeviceOrdinal = 9, RangeStart = 11, RangeSize = 12 };
enum class MemoryType : unsigned { Unknown = 0, Host = 1, Device = 2, Array = 3, Unified = 4 };
enum class CaptureMode : int { Relaxed = 2 };

enum class JitOption : int {
  InfoLog = 3,
  InfoLogBytes = 4,
  ErrorLog = 5,
  ErrorLogBytes = 6,
  OptimizationLevel = 7,
  Verbose = 12,
};

enum class ArrayFormat : int {
  Unsigned8 = 0x01,
  Unsigned16 = 0x02,
  Unsigned32 = 0x03,
  Signed8 = 0x08,
  Signed16 = 0x09,
  Signed32 = 0x0a,
  Half = 0x10,
  Float = 0x20,
};

enum class AddressMode : int { Wrap, Clamp, Mirror, Border };
enum class FilterMode : int { Point, Linear };

// NOLINTEND(performance-enum-size)

inline constexpr unsigned kBlockingStream = 0x0;
inline constexpr unsigned kNonBlockingStream = 0x1;
inline constexpr unsigned kEventWithoutTiming = 0x2;
inline constexpr unsigned kPortableAndMappedMemory = 0x1 | 0x2;
inline constexpr unsigned kLayeredArray = 0x1;
inline constexpr unsigned kArrayWithSurface = 0x2;
inline constexpr unsigned kReadAsInteger = 0x1;
inline constexpr unsigned kNormalizedCoordinates = 0x2;
inline constexpr int kStaticSharedBytes = 1;      ///< An attribute of a function.
inline constexpr int kMaxDynamicSharedBytes = 8;  ///< Likewise.
inline constexpr int kReleaseThreshold = 4;       ///< An attribute of a pool.

struct Copy3d {
  struct End {
    std::size_t xBytes = 0;
    std::size_t y = 0;
    std::size_t z = 0;
    std::size_t level = 0;
    MemoryType type = MemoryType::Unified;
    void* host = nullptr;
    std::byte* address = nullptr;
    ArrayHandle array = nullptr;
    void* reserved = nullptr;
    std::size_t pitch = 0;
    std::size_t height = 0;
  };

  End source;
  End target;
  std::array<std::size_t, 3> region;
};

struct ArrayDescription {
  std::array<std::size_t, 3> extent;
  ArrayFormat format;
  unsigned channels;
  unsigned flags;
};

/// Of the kind that is an array.
struct Resource {
  int kind = 0;
  ArrayHandle array = nullptr;
  std::array<int, 30> reserved{};
  unsigned flags = 0;
};

struct TextureDescription {
  std::array<AddressMode, 3> addressing;
  FilterMode filter;
  unsigned flags;
  std::array<int, 21> rest{};  ///< Mipmaps, the border's color, and what is reserved.
};

/// Of a pool of a device's own memory.
struct PoolDescription {
  int allocationType = 1;
  int handleTypes = 0;
  int locationType = 1;
  int ordinal = 0;
  std::array<void*, 9> rest{};
};

}  // namespace treadle::driver::cuda
