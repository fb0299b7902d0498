// The front end: OpenCL C to portable IR, and the linker of that IR. An error in the user's program or options is
// a reply with a log, never an exception.
#pragma once

#include "abi/job.hpp"

namespace treadle::compiler {

abi::Reply compile(const abi::CompileJob& job);
abi::Reply link(const abi::LinkJob& job);

}  // namespace treadle::compiler
