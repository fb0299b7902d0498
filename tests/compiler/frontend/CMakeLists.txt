treadle_add_test(frontend_test
  SOURCES dialect_test.cpp emit_test.cpp include_test.cpp jobs.cpp kernel_test.cpp link_test.cpp
  LIBRARIES treadle_abi treadle_cpu_emit treadle_support ${CMAKE_DL_LIBS})
add_dependencies(frontend_test treadle-cc)
