#include "driver/cpu/territory.hpp"

#include <algorithm>
#include <cstddef>

#include "driver/core/process.hpp"

namespace treadle::driver {

Territory Territory::whole() {
  Territory all{.units = kernelThreadCount()};
  for (const unsigned id : allowedProcessors()) all.processors.push_back(locateProcessor(id));
  std::ranges::sort(all.processors);
  return all;
}

std::vector<Territory> Territory::divide(std::span<const unsigned> counts) const {
  const auto processorOf = [&](unsigned unit) { return processors.begin() + (unit * processors.size() / units); };
  std::vector<Territory> parts;
  unsigned taken = 0;
  for (const unsigned count : counts) {
    const auto first = processorOf(taken);
    const auto end = std::max(processorOf(taken + count), first + 1);
    parts.push_back({.firstUnit = firstUnit + taken, .units = count, .processors = {first, end}});
    taken += count;
  }
  return parts;
}

std::vector<Territory> Territory::divide(Domain domain) const {
  const auto instance = [&](const ProcessorPlace& place) { return place.domains[static_cast<std::size_t>(domain)]; };
  const auto unitOf = [&](auto place) -> unsigned { return (place - processors.begin()) * units / processors.size(); };
  std::vector<Territory> parts;
  for (auto first = processors.begin(); first != processors.end();) {
    const auto end =
        std::find_if(first, processors.end(), [&](const auto& place) { return instance(place) != instance(*first); });
    if (const unsigned count = unitOf(end) - unitOf(first); count != 0) {
      parts.push_back({.firstUnit = firstUnit + unitOf(first), .units = count, .processors = {first, end}});
    }
    first = end;
  }
  return parts;
}

std::vector<unsigned> Territory::processorIds() const {
  std::vector<unsigned> ids(processors.size());
  std::ranges::transform(processors, ids.begin(), &ProcessorPlace::id);
  return ids;
}

}  // namespace treadle::driver
