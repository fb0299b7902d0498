add_library(treadle_cpu_emit STATIC emit.cpp target.cpp)
target_link_libraries(treadle_cpu_emit PUBLIC treadle_passes PRIVATE treadle_support)

add_library(treadle_cpu STATIC
  barriers.cpp
  compile.cpp
  debug_info.cpp
  group_loops.cpp
  lower.cpp
  lower_printf.cpp
  neon_mends.cpp plain_memory.cpp
  promote_halves.cpp
  reciprocal_roots.cpp
  safe_division.cpp
  short_products.cpp
  tiling.cpp
  widen_masks.cpp
  width.cpp
  work_item.cpp
  waiting_loops.cpp)
target_link_libraries(treadle_cpu PUBLIC treadle_cpu_emit treadle_vectorizer PRIVATE treadle_builtins treadle_support)
