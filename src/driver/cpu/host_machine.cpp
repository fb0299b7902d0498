#include "driver/cpu/host_machine.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "driver/core/instructions.hpp"
#include "driver/core/process.hpp"
#include "support/settings.hpp"

namespace treadle::driver {
namespace {

/// Empty if there is no such file. Only the start is read: all of /proc/cpuinfo is slow to make on a large machine.
std::string readStart(const std::string& path) {
  constexpr std::size_t kBytes = 4096;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  std::string text(kBytes, '\0');
  text.resize(file ? std::fread(text.data(), 1, text.size(), file.get()) : 0);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

/// "max" and "-1", which stand for no limit, give nothing.
std::optional<std::uint64_t> leadingNumber(std::string_view text) {
  std::uint64_t number = 0;
  const bool found = std::from_chars(text.begin(), text.end(), number).ec == std::errc();
  return found ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> processorsFor(std::string_view quotaText, std::string_view periodText) {
  const auto quota = leadingNumber(quotaText);
  const std::uint64_t period = leadingNumber(periodText).value_or(0);
  return quota && period != 0 ? std::optional((*quota + period - 1) / period) : std::nullopt;
}

void tighten(std::optional<std::uint64_t>& limit, std::optional<std::uint64_t> other) {
  if (other && (!limit || *other < *limit)) limit = other;
}

/// `controller` is empty for v2, which has one hierarchy for all.
void applyGroup(ControlGroupLimits& limits, std::string_view controller, const std::string& folder) {
  if (controller.empty()) {
    const std::string quotaAndPeriod = readStart(folder + "/cpu.max");
    tighten(limits.processors, processorsFor(quotaAndPeriod, split(quotaAndPeriod, ' ').back()));
    tighten(limits.memoryBytes, leadingNumber(readStart(folder + "/memory.max")));
  } else if (controller == "cpu") {
    tighten(limits.processors,
            processorsFor(readStart(folder + "/cpu.cfs_quota_us"), readStart(folder + "/cpu.cfs_period_us")));
  } else if (controller == "memory") {
    tighten(limits.memoryBytes, leadingNumber(readStart(folder + "/memory.limit_in_bytes")));
  }
}

std::uint64_t highestMegahertz(const std::string& processorFolder) {
  return leadingNumber(readStart(processorFolder + "/cpufreq/cpuinfo_max_freq")).value_or(0) / 1000;
}

std::optional<std::uint64_t> outermostCacheKib(const std::string& processorFolder) {
  for (const char* index : {"index3", "index2"}) {
    if (const auto size = leadingNumber(readStart(processorFolder + "/cache/" + index + "/size"))) return size;
  }
  return std::nullopt;
}

const ControlGroupLimits& ownLimits() {
  static const ControlGroupLimits kLimits = readControlGroupLimits();
  return kLimits;
}

}  // namespace

Processor describeProcessor(const std::string& root) {
  const std::string text = readStart(root + "/proc/cpuinfo");
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto field = [&](std::string_view key, std::string_view otherwise) {
    const auto line = std::ranges::find_if(lines, [&](std::string_view each) { return each.starts_with(key); });
    const std::size_t colon = line == lines.end() ? std::string_view::npos : line->find(": ");
    return colon == std::string_view::npos ? otherwise : line->substr(colon + 2);
  };
  // On AArch64 that file has only the implementer's number, and the rest is in /sys.
  const std::string folder = root + "/sys/devices/system/cpu/cpu0";
  const auto megahertz = leadingNumber(field("cpu MHz", ""));
  // For AMD's processors that file has the second level. Some firmware tells nothing, and with 0 every copy of the
  // libraries would bypass the cache.
  const std::uint64_t cacheKib =
      outermostCacheKib(folder).value_or(leadingNumber(field("cache size", "")).value_or(1024));
  return {.name = std::string(field("model name", std::string(kArchitectureName) + " processor")),
          .vendor = std::string(field("vendor_id", field("CPU implementer", "") == "0x41" ? "ARM" : "unknown")),
          .megahertz = static_cast<std::uint32_t>(megahertz ? *megahertz : highestMegahertz(folder)),
          .cacheBytes = cacheKib * 1024};
}

ProcessorPlace locateProcessor(unsigned id, const std::string& root) {
  const std::string folder = root + "/sys/devices/system/cpu/cpu" + std::to_string(id);
  constexpr std::string_view kNode = "node";
  unsigned node = 0;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(kNode)) node = leadingNumber(name.substr(kNode.size())).value_or(0);
  }
  // Index 0 is the first level's data cache, and 1 its instruction cache.
  const auto firstSharer = [&](const char* index) -> unsigned {
    return leadingNumber(readStart(folder + "/cache/" + index + "/shared_cpu_list")).value_or(0);
  };
  return {.domains = {node, firstSharer("index3"), firstSharer("index2"), firstSharer("index0")}, .id = id};
}

ControlGroupLimits readControlGroupLimits(const std::string& root) {
  ControlGroupLimits limits;
  const std::string memberships = readStart(root + "/proc/self/cgroup");
  for (const std::string_view line : split(memberships, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');  // The hierarchy, its controllers, and a path.
    if (fields.size() < 3) continue;
    const std::string_view path = line.substr(fields[0].size() + fields[1].size() + 2);
    for (const std::string_view controller : split(fields[1], ',')) {
      // From the top down. In a container, the top is often all there is of the path.
      std::string folder = root + "/sys/fs/cgroup/" + std::string(controller);
      for (const std::string_view name : split(path, '/')) {
        folder.append("/").append(name);
        applyGroup(limits, controller, folder);
      }
    }
  }
  return limits;
}

unsigned kernelThreadCount() {
  static const unsigned kCount = []() -> unsigned {
    if (const unsigned chosen = support::settings().cpuThreads; chosen != 0) return chosen;
    const std::uint64_t allowed =
        std::min<std::uint64_t>(allowedProcessors().size(), ownLimits().processors.value_or(-1));
    return std::max<std::uint64_t>(allowed, 1);
  }();
  return kCount;
}

std::uint64_t usableMemoryBytes() {
  const std::uint64_t physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(physical, ownLimits().memoryBytes.value_or(physical));
}

}  // namespace treadle::driver
