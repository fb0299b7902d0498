// RUN: asm --isa avx2 --local-size 64 --width 8 | CHECK,AVX2
// RUN: asm --isa avx512 --local-size 64 --width 16 | CHECK,AVX512

// CHECK-LABEL: kernel alike:
// CHECK-NOT: {{shuf|unpck|perm}}
// AVX2: vfmadd{{...}}ps {{.*}}ymm
// AVX512: vfmadd{{...}}ps {{.*}}zmm
// CHECK-NOT: {{shuf|unpck|perm}}
kernel void alike(global float4* y, global const int4* x, float a) {
  const size_t i = get_global_id(0);
  y[i] += a * fabs(convert_float4(x[i]));
}

// CHECK-LABEL: kernel mixed:
// CHECK: {{shuf|unpck|perm}}
kernel void mixed(global float4* x) { x[get_global_id(0)] *= x[get_global_id(0)].wzyx; }

// CHECK-LABEL: {{^}}end
