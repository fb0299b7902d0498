// RUN: remarks --width 8 | CHECK

// CHECK-LABEL: kernel causes:
kernel void causes(global float* out, global const float* in, global int* index, int pitch) {
  const int i = get_global_id(0);
  // CHECK-DAG: line [[#@LINE+1]]: the index is read from memory
  float sum = in[index[i]];
  // CHECK-DAG: line [[#@LINE+1]]: the distance between neighbouring work-items is not a constant
  sum += in[i * pitch];
  // CHECK-DAG: line [[#@LINE+1]]: the index is converted from floating point
  sum += in[(int)sum];
  // CHECK-DAG: line [[#@LINE+1]]: work-items may leave it at different times
  while (sum < 100) sum *= 1.5f;
  // CHECK-DAG: line [[#@LINE+1]]: an atomic operation has no vector form
  sum += atomic_inc(&index[i]);
  // CHECK-DAG: line [[#@LINE+1]]: neighbouring work-items are 400 bytes apart
  out[100 * i] = sum;
}

// CHECK-LABEL: kernel borders:
// CHECK-NEXT: end
kernel void borders(global uchar* out, global const uchar* in, int width, int height, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  int sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      sum += in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    }
  }
  out[y * width + x] = sum >> 4;
}
