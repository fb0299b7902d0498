// Improves one variant of a kernel while the program runs it.
//
// Once its launches have taken a fair share of the time of a compilation, the values that they all had become facts.
// Candidates for those are compiled in the background and meet in a Contest. A launch with other values gets the first
// code, and counts towards the next contest.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "driver/jit/contest.hpp"
#include "driver/jit/jit_kernel.hpp"

namespace treadle::driver {

class Tuner {
 public:
  Tuner(const JitKernel& kernel, std::unique_ptr<const Code> first) : kernel_(kernel), first_(std::move(first)) {}

  [[nodiscard]] const Code& first() const { return *first_; }

  /// The launch must keep the kernel alive for as long as it keeps the choice.
  Choice choose(const KernelLaunch& launch);

 private:
  struct Candidate {
    std::size_t index;
    abi::Specialization specialization;
    std::optional<abi::Reply> reply{};  ///< Once it is compiled.
  };

  struct Refinement {
    abi::Specialization steady;
    std::vector<std::unique_ptr<const Code>> candidates;
    Contest contest;
    /// Their next step takes a core from the program, and only a further launch shows that it is worth that: to compile
    /// on a machine that is never idle, or to have a GPU's driver assemble them.
    std::vector<Candidate> waiting;
  };

  /// The launches since the last refinement that suit none.
  struct Watch {
    abi::Specialization steady;
    std::uint64_t launches = 0;
    std::uint64_t nanosecondsEach = 0;
  };

  const Code& codeOf(const Refinement& refinement, std::size_t entrant) const;
  Choice chooseIn(Refinement& refinement, const KernelLaunch& launch);
  Choice watch(const KernelLaunch& launch);
  Refinement& refine(const KernelLaunch& launch, abi::Specialization steady);
  void compileLater(const KernelLaunch& launch, Refinement& refinement, Candidate candidate, client::Urgency urgency);
  void load(Refinement& refinement, Candidate candidate);
  void logResult(const Refinement& refinement) const;

  const JitKernel& kernel_;
  std::unique_ptr<const Code> first_;
  std::mutex mutex_;
  std::deque<Refinement> refinements_;
  Watch watch_;
};

}  // namespace treadle::driver
