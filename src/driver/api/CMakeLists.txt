add_library(treadle_driver_api OBJECT
  build.cpp
  kernel.cpp
  kernel_arguments.cpp
  launch.cpp
  program.cpp
)
target_link_libraries(treadle_driver_api PUBLIC treadle_driver_core)
