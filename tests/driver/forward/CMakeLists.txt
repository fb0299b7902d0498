treadle_add_test(remote_parts_test SOURCES remote_parts_test.cpp LIBRARIES treadle_remote)

# Here it shows that the tests agree with a local device, which has other limits.
treadle_add_test(forwarded_test SOURCES forwarded_test.cpp ENVIRONMENT GTEST_FILTER=-*Late*:*Limits*)

add_executable(forward_probe forward_probe.cpp)
target_link_libraries(forward_probe PRIVATE treadle_test_harness)
target_compile_options(forward_probe PRIVATE -O0)
set_target_properties(forward_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# Workers end with no clean-up, and PoCL leaks and races, which a sanitizer would report.
if(TREADLE_PYTHON AND NOT TREADLE_SANITIZE)
  add_test(NAME forward_test COMMAND ${TREADLE_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(forward_test PROPERTIES TIMEOUT 900 ENVIRONMENT TREADLE_BUILD=${PROJECT_BINARY_DIR})
endif()
