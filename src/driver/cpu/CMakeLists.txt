add_library(treadle_driver_cpu STATIC
  bound_launch.cpp
  cpu_compiler.cpp
  cpu_device.cpp
  cpu_kernel.cpp
  cpu_properties.cpp
  executor.cpp
  global_variables.cpp
  host_machine.cpp
  local_size.cpp
  pieces.cpp
  print.cpp
  shared_range.cpp
  specialize.cpp
  stored_code.cpp
  territory.cpp
  variant.cpp
  worker_pool.cpp
  workspace.cpp
)
target_link_libraries(treadle_driver_cpu PUBLIC treadle_driver_core treadle_client ${CMAKE_DL_LIBS})
