find_package(CLI11 REQUIRED)

add_library(treadle_cli STATIC devices.cpp driver.cpp explain.cpp run.cpp)
target_link_libraries(treadle_cli PUBLIC treadle_client ${CMAKE_DL_LIBS})

add_executable(treadle main.cpp)
target_link_libraries(treadle PRIVATE treadle_cli CLI11::CLI11)
target_compile_definitions(treadle PRIVATE TREADLE_VERSION="${PROJECT_VERSION}")
set_target_properties(treadle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TREADLE_BIN_DIR})
