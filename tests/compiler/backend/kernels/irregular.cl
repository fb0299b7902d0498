// RUN: asm --isa avx2 --width 8 --local-size 64 | CHECK,AVX2
// RUN: asm --isa avx512 --width 16 --local-size 64 | CHECK,AVX512

// CHECK-LABEL: kernel permute:
// AVX2: {{vinsertps|vpinsrd|vmovss}}
// AVX2-NOT: gather
// AVX512: vgatherdps {{.*}}zmm
// AVX512: vscatterdps {{.*}}zmm
kernel void permute(global float* out, global const float* in, global const int* from, global const int* to) {
  const int i = get_global_id(0);
  out[to[i]] = in[from[i]];
}

// CHECK-LABEL: kernel alongRows:
// CHECK-NOT: gather
kernel void alongRows(global float* sums, global const float* matrix, int columns) {
  const int row = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < columns; ++k) sum += matrix[row * columns + k];
  sums[row] = sum;
}

// CHECK-LABEL: kernel divide:
// CHECK-NOT: idiv
// CHECK: vdivpd
// CHECK-NOT: idiv
kernel void divide(global int* a, global const int* b) { a[get_global_id(0)] /= b[get_global_id(0)]; }

// CHECK-LABEL: kernel countLocally:
// CHECK-NOT: lock{{$}}
// CHECK-NOT: lock{{[[:space:]]}}
kernel void countLocally(local int* bins, global const uchar* values) { atomic_inc(&bins[values[get_global_id(0)]]); }

// CHECK-LABEL: {{^}}end
