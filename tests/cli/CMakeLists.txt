add_executable(run_kernel run_kernel.cpp)
target_link_libraries(run_kernel PRIVATE treadle_test_harness)
set_target_properties(run_kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

treadle_add_test(cli_test SOURCES cli_test.cpp compile_test.cpp debug_test.cpp LIBRARIES treadle_abi)
add_dependencies(cli_test treadle kernel_probe run_kernel)
