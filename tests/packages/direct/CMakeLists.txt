# A user's project that has no ICD loader.
cmake_minimum_required(VERSION 3.20)
project(Direct C)
find_package(Treadle 0.1 REQUIRED)

file(WRITE ${PROJECT_BINARY_DIR}/direct.c [[
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
int main(void) {
  char name[64] = "";
  clGetPlatformInfo(NULL, CL_PLATFORM_NAME, sizeof name, name, NULL);
  puts(name);
}
]])
add_executable(direct ${PROJECT_BINARY_DIR}/direct.c)
target_link_libraries(direct PRIVATE Treadle::opencl)
