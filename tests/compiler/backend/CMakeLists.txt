add_executable(run_pass run_pass.cpp)
target_link_libraries(run_pass PRIVATE treadle_cpu treadle_frontend)
set_target_properties(run_pass PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
find_program(FILE_CHECK FileCheck PATHS ${LLVM_BIN_DIR} NO_DEFAULT_PATH REQUIRED)

# Each line `RUN: ARGUMENTS | PREFIXES` of a file is a test: run_pass gets the arguments and the file, and FileCheck
# compares its output with the file's lines that have one of the prefixes.
file(GLOB files CONFIGURE_DEPENDS passes/*.ll kernels/*.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
foreach(file IN LISTS files)
  cmake_path(RELATIVE_PATH file OUTPUT_VARIABLE name)
  file(READ ${file} text)
  string(REGEX MATCHALL "RUN: [^\n]*" runs "${text}")
  foreach(run IN LISTS runs)
    string(REGEX MATCH "RUN: (.*) \\| (.*)" parts ${run})
    add_test(NAME ${name}/${CMAKE_MATCH_2}
             COMMAND bash -o pipefail -c
                     "\"$0\" ${CMAKE_MATCH_1} \"$2\" | \"$1\" --check-prefixes=${CMAKE_MATCH_2} \"$2\""
                     $<TARGET_FILE:run_pass> ${FILE_CHECK} ${file})
  endforeach()
endforeach()
