add_library(treadle_image OBJECT
  arithmetic.cpp bands.cpp canny.cpp channels.cpp code.cpp colour.cpp corners.cpp dft.cpp edge_preserving.cpp flow.cpp
  format.cpp fourier.cpp histogram.cpp integral.cpp linear_filters.cpp match_template.cpp matching.cpp morphology.cpp
  mosaics.cpp node.cpp program.cpp resize.cpp sampler.cpp statistics.cpp sweep.cpp tally.cpp threshold.cpp warp.cpp
  window.cpp)
set(kernels area bayer bilateral canny clahe colour equalize flow fourier frame gradient histogram hysteresis integral_cpu
            integral_gpu median nearest packing resize roots score separable sliding sweep tally warp window)
list(TRANSFORM kernels REPLACE .+ kernels/\\0.cl)
treadle_embed_kernels(treadle_image ${kernels})
target_link_libraries(treadle_image PUBLIC treadle_compute)
