add_library(treadle_driver_api OBJECT
  buffer_commands.cpp
  build.cpp
  context.cpp
  device.cpp
  device_features.cpp
  dispatch.cpp
  enqueue.cpp
  entry.cpp
  event.cpp
  image.cpp
  image_commands.cpp
  info.cpp
  kernel.cpp
  kernel_arguments.cpp
  launch.cpp
  memory.cpp
  memory_checks.cpp
  platform.cpp
  program.cpp
  queue.cpp
  sampler.cpp
  sub_groups.cpp
  svm.cpp
  unsupported.cpp
)
target_link_libraries(treadle_driver_api PUBLIC treadle_driver_core treadle_driver_cpu)
