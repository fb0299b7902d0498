add_executable(overheads overheads.cpp probes.cpp)
target_link_libraries(overheads PRIVATE treadle_test_harness fmt::fmt-header-only)
