treadle_add_test(cli_test SOURCES cli_test.cpp)
add_dependencies(cli_test treadle kernel_probe)
