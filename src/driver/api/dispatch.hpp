// The ICD dispatch table.
#pragma once

namespace treadle::driver {

const void* dispatchTable();

}  // namespace treadle::driver
