# Parsing the headers of C++, LLVM and GoogleTest would take a third of the build.
add_custom_target(precompiled_headers)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")

# treadle_precompile(NAME HEADERS header... [LIKE target...] [FOR target...])
#
# Precompiles headers once, with the flags that the LIKE targets give their users, for all the FOR targets.
function(treadle_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIKE;FOR")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(${name} PRIVATE ${arg_LIKE})
  target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
  add_dependencies(precompiled_headers ${name})
  foreach(target IN LISTS arg_FOR)
    if(TARGET ${target})
      target_precompile_headers(${target} REUSE_FROM ${name})
    endif()
  endforeach()
endfunction()

set(TREADLE_COMMON_HEADERS <algorithm> <array> <cmath> <filesystem> <fmt/format.h> <functional> <map> <memory> <mutex>
                           <numeric> <optional> <ranges> <span> <string> <unordered_map> <variant> <vector>)
