#include "cli/trace.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <vector>

#include "support/file.hpp"

namespace treadle::cli {
namespace {

using Json = nlohmann::json;

struct KernelTime {
  std::string name;
  std::uint64_t launches = 0;
  double microseconds = 0;
};

/// Each event is dropped once it is counted, so a trace may be of any size.
std::vector<KernelTime> readKernelTimes(const std::string& path) {
  std::map<std::string, KernelTime> kernels;
  const auto count = [&](int depth, Json::parse_event_t step, const Json& event) {
    if (depth != 1 || step != Json::parse_event_t::object_end) return true;
    if (event.value("cat", "") == "kernel") {
      const auto name = event.at("name").get<std::string>();
      KernelTime& kernel = kernels.try_emplace(name, KernelTime{.name = name}).first->second;
      kernel.launches += 1;
      kernel.microseconds += event.at("dur").get<double>();
    }
    return false;
  };
  std::ignore = Json::parse(std::ifstream(path), count);

  std::vector<KernelTime> times;
  times.reserve(kernels.size());
  for (const auto& [name, kernel] : kernels) times.push_back(kernel);
  std::ranges::sort(times, std::greater(), &KernelTime::microseconds);
  return times;
}

void print(const std::vector<KernelTime>& times) {
  double total = 0;
  for (const KernelTime& kernel : times) total += kernel.microseconds;
  fmt::print(stderr, "{:>12} {:>7} {:>9} {:>12}  kernel\n", "total ms", "share", "launches", "mean ms");
  for (const auto& [name, launches, microseconds] : times) {
    const double share = total > 0 ? 100 * microseconds / total : 0;
    fmt::print(stderr, "{:12.3f} {:6.1f}% {:9} {:12.3f}  {}\n", microseconds / 1000, share, launches,
               microseconds / 1000 / static_cast<double>(launches), name);
  }
}

}  // namespace

void startTrace(const std::string& path) {
  if (std::filesystem::is_other(path))
    throw std::runtime_error(fmt::format("the trace {} must be a regular file", path));
  const support::File file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), "cannot write " + path);
}

void summariseTrace(const std::string& path) {
  try {
    const std::vector<KernelTime> times =
        std::filesystem::is_empty(path) ? std::vector<KernelTime>() : readKernelTimes(path);
    if (times.empty()) {
      fmt::print(stderr, "treadle: no kernel ran\n");
    } else {
      print(times);
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "treadle: cannot read the trace {}: {}\n", path, error.what());
  }
}

}  // namespace treadle::cli
