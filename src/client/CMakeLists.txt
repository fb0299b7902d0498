add_library(treadle_client STATIC compiler.cpp process.cpp)
target_link_libraries(treadle_client PUBLIC treadle_abi treadle_support)
