// RUN: asm --isa avx512 --local-size 64 | CHECK

constant int primes[20] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71};

// CHECK-LABEL: kernel of_the_program:
// CHECK-NOT: gather
// CHECK: vperm{{[it]}}2{{d|ps}}
// CHECK-NOT: gather
// CHECK: retq
kernel void of_the_program(global int* x) { x[get_global_id(0)] = primes[x[get_global_id(0)]]; }

// CHECK-LABEL: kernel in_local_memory:
// CHECK-NOT: vpinsrb
// CHECK: vperm{{[it]}}2w
// CHECK-NOT: vpinsrb
// CHECK: retq
kernel void in_local_memory(global uchar* x, global const uint* given) {
  local uint table[64];
  table[get_local_id(0)] = given[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = ((local uchar*)table)[x[get_global_id(0)]];
}

// A buffer may end after the last entry that is used.
// CHECK-LABEL: kernel in_a_buffer:
// CHECK: gather
kernel void in_a_buffer(global int* x, global const int* table) {
  x[get_global_id(0)] = table[x[get_global_id(0)] & 31];
}
