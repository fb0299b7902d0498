add_subdirectory(builtins)
add_subdirectory(frontend)
add_subdirectory(spirv)
add_subdirectory(passes)
add_subdirectory(vectorizer)
add_subdirectory(cpu)
add_subdirectory(ptx)

add_executable(treadle-cc main.cpp)
target_link_libraries(treadle-cc PRIVATE treadle_abi treadle_cpu treadle_frontend treadle_ptx)
# It starts once for each job, so it leaves the dynamic loader as little as possible to do.
set_target_properties(treadle-cc PROPERTIES POSITION_INDEPENDENT_CODE OFF
                                            RUNTIME_OUTPUT_DIRECTORY ${TREADLE_PRIVATE_DIR})
target_link_options(treadle-cc PRIVATE -no-pie -static-libstdc++ -static-libgcc)

treadle_precompile(treadle_llvm_headers LIKE treadle_llvm
                   HEADERS <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ValueTracking.h> <llvm/IR/Dominators.h>
                           <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PatternMatch.h>
                   FOR treadle_cpu treadle_frontend treadle_passes treadle_ptx treadle_spirv treadle_vectorizer)
# For cmake/Sanitizers.cmake: an object library does not inherit it.
set_target_properties(treadle_llvm_headers PROPERTIES SEES_LLVM ON)
