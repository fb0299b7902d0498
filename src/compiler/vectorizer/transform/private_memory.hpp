// Moves private variables from the stack into a frame that holds them for all lanes of a vector.
//
// The lanes are interleaved in granules of a few bytes, so that one index in all lanes is one wide access. A private
// pointer is just an offset, the same for every work-item, and each access translates it:
//
//     frame + (offset / granule) * granule * width + lane * granule + offset % granule
//
// So pointers may be stored, compared and passed to functions. A variable whose every access can be traced has the
// granule that suits it; all others share one. Offsets have the highest bit set, by which an access through a generic
// pointer tells them from addresses.
#pragma once

#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {

/// The last parameter of `root` is the frame, and its callees get such a parameter too. Returns the frame's size.
std::uint64_t placePrivateVariables(llvm::Function& root, LaneLayout layout);

}  // namespace treadle::compiler
