treadle_add_test(language_test SOURCES component_test.cpp language_test.cpp sub_group_test.cpp table_test.cpp
                 LIBRARIES treadle_fmt EVERY_ISA ON_GPU)
treadle_register_run(language_test/scalar language_test TREADLE_CPU_WIDTH=1)
foreach(width 16 64)
  treadle_register_run(language_test/wide_${width} language_test TREADLE_CPU_WIDTH=${width}
                       GTEST_FILTER=*SmallTable*:Components*)
endforeach()
