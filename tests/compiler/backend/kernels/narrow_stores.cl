// RUN: asm --isa avx512 --width 4 --local-size 4 | CHECK

// Each lane stores one byte, and leaves the three after it.
// CHECK-LABEL: kernel everyFourthByte:
// CHECK-NOT: vmovd %xmm{{[0-9]+}}, {{.*}}(
// CHECK-COUNT-4: {{vpextrb|movb}} {{.*}}(%r
// CHECK-NOT: vmovd %xmm{{[0-9]+}}, {{.*}}(
kernel void everyFourthByte(global uchar* bytes, global const int* words) {
  bytes[4 * get_global_id(0)] = words[get_global_id(0)];
}
