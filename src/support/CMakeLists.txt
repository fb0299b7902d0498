add_library(treadle_support STATIC envelope.cpp hash.cpp log.cpp settings.cpp)
target_link_libraries(treadle_support PUBLIC fmt::fmt-header-only)
