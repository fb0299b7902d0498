// The address spaces of portable IR: those of spir64. The CPU back end keeps them, since they tell memories apart.
#pragma once

namespace treadle::compiler {

inline constexpr unsigned kPrivateSpace = 0;
inline constexpr unsigned kGlobalSpace = 1;
inline constexpr unsigned kConstantSpace = 2;
inline constexpr unsigned kLocalSpace = 3;
inline constexpr unsigned kGenericSpace = 4;

}  // namespace treadle::compiler
