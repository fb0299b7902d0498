// RUN: asm --isa avx512 --local-size 2,8 | CHECK

// Rows of two lanes use no mask registers.
// CHECK-LABEL: kernel guarded:
// CHECK-NOT: %k{{[0-7]}}
// CHECK: {{^}}end
kernel void guarded(global int* out, global const int* in) {
  const int i = get_global_id(1) * 100 + get_global_id(0);
  if (in[i] > 0) out[in[i]] = i;
}
