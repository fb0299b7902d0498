
set(thread_counts TREADLE_CPU_THREADS=1 TREADLE_CPU_THREADS=2 TREADLE_CPU_THREADS=7)
treadle_add_test(runtime_test SOURCES buffer_test.cpp event_test.cpp image_test.cpp platform_test.cpp
                 ENVIRONMENT ${thread_counts})
treadle_add_test(guest_test SOURCES guest_test.cpp ENVIRONMENT ${thread_counts})
treadle_add_test(runtime_parts_test SOURCES runtime_parts_test.cpp LIBRARIES treadle_driver_cpu)
