// Prints a table of what each given driver costs a program. Every figure comes from a fresh process of this
// program, which sees that driver alone.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "probes.hpp"

namespace treadle::bench {
namespace {

struct Row {
  std::string_view title;
  int processes;  ///< The table shows their median.
  double (*measure)();
};

constexpr std::array kRows{
    Row{"Load and list devices, ms", 9, [] { return measureLoad().milliseconds; }},
    Row{"Load and list devices, MB", 1, [] { return measureLoad().megabytes; }},
    Row{"Launch and wait, us", 3, measureLaunchMicroseconds},
    Row{"10x commands, in order", 3, [] { return measureScaling(Ordering::InOrder); }},
    Row{"10x commands, out of order", 3, [] { return measureScaling(Ordering::OutOfOrder); }},
    Row{"10x commands, behind user event", 3, [] { return measureScaling(Ordering::BehindUserEvent); }},
};

struct Driver {
  std::string name;
  std::string library;
};

double measureInChildren(std::size_t row, const Driver& driver, const std::string& cache) {
  std::vector<double> figures;
  for (int i = 0; i < kRows[row].processes; ++i) {
    const test::ProcessResult child = test::runProcess(
        {"/proc/self/exe", "--row", std::to_string(row)},
        {.environment = {"OCL_ICD_VENDORS=" + driver.library, "XDG_CACHE_HOME=" + cache}, .timeoutSeconds = 60});
    if (child.status != 0) {
      throw std::runtime_error(fmt::format("{} ended with status {}\n{}", driver.library, child.status, child.errors));
    }
    figures.push_back(std::stod(child.output));
  }
  std::ranges::sort(figures);
  return figures[figures.size() / 2];
}

/// Returns whether every measurement succeeded.
bool printTable(const std::vector<Driver>& drivers) {
  const test::TemporaryFolder cache;
  std::string failures;
  fmt::print("{:32}", "");
  for (const Driver& driver : drivers) fmt::print(" {:>11}", driver.name);
  for (std::size_t row = 0; row < kRows.size(); ++row) {
    fmt::print("\n{:32}", kRows[row].title);
    for (const Driver& driver : drivers) {
      std::fflush(stdout);
      try {
        fmt::print(" {:11.2f}", measureInChildren(row, driver, cache.path()));
      } catch (const std::exception& error) {
        fmt::print(" {:>11}", "failed");
        failures += fmt::format("{}: {}", kRows[row].title, error.what());
      }
    }
  }
  fmt::print("\n{}", failures);
  return failures.empty();
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() == 2 && arguments[0] == "--row") {
    fmt::print("{}\n", kRows.at(std::stoul(arguments[1])).measure());
    return 0;
  }
  std::vector<Driver> drivers;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) throw std::invalid_argument("expected NAME=LIBRARY, not " + argument);
    drivers.push_back({.name = argument.substr(0, equals), .library = argument.substr(equals + 1)});
  }
  if (drivers.empty()) throw std::invalid_argument("name at least one driver, as NAME=LIBRARY");
  return printTable(drivers) ? 0 : 1;
}

}  // namespace
}  // namespace treadle::bench

int main(int argc, char** argv) {
  try {
    return treadle::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "overheads: {}\n", error.what());
    return 1;
  }
}
