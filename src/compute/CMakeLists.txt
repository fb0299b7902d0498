add_library(treadle_compute OBJECT
  allocation.cpp array.cpp blocks.cpp command_buffer.cpp context.cpp device.cpp elementwise.cpp fold.cpp grid.cpp kernel.cpp loader.cpp
  opencl.cpp operations.cpp overlap.cpp pool.cpp programs.cpp properties.cpp queue.cpp recording.cpp reduce.cpp
  replay.cpp shapes.cpp shortcuts.cpp system_library.cpp tape.cpp transfers.cpp tuning.cpp tuning_file.cpp types.cpp
  copy/cpu.cpp copy/geometry.cpp copy/gpu.cpp copy/strided_copy.cpp)
treadle_embed_kernels(treadle_compute kernels/copy_cpu.cl kernels/copy_gpu.cl kernels/elementwise.cl kernels/reduce.cl
                      kernels/values.cl)
target_link_libraries(treadle_compute PUBLIC treadle_support ${CMAKE_DL_LIBS} PRIVATE treadle_parts nlohmann_json::nlohmann_json)
if(TREADLE_LINK_LOADER)
  find_package(OpenCL REQUIRED GLOBAL)
  target_link_libraries(treadle_compute PUBLIC OpenCL::OpenCL)
endif()
if(WIN32)
  target_include_directories(treadle_compute SYSTEM BEFORE PUBLIC windows)
endif()
# The libraries call what any driver of OpenCL 1.2 has, and their errors name a file from the top of the project.
target_compile_definitions(treadle_compute PUBLIC CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_compile_options(treadle_compute PUBLIC -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
