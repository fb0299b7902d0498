add_library(treadle_abi STATIC codec.cpp)
target_link_libraries(treadle_abi PRIVATE treadle_support nlohmann_json::nlohmann_json)
