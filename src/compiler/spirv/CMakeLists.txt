find_package(SPIRV-Tools REQUIRED)

add_library(treadle_spirv STATIC
  admit.cpp
  module.cpp
  operation.cpp
  read.cpp
  respell.cpp
  rules/arithmetic.cpp
  rules/control_flow.cpp
  rules/groups.cpp
  rules/images.cpp
  rules/memory.cpp
  rules/opencl_std.cpp
  rules/synchronization.cpp
  rules/values.cpp
  symbols.cpp
  translation.cpp)
target_link_libraries(treadle_spirv PRIVATE SPIRV-Tools-static treadle_llvm)
