#include "driver/jit/tuner.hpp"

#include <fmt/format.h>

#include <bit>

#include "driver/jit/background.hpp"
#include "driver/jit/specialize.hpp"
#include "driver/jit/steady_values.hpp"
#include "support/log.hpp"
#include "support/settings.hpp"

namespace treadle::driver {
namespace {

/// The last takes no value for a fact, and so suits every launch.
constexpr std::size_t kMaxRefinements = 4;
constexpr std::uint64_t kFewestLaunches = 3;
/// The time of a shorter launch is mostly the driver's.
constexpr std::uint64_t kShortestNanoseconds = 8'000;
// About a fifth of the time of a compilation.
constexpr std::uint64_t kNanosecondsToEarn = 2'000'000;
constexpr std::uint64_t kNanosecondsToEarnPerByte = 500;

void attempt(const char* otherwise, const auto& step) {
  try {
    step();
  } catch (const std::exception& cause) {
    support::log(fmt::format("the tuner {} a candidate: {}", otherwise, cause.what()));
  }
}

/// Gives the result of `prepare` to `finish`, which alone may load code. Neither runs if the kernel is gone by then.
void whileKernelLives(const KernelLaunch& launch, auto prepare, auto finish) {
  runInBackground([prepare = std::move(prepare), finish, owner = std::weak_ptr(launch.kernel)](ExitGuard& guard) {
    std::shared_ptr<const DeviceKernel> kept = owner.lock();
    if (!kept) return;
    auto prepared = prepare();
    guard.run([&] {
      finish(std::move(prepared));
      kept.reset();
    });
  });
}

}  // namespace

Choice Tuner::choose(const KernelLaunch& launch) {
  const support::Settings& settings = support::settings();
  if (!settings.tune) return {*first_};
  const std::scoped_lock lock(mutex_);
  for (Refinement& refinement : refinements_) {
    if (hasValuesOf(launch, refinement.steady)) return chooseIn(refinement, launch);
  }
  if (settings.candidate != 0) return chooseIn(refine(launch, withValuesOf(launch, first_->specialization)), launch);
  return launch.isRecorded ? Choice{*first_} : watch(launch);
}

const Code& Tuner::codeOf(const Refinement& refinement, std::size_t entrant) const {
  return entrant == 0 ? *first_ : *refinement.candidates[entrant - 1];
}

Choice Tuner::chooseIn(Refinement& refinement, const KernelLaunch& launch) {
  for (Candidate& waiting : std::exchange(refinement.waiting, {})) {
    if (!waiting.reply) {
      compileLater(launch, refinement, std::move(waiting), client::Urgency::Now);
      continue;
    }
    whileKernelLives(
        launch, [waiting = std::move(waiting)] { return waiting; },
        std::bind_front(&Tuner::load, this, std::ref(refinement)));
  }
  const bool mayTry = !launch.isRecorded && !refinement.candidates.empty() && support::settings().candidate == 0;
  const Contest::Turn turn = mayTry ? refinement.contest.next() : Contest::Turn{refinement.contest.leader()};
  const Code& code = codeOf(refinement, turn.entrant);
  if (!turn.isTrial) return {code};

  const auto items = static_cast<double>(volume(launch.range.global));
  return {code, [this, &refinement, turn, items](std::uint64_t nanoseconds) {
            const std::scoped_lock lock(mutex_);
            if (refinement.contest.report(turn.entrant, static_cast<double>(nanoseconds) / items))
              logResult(refinement);
          }};
}

Choice Tuner::watch(const KernelLaunch& launch) {
  if (watch_.launches++ == 0) watch_.steady = withValuesOf(launch, first_->specialization);
  keepValuesOf(launch, watch_.steady);

  const std::uint64_t due = kNanosecondsToEarn + (first_->bytes * kNanosecondsToEarnPerByte);
  if (watch_.launches >= kFewestLaunches && watch_.nanosecondsEach >= kShortestNanoseconds &&
      watch_.launches * watch_.nanosecondsEach >= due) {
    refine(launch, std::exchange(watch_, {}).steady);
  }
  // Timing has a cost, so ever fewer launches are timed. The first may have had page faults.
  if (watch_.launches < 2 || !std::has_single_bit(watch_.launches)) return {*first_};
  return {*first_, [this](std::uint64_t nanoseconds) {
            const std::scoped_lock lock(mutex_);
            watch_.nanosecondsEach = nanoseconds;
          }};
}

Tuner::Refinement& Tuner::refine(const KernelLaunch& launch, abi::Specialization steady) {
  if (refinements_.size() + 1 == kMaxRefinements) steady = first_->specialization;
  std::vector<abi::Specialization> wanted = kernel_.candidatesFor(steady, *first_);

  if (const std::uint32_t forced = support::settings().candidate; forced != 0 && !wanted.empty()) {
    const abi::Specialization& one = wanted[(forced - 1) % wanted.size()];
    std::unique_ptr<const Code> code = kernel_.adopt(kernel_.generate(one, client::Urgency::Now), one);
    Refinement& refinement = refinements_.emplace_back(Refinement{.steady = std::move(steady), .contest = Contest(1)});
    refinement.contest.arrive(1, code != nullptr);
    refinement.candidates.push_back(std::move(code));
    return refinement;
  }

  Refinement& refinement =
      refinements_.emplace_back(Refinement{.steady = std::move(steady), .contest = Contest(wanted.size())});
  refinement.candidates.resize(wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    compileLater(launch, refinement, {index, std::move(wanted[index])}, client::Urgency::WhenIdle);
  }
  return refinement;
}

void Tuner::compileLater(const KernelLaunch& launch, Refinement& refinement, Candidate candidate,
                         client::Urgency urgency) {
  const auto generate = [this, urgency, wanted = std::move(candidate)] {
    Candidate made = wanted;
    attempt(urgency == client::Urgency::Now ? "goes without" : "puts off",
            [&] { made.reply = kernel_.generate(made.specialization, urgency); });
    return made;
  };
  whileKernelLives(launch, generate, [this, &refinement, urgency](Candidate made) {
    if (made.reply ? kernel_.loadingCompiles() : urgency == client::Urgency::WhenIdle) {
      const std::scoped_lock lock(mutex_);
      refinement.waiting.push_back(std::move(made));
    } else {
      load(refinement, std::move(made));
    }
  });
}

void Tuner::load(Refinement& refinement, Candidate candidate) {
  std::unique_ptr<const Code> code;
  if (candidate.reply)
    attempt("goes without", [&] { code = kernel_.adopt(*std::move(candidate.reply), candidate.specialization); });
  const std::scoped_lock lock(mutex_);
  refinement.contest.arrive(candidate.index + 1, code != nullptr);
  refinement.candidates[candidate.index] = std::move(code);
}

void Tuner::logResult(const Refinement& refinement) const {
  const std::span<const Contest::Entrant> entrants = refinement.contest.entrants();
  std::string text = fmt::format("kernel '{}': tuned", kernel_.description().name);
  for (std::size_t entrant = 1; entrant < entrants.size(); ++entrant) {
    if (entrants[entrant].state != Contest::Entrant::State::Ready) continue;
    text += fmt::format(
        "\n  candidate {}: speed {:.2f} for {}{}", entrant, entrants.front().bestTime / entrants[entrant].bestTime,
        describe(codeOf(refinement, entrant).specialization), entrant == refinement.contest.leader() ? ", chosen" : "");
  }
  support::log(text);
}

}  // namespace treadle::driver
