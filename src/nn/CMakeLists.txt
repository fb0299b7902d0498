add_subdirectory(import)

set(layers attention convolution convolution_kernel convolution_mma convolution_wgmma indexed pooling prefixes products
           row_product sorting taps transposed weights window winograd)
set(operators activations attention call control convolution cumulative detection einsum elementwise families indexing
              layout masks matrices neighbourhoods normalization ordering packing padding pools quantization recurrent
              reductions resize sampling shapes signals stateful training windows)
set(tensor assembly formulas fusion fusion_source kernel target tensor tuner views)
set(kernels attend claim_rows combine_rows convolve determinant folding fourier_pass functions fused grouped_product
            linear_attention list_places maxima merge_runs overlaps panels prefixes roi_align roi_max row_product
            sample_points slide sum_taps suppress_boxes take winograd nvidia/attend_mma nvidia/convolve_mma
            nvidia/convolve_wgmma)
foreach(folder layers operators tensor)
  list(TRANSFORM ${folder} REPLACE .+ ${folder}/\\0.cpp)
endforeach()
list(TRANSFORM kernels REPLACE .+ kernels/\\0.cl)

add_library(treadle_nn OBJECT model.cpp order.cpp ports.cpp program.cpp runner.cpp ${layers} ${operators}
                              ${tensor})
treadle_embed_kernels(treadle_nn ${kernels})
target_link_libraries(treadle_nn PUBLIC treadle_compute PRIVATE treadle_parts)
