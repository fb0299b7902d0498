// Where Treadle is installed. Its parts find one another by relative paths, so that the tree can be moved.
#pragma once

#include <string>

namespace treadle::support {

/// The absolute directory of the program or shared library that holds this code, with symbolic links resolved.
const std::string& moduleDirectory();

}  // namespace treadle::support
