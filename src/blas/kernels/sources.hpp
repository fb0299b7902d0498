// The text of each file here, with what it includes. cmake/Embed.cmake defines them.
#pragma once

#include <string_view>

namespace treadle::kernels {

extern const std::string_view kAxpyListed;
extern const std::string_view kCol2im;
extern const std::string_view kExpand;
extern const std::string_view kFolds;
extern const std::string_view kGemmCpu;
extern const std::string_view kGemmGpu;
extern const std::string_view kGemmMma;
extern const std::string_view kGemmSums;
extern const std::string_view kGemmWgmma;
extern const std::string_view kGemvCpu;
extern const std::string_view kGemvGpu;
extern const std::string_view kGemvSums;
extern const std::string_view kIm2col;
extern const std::string_view kPairs;
extern const std::string_view kRotg;
extern const std::string_view kRotmg;
extern const std::string_view kTrsm;
extern const std::string_view kTrsv;
extern const std::string_view kUpdateCpu;
extern const std::string_view kUpdateGpu;

}  // namespace treadle::kernels
