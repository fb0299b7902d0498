// Runs jobs through the built treadle-cc, as the driver does.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "abi/job.hpp"

namespace treadle::test {

/// For a device with double precision and images.
abi::CompileJob compileJob(std::string source, std::string options = {});

abi::Reply runJob(const abi::Job& job, const std::string& folder = {});

abi::Reply build(std::string source, std::string options = {});

/// The stored IR of a source that must build, as text.
std::string irOf(std::string source, std::string options = {});

/// Holds if `reply` is a success with an empty log.
testing::AssertionResult isClean(const abi::Reply& reply);

/// Holds if `reply` has this outcome, and `text` in its log.
testing::AssertionResult says(const abi::Reply& reply, const std::string& text,
                              abi::Outcome outcome = abi::Outcome::Failure);

}  // namespace treadle::test
