#include "compiler/generated/case.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <span>
#include <sstream>
#include <stdexcept>

namespace treadle::generated {
namespace {

constexpr std::string_view kMark = "//! ";

std::int64_t product(const std::vector<std::size_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::int64_t{1}, std::multiplies<>());
}

std::string headerLine(const std::string& name, std::span<const std::size_t> numbers) {
  std::string line = std::string(kMark) + name;
  for (const std::size_t number : numbers) line += " " + std::to_string(number);
  return line + "\n";
}

}  // namespace

std::int64_t Launch::items() const { return product(global); }

std::int64_t Launch::groupItems() const { return product(local); }

std::string toText(const Case& kernel) {
  const Launch& launch = kernel.launch;
  const std::array scalars{static_cast<std::size_t>(launch.n), static_cast<std::size_t>(launch.k)};
  return headerLine("global", launch.global) + headerLine("local", launch.local) + headerLine("offset", launch.offset) +
         headerLine("outputs", launch.outputElements) + headerLine("n,k", scalars) +
         headerLine("decoys", std::array{launch.decoys}) + kernel.source;
}

Case parseCase(const std::string& text) {
  Case kernel;
  std::map<std::string, std::vector<std::size_t>> fields;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kMark)) {
      kernel.source += line + "\n";
      continue;
    }
    std::istringstream words(line.substr(kMark.size()));
    std::string name;
    words >> name;
    fields[name].assign(std::istream_iterator<std::size_t>(words), {});
    if (!words.eof()) throw std::invalid_argument("expected numbers in: " + line);
  }

  Launch& launch = kernel.launch;
  const auto field = [&](const std::string& name, std::initializer_list<std::size_t> lengths) {
    if (std::ranges::count(lengths, fields[name].size()) == 0) {
      throw std::invalid_argument("the line `//! " + name + "` is missing or has the wrong count of numbers");
    }
    return fields[name];
  };
  launch.global = field("global", {1, 2, 3});
  launch.local = field("local", {0, launch.global.size()});
  launch.offset = field("offset", {0, launch.global.size()});
  std::ranges::copy(field("outputs", {4}), launch.outputElements.begin());
  const std::vector<std::size_t> scalars = field("n,k", {2});
  launch.n = static_cast<int>(scalars[0]);
  launch.k = static_cast<int>(scalars[1]);
  launch.decoys = field("decoys", {1}).front();
  return kernel;
}

}  // namespace treadle::generated
