// RUN: asm --isa sse4 --local-size 64 | CHECK,SSE4
// RUN: asm --isa avx2 --local-size 64 | CHECK,AVX2
// RUN: asm --isa avx512 --local-size 64 | CHECK,AVX512

// CHECK-LABEL: kernel weighted:
// CHECK-NOT: pmulld
// SSE4: pmaddwd {{.*}}xmm
// AVX2: vpmaddwd {{.*}}ymm
// AVX512: vpmaddwd {{.*}}zmm
// CHECK-NOT: pmulld
kernel void weighted(global int* out, global const uchar* pixels, global const short* weights, int rows) {
  const size_t i = get_global_id(0);
  const int weight = weights[i];
  for (long row = 0; row < rows; ++row) out[4096 * row + i] = pixels[4096 * row + i] * weight;
}

// CHECK-LABEL: {{^}}end
