// RUN: remarks --isa avx2 --local-size 64 | CHECK

// One chain of dependent operations leaves the processor idle unless several registers run it.
// CHECK: kernel latencyBound: width 32
kernel void latencyBound(global float* x, int steps) {
  float value = x[get_global_id(0)];
  for (int i = 0; i < steps; ++i) value = value * value + 0.25f;
  x[get_global_id(0)] = value;
}

// CHECK: kernel alreadyWide: width 1
kernel void alreadyWide(global float16* c, global const float16* a, global const float* b, int n) {
  float16 sum[4] = {0, 0, 0, 0};
  for (int k = 0; k < n; ++k) {
    for (int j = 0; j < 4; ++j) sum[j] += a[get_global_id(0) * n + k] * b[4 * k + j];
  }
  for (int j = 0; j < 4; ++j) c[4 * get_global_id(0) + j] = sum[j];
}

// In lockstep, the lane that holds the lock would wait for those that do not.
// CHECK: kernel locks: width 1
kernel void locks(volatile global int* lock, volatile global int* total) {
  while (atomic_cmpxchg(lock, 0, 1) != 0) {
  }
  *total += 1;
  atomic_xchg(lock, 0);
}

// CHECK: kernel locksOneBit: width 1
kernel void locksOneBit(volatile global int* lock, global float* total) {
  float x = get_global_id(0);
  for (int i = 0; i < 99; ++i) x = sqrt(x + i);
  while (atomic_or(lock, 1) & 1) {
  }
  *total += x;
  atomic_and(lock, ~1);
}

// CHECK: kernel walksRows: width 8
kernel void walksRows(global float* y, global const float* a, global const float* x, int n) {
  const int row = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * x[k];
  y[row] = sum;
}
