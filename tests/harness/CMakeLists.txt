if(NOT TREADLE_NATIVE_BUILD)
  find_package(GTest REQUIRED)
  find_package(OpenCL REQUIRED)
endif()

# What tests and their tools share. It knows nothing of GoogleTest.
add_library(treadle_test_harness STATIC environment.cpp files.cpp opencl.cpp process.cpp ptx_check.cpp)
target_include_directories(treadle_test_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(treadle_test_harness PRIVATE TREADLE_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(treadle_test_harness PUBLIC OpenCL::OpenCL Threads::Threads PRIVATE treadle_client)

# An object, since nothing would pull it out of an archive.
add_library(treadle_sanitizer_options OBJECT sanitizer_options.cpp)
target_link_libraries(treadle_test_harness INTERFACE $<TARGET_OBJECTS:treadle_sanitizer_options>)
add_dependencies(treadle_test_harness treadle_sanitizer_options)

add_library(treadle_test_main STATIC main.cpp)
target_link_libraries(treadle_test_main PUBLIC treadle_test_harness GTest::gmock GTest::gtest)

treadle_precompile(treadle_test_headers HEADERS ${TREADLE_COMMON_HEADERS} <gmock/gmock.h> <random> LIKE GTest::gmock)
target_compile_options(treadle_test_headers PRIVATE -O0)

# treadle_add_test(NAME SOURCES file... [LIBRARIES target...] [ENVIRONMENT VARIABLE=value...] [EVERY_ISA] [ON_GPU])
#
# Builds the GoogleTest program build/tests/bin/NAME and registers it with CTest: once, or once for each variant in
# ENVIRONMENT. A variant may set several variables, joined by commas. EVERY_ISA adds a variant per instruction set;
# ON_GPU adds a run on the first GPU, and has the first run on the CPU compile its kernels to PTX too. Runs that the
# machine cannot do are reported as skipped.
function(treadle_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EVERY_ISA;ON_GPU" "" "SOURCES;LIBRARIES;ENVIRONMENT")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "treadle_add_test(${name}): unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} treadle_test_main)
  # The code under test is elsewhere; optimising GoogleTest's expansions would only slow the build.
  target_compile_options(${name} PRIVATE -O0 -fPIC)
  # A library may bring LLVM with it. Code that sees that is not instrumented, and so cannot share them with the rest.
  if(NOT (TREADLE_SANITIZE AND arg_LIBRARIES))
    target_precompile_headers(${name} REUSE_FROM treadle_test_headers)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

  if(arg_EVERY_ISA)
    list(APPEND arg_ENVIRONMENT TREADLE_CPU_ISA=sse4 TREADLE_CPU_ISA=avx2 TREADLE_CPU_ISA=avx512)
  endif()
  if(arg_ON_GPU)
    treadle_register_run(${name}/gpu ${name} TREADLE_DEVICES=gpu)
    set(once TREADLE_TEST_PTX=1)
  endif()
  if(NOT arg_ENVIRONMENT)
    treadle_register_run(${name} ${name} ${once})
  endif()
  foreach(variant IN LISTS arg_ENVIRONMENT)
    string(REPLACE "," ";" settings ${variant})
    treadle_register_run(${name}/${variant} ${name} ${settings} ${once})
    unset(once)
  endforeach()
endfunction()

# One run of a test program under CTest, with the given settings and no driver but the built one.
function(treadle_register_run name program)
  add_test(NAME ${name} COMMAND ${program})
  set(environment OCL_ICD_VENDORS=${TREADLE_LIB_DIR}/libtreadle-icd.so ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 900)
  # Some tests take most of the GPU's memory.
  if(environment MATCHES "TREADLE_DEVICES=(gpu|all)")
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK gpu)
  endif()
endfunction()

# The libraries' tests also run with the kernels for a GPU on the CPU, and on another driver.
set(TREADLE_LIBRARY_VARIANTS TREADLE_DEVICE=treadle TREADLE_DEVICE=treadle,TREADLE_AS_GPU=1)
set(TREADLE_ON_POCL TREADLE_DEVICE=pocl,OCL_ICD_VENDORS=libpocl.so.2)
set(TREADLE_EVERY_DRIVER ${TREADLE_LIBRARY_VARIANTS})
# PoCL leaks and races under a sanitizer.
if(NOT TREADLE_SANITIZE)
  list(APPEND TREADLE_EVERY_DRIVER ${TREADLE_ON_POCL})
endif()

treadle_add_test(harness_test SOURCES harness_test.cpp)
return(PROPAGATE TREADLE_LIBRARY_VARIANTS TREADLE_ON_POCL TREADLE_EVERY_DRIVER)
