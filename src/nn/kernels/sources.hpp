// The text of each file here, with what it includes. cmake/Embed.cmake defines them.
#pragma once

#include <string_view>

namespace treadle::kernels {

extern const std::string_view kAttend;
extern const std::string_view kAttendMma;
extern const std::string_view kClaimRows;
extern const std::string_view kCombineRows;
extern const std::string_view kConvolve;
extern const std::string_view kConvolveMma;
extern const std::string_view kConvolveWgmma;
extern const std::string_view kDeterminant;
extern const std::string_view kFolding;
extern const std::string_view kFourierPass;
extern const std::string_view kFunctions;
extern const std::string_view kFused;
extern const std::string_view kGroupedProduct;
extern const std::string_view kLinearAttention;
extern const std::string_view kListPlaces;
extern const std::string_view kMaxima;
extern const std::string_view kMergeRuns;
extern const std::string_view kOverlaps;
extern const std::string_view kPanels;
extern const std::string_view kPrefixes;
extern const std::string_view kRoiAlign;
extern const std::string_view kRoiMax;
extern const std::string_view kRowProduct;
extern const std::string_view kSamplePoints;
extern const std::string_view kSlide;
extern const std::string_view kSumTaps;
extern const std::string_view kSuppressBoxes;
extern const std::string_view kTake;
extern const std::string_view kWinograd;

}  // namespace treadle::kernels
