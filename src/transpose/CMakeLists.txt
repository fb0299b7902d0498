add_library(treadle_transpose OBJECT cycle_table.cpp cycles.cpp in_place.cpp permutation.cpp slide.cpp swap.cpp
            transpose.cpp)
treadle_embed_kernels(treadle_transpose kernels/cycles.cl kernels/swap.cl)
target_link_libraries(treadle_transpose PUBLIC treadle_compute)
