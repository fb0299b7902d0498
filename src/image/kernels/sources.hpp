// The text of each file here, with what it includes. cmake/Embed.cmake defines them.
#pragma once

#include <string_view>

namespace treadle::kernels {

extern const std::string_view kArea;
extern const std::string_view kBayer;
extern const std::string_view kBilateral;
extern const std::string_view kCanny;
extern const std::string_view kClahe;
extern const std::string_view kColour;
extern const std::string_view kEqualize;
extern const std::string_view kFlow;
extern const std::string_view kFourier;
extern const std::string_view kFrame;
extern const std::string_view kGradient;
extern const std::string_view kHistogram;
extern const std::string_view kHysteresis;
extern const std::string_view kIntegralCpu;
extern const std::string_view kIntegralGpu;
extern const std::string_view kMedian;
extern const std::string_view kNearest;
extern const std::string_view kPacking;
extern const std::string_view kResize;
extern const std::string_view kRoots;
extern const std::string_view kScore;
extern const std::string_view kSeparable;
extern const std::string_view kSliding;
extern const std::string_view kSweep;
extern const std::string_view kTally;
extern const std::string_view kWarp;
extern const std::string_view kWindow;

}  // namespace treadle::kernels
