#include "client/cpu_target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace treadle::client {
namespace {

constexpr std::array<std::string_view, 3> kIsaNames{"sse4", "avx2", "avx512"};

}  // namespace

std::string_view nameOf(abi::CpuIsa isa) { return kIsaNames.at(static_cast<std::size_t>(isa)); }

abi::CpuIsa isaNamed(std::string_view name) {
  return static_cast<abi::CpuIsa>(std::ranges::find(kIsaNames, name) - kIsaNames.begin());
}

abi::CpuIsa detectIsa() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) return abi::CpuIsa::Avx512;
  if (__builtin_cpu_supports("x86-64-v3")) return abi::CpuIsa::Avx2;
  if (__builtin_cpu_supports("x86-64-v2")) return abi::CpuIsa::Sse4;
  throw support::SettingError("this processor lacks SSE4.2 (x86-64-v2), the least that kernels are compiled for");
}

abi::CpuTarget chooseCpuTarget(const support::Settings& settings, abi::CpuIsa available) {
  if (settings.cpuIsa.empty()) return {.isa = available, .width = settings.cpuWidth};
  const auto forced = isaNamed(settings.cpuIsa);
  if (forced > available) {
    throw support::SettingError(fmt::format("TREADLE_CPU_ISA is '{}', but the best that this processor has is {}",
                                            settings.cpuIsa, nameOf(available)));
  }
  return {.isa = forced, .width = settings.cpuWidth};
}

}  // namespace treadle::client
