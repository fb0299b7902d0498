add_library(treadle_driver_cpu STATIC
  bound_launch.cpp
  cpu_compiler.cpp
  cpu_kernel.cpp
  local_size.cpp
  print.cpp
  specialize.cpp
  variant.cpp
)
target_link_libraries(treadle_driver_cpu PUBLIC treadle_driver_core treadle_client ${CMAKE_DL_LIBS})
