#include "driver/core/trace.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <nlohmann/json.hpp>
#include <string_view>
#include <system_error>

#include "support/file.hpp"
#include "support/log.hpp"
#include "support/settings.hpp"

namespace treadle::driver {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kOpening = "[\n";
constexpr std::string_view kSeparator = ",\n";
constexpr std::string_view kClosing = "\n]\n";

std::atomic<unsigned> queueCount{0};
std::atomic<unsigned> trackCount{0};
std::atomic<bool> hasFailed{false};

/// Opened for each command, so that no descriptor stays for the host to close, reuse or hand to a child.
class LockedTrace {
 public:
  explicit LockedTrace(const std::string& path)
      : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), "it does not open") {
    while (flock(file_.descriptor(), LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  LockedTrace(const LockedTrace&) = delete;
  LockedTrace& operator=(const LockedTrace&) = delete;
  ~LockedTrace() {
    flock(file_.descriptor(), LOCK_UN);  // A child that was forked meanwhile would keep the lock.
  }

  void append(std::string_view records) const {
    const off_t size = lseek(file_.descriptor(), 0, SEEK_END);
    const off_t end = std::max<off_t>(size - std::ssize(kClosing), 0);
    if (size != 0 && !(holds(0, "[\n{\"") && holds(end, kClosing))) {
      throw std::runtime_error("it holds something other than a trace");
    }
    try {
      file_.write(fmt::format("{}{}{}", size == 0 ? kOpening : kSeparator, records, kClosing), end);
    } catch (const std::system_error&) {
      // What it had stays a trace.
      file_.resize(size);
      if (size != 0) file_.write(kClosing, end);
      throw;
    }
  }

 private:
  [[nodiscard]] bool holds(off_t offset, std::string_view text) const {
    std::string found(text.size(), '\0');
    return pread(file_.descriptor(), found.data(), found.size(), offset) > 0 && found == text;
  }

  support::File file_;
};

Json describeTransfer(const char* name, const abi::Size3& region) {
  return {{"cat", "memory"}, {"name", name}, {"args", {{"bytes", volume(region)}}}};
}

Json describe(const Command& command) {
  if (const auto* launch = std::get_if<KernelLaunch>(&command)) {
    Json sizes{{"global", launch->range.global}};
    if (launch->range.local) sizes["local"] = *launch->range.local;
    return {{"cat", "kernel"}, {"name", launch->kernel->description().name}, {"args", sizes}};
  }
  if (const auto* copy = std::get_if<Copy>(&command)) {
    if (copy->source.memory && !copy->target.memory) return describeTransfer("read", copy->region);
    return describeTransfer(copy->target.memory && !copy->source.memory ? "write" : "copy", copy->region);
  }
  if (const auto* fill = std::get_if<Fill>(&command)) return describeTransfer("fill", fill->region);
  return {{"cat", "host"}, {"name", "host function"}};
}

std::string spell(Json record, const char* phase, unsigned track) {
  record.update({{"ph", phase}, {"pid", getpid()}, {"tid", track}});
  return record.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double microseconds(std::uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }

void appendTo(const std::string& path, const auto& makeRecords) noexcept {
  if (hasFailed) return;
  try {
    LockedTrace(path).append(makeRecords());
  } catch (const std::exception& error) {
    if (!hasFailed.exchange(true)) support::logAlways("cannot write the trace to " + path + ": " + error.what());
  }
}

}  // namespace

std::unique_ptr<QueueTrace> QueueTrace::fromSettings() {
  const std::string& path = support::settings().tracePath;
  return path.empty() ? nullptr : std::make_unique<QueueTrace>(path);
}

QueueTrace::QueueTrace(std::string path) : path_(std::move(path)), number_(++queueCount) {}

void QueueTrace::add(const Command& command, std::uint64_t started, std::uint64_t ended) noexcept {
  appendTo(path_, [&] { return recordsFor(command, started, ended); });
}

void QueueTrace::addTraffic(const std::string& peer, std::uint64_t sent, std::uint64_t received) noexcept {
  appendTo(path_, [&] {
    const Json counters{{"sent", sent}, {"received", received}};
    return spell({{"name", "traffic " + peer}, {"ts", microseconds(monotonicNanoseconds())}, {"args", counters}}, "C",
                 0);
  });
}

std::string QueueTrace::recordsFor(const Command& command, std::uint64_t started, std::uint64_t ended) {
  const std::scoped_lock lock(mutex_);
  std::string records;
  auto track = std::ranges::find_if(tracks_, [&](const Track& each) { return each.busyUntil <= started; });
  if (track == tracks_.end()) {
    track = tracks_.insert(track, {.id = ++trackCount});
    const Json title{{"name", "thread_name"}, {"args", {{"name", fmt::format("queue {}", number_)}}}};
    records = spell(title, "M", track->id).append(kSeparator);
  }
  track->busyUntil = ended;

  Json slice = describe(command);
  slice.update({{"ts", microseconds(started)}, {"dur", microseconds(ended - started)}});
  return records + spell(std::move(slice), "X", track->id);
}

}  // namespace treadle::driver
