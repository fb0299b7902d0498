// RUN: asm --isa sse4 --local-size 64 | CHECK,SSE4
// RUN: asm --isa avx2 --local-size 64 | CHECK,AVX2
// RUN: asm --isa avx512 --local-size 64 | CHECK,AVX512
// RUN: asm --isa neon --local-size 64 | CHECK,NEON

// CHECK-LABEL: kernel saxpy:
// CHECK-NOT: {{gather|scatter|insertps|ss[[:space:]].*xmm.*xmm.*xmm}}
// SSE4: mulps
// AVX2: vfmadd{{...}}ps {{.*}}ymm
// AVX512: vfmadd{{...}}ps {{.*}}zmm
// NEON: fmla {{.*}}.4s
// CHECK-NOT: {{gather|scatter|insertps}}
kernel void saxpy(global float* y, global const float* x, float a) {
  int i = get_global_id(0);
  y[i] += a * x[i];
}

// CHECK-LABEL: kernel narrowed:
// SSE4: mulps
// AVX2: vmovups {{.*}},4), %ymm
// AVX512: vmovups {{.*}},4), %zmm
// NEON: fmul {{.*}}.4s
kernel void narrowed(global float* restrict y, global const float* x, float a) {
  const int i = get_global_size(0) + get_global_id(0);
  y[i] = a * x[i];
}

// CHECK-LABEL: kernel pixels:
// CHECK-NOT: {{gather|scatter|pinsrb}}
kernel void pixels(global uchar* grey, global const uchar4* colour) {
  const uchar4 pixel = colour[get_global_id(0)];
  grey[get_global_id(0)] = (77 * pixel.x + 150 * pixel.y + 29 * pixel.z) >> 8;
}

// CHECK-LABEL: kernel exponential:
// CHECK-NOT: {{call|gather}}
// SSE4: mulps
// AVX2: vfmadd{{...}}ps {{.*}}ymm
// AVX512: vfmadd{{...}}ps {{.*}}zmm
// NEON: fmla {{.*}}.4s
// CHECK-NOT: {{call|gather}}
kernel void exponential(global float* x) { x[get_global_id(0)] = exp(x[get_global_id(0)]); }

// CHECK-LABEL: {{^}}end
