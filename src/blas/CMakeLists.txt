add_library(treadle_blas OBJECT
  convolution.cpp elements.cpp gemv.cpp level1.cpp level3.cpp line_tiles.cpp listed.cpp matrix.cpp reductions.cpp
  triangular.cpp update.cpp gemm/cpu.cpp gemm/gpu.cpp gemm/launch.cpp gemm/mma.cpp gemm/problem.cpp gemm/product.cpp
  gemm/tiling.cpp gemm/wgmma.cpp)
set(kernels axpy_listed col2im expand folds gemm_cpu gemm_gpu gemm_sums gemv_cpu gemv_gpu gemv_sums im2col pairs rotg
            rotmg trsm trsv update_cpu update_gpu nvidia/gemm_mma nvidia/gemm_wgmma)
list(TRANSFORM kernels REPLACE .+ kernels/\\0.cl)
treadle_embed_kernels(treadle_blas ${kernels})
target_link_libraries(treadle_blas PUBLIC treadle_compute)
