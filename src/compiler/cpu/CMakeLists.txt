add_library(treadle_cpu_emit STATIC emit.cpp target.cpp)
target_link_libraries(treadle_cpu_emit PUBLIC treadle_llvm PRIVATE treadle_support)

add_library(treadle_cpu STATIC compile.cpp lower.cpp)
target_link_libraries(treadle_cpu PUBLIC treadle_cpu_emit PRIVATE treadle_reachable)
