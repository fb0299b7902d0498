add_library(treadle_vectorizer STATIC
  analysis/access.cpp
  analysis/cost.cpp
  analysis/likely_strides.cpp
  analysis/shape.cpp
  analysis/shapes.cpp
  lanes.cpp
  remarks.cpp
  transform/canonicalize_control_flow.cpp
  transform/expand_copies.cpp
  transform/linearize.cpp
  transform/peel_interior.cpp
  transform/private_memory.cpp
  transform/promote_indices.cpp
  vectorize.cpp
  widen/arithmetic.cpp
  widen/collectives.cpp
  widen/lane_tests.cpp
  widen/memory.cpp
  widen/per_lane.cpp
  widen/scattered.cpp
  widen/shuffles.cpp
  widen/speculation.cpp
  widen/strided.cpp
  widen/tables.cpp
  widen/wide_code.cpp
  widen/widen.cpp)
target_link_libraries(treadle_vectorizer PUBLIC treadle_passes)
