set(thread_counts TREADLE_CPU_THREADS=1 TREADLE_CPU_THREADS=2 TREADLE_CPU_THREADS=7)
treadle_add_test(runtime_test SOURCES buffer_test.cpp event_test.cpp image_test.cpp platform_test.cpp
                 ENVIRONMENT ${thread_counts} ON_GPU)
treadle_add_test(guest_test SOURCES guest_test.cpp ENVIRONMENT ${thread_counts})
treadle_add_test(commands_test SOURCES command_buffer_test.cpp kernel_queries_test.cpp shared_memory_test.cpp
                 ENVIRONMENT TREADLE_CPU_THREADS=5 ON_GPU)
treadle_add_test(cpu_commands_test SOURCES sub_device_test.cpp trace_test.cpp
                 LIBRARIES nlohmann_json::nlohmann_json ENVIRONMENT TREADLE_CPU_THREADS=5)
treadle_add_test(runtime_parts_test SOURCES runtime_parts_test.cpp storage_test.cpp LIBRARIES treadle_driver_cpu)

treadle_add_test(cpu_variants_test SOURCES background_test.cpp contest_test.cpp print_test.cpp variant_choice_test.cpp
                 LIBRARIES treadle_driver_cpu)

add_executable(kernel_probe kernel_probe.cpp)
target_link_libraries(kernel_probe PRIVATE treadle_test_harness)
set_target_properties(kernel_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

treadle_add_test(programs_test SOURCES kernel_test.cpp launch_test.cpp program_test.cpp ON_GPU)
target_compile_definitions(programs_test PRIVATE TREADLE_FORMAT_1_BINARY="${CMAKE_CURRENT_SOURCE_DIR}/format_1.bin")
treadle_add_test(installation_test SOURCES installation_test.cpp)
add_dependencies(installation_test kernel_probe)

# A sanitizer has its own malloc.
if(NOT TREADLE_SANITIZE)
  treadle_add_test(allocation_failure_test SOURCES allocation_failure_test.cpp LIBRARIES treadle_shared
                   ENVIRONMENT TREADLE_CPU_THREADS=3)
endif()
treadle_add_test(full_disk_test SOURCES full_disk_test.cpp LIBRARIES nlohmann_json::nlohmann_json)

treadle_add_test(tuning_test SOURCES tuning_test.cpp ON_GPU)
foreach(candidate RANGE 1 6)
  if(candidate LESS_EQUAL 4)
    treadle_register_run(tuning_test/${candidate} tuning_test TREADLE_CANDIDATE=${candidate})
  endif()
  treadle_register_run(tuning_test/gpu/${candidate} tuning_test TREADLE_DEVICES=gpu TREADLE_CANDIDATE=${candidate})
endforeach()

treadle_add_test(gpu_test SOURCES gpu/dialect_test.cpp gpu/interop_test.cpp gpu/launch_test.cpp gpu/queue_test.cpp
                 LIBRARIES treadle_driver_cuda ENVIRONMENT TREADLE_DEVICES=all)

add_subdirectory(forward)
