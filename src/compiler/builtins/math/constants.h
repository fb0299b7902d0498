// Constants, rounded and split for float and for double.
// Written by fit.py: change that instead.
#pragma once

// clang-format off
#define LN2 BY_TYPE(0x1.62e43p-1f, 0x1.62e42fefa39efp-1)
#define LOG2_10 BY_TYPE(0x1.a934fp+1f, 0x1.a934f0979a371p+1)
#define LOG10_E BY_TYPE(0x1.bcb7b2p-2f, 0x1.bcb7b1526e50ep-2)
#define INVERSE_PI BY_TYPE(0x1.45f306p-2f, 0x1.45f306dc9c883p-2)

// Sums of parts of full precision.
#define PI_1 BY_TYPE(0x1.921fb6p+1f, 0x1.921fb54442d18p+1)
#define PI_2 BY_TYPE(-0x1.777a5cp-24f, 0x1.1a62633145c07p-53)
#define LOG2_E_1 BY_TYPE(0x1.715476p+0f, 0x1.71547652b82fep+0)
#define LOG2_E_2 BY_TYPE(0x1.4ae0cp-26f, 0x1.777d0ffda0d24p-56)
#define TWO_THIRDS_LOG2_E_1 BY_TYPE(0x1.ec709ep-1f, 0x1.ec709dc3a03fdp-1)
#define TWO_THIRDS_LOG2_E_2 BY_TYPE(-0x1.e2fe02p-28f, 0x1.d27f05548af0cp-55)
#define LOG2_SQRT_TWO_PI_1 BY_TYPE(0x1.53643ap+0f, 0x1.536439a4c6efcp+0)
#define LOG2_SQRT_TWO_PI_2 BY_TYPE(-0x1.6ce442p-26f, -0x1.49e49a361efebp-54)
#define HALF_PI_1 BY_TYPE(0x1.921fb6p+0f, 0x1.921fb54442d18p+0)
#define HALF_PI_2 BY_TYPE(-0x1.777a5cp-25f, 0x1.1a62633145c07p-54)
#define HALF_PI_3 BY_TYPE(-0x1.ee59dap-50f, -0x1.f1976b7ed8fbcp-110)

// Sums whose leading parts are short, so that their products with a small integer are exact.
#define SHORT_LN2_1 BY_TYPE(0x1.62e4p-1f, 0x1.62e42fefa4p-1)
#define SHORT_LN2_2 BY_TYPE(0x1.7f7d1cp-20f, -0x1.8432a1b0e2634p-43)
#define SHORT_LOG10_2_1 BY_TYPE(0x1.344p-2f, 0x1.34413509f8p-2)
#define SHORT_LOG10_2_2 BY_TYPE(0x1.3509f8p-18f, -0x1.80433b83b532ap-44)
#define SHORT_PI_1 BY_TYPE(0x1.92p+1f, 0x1.921fb544p+1)
#define SHORT_PI_2 BY_TYPE(0x1.fb5444p-11f, 0x1.0b4611a626331p-33)

// pi / 2 in parts of 33 bits, but for the last.
static constant double kHalfPiParts[] = {
    0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69, 0x1.b839a252049c1p-104};

// The bits of 2 / pi, most significant first. The binary point follows the second word.
static constant ulong kTwoOverPiBits[] = {
    0x0000000000000000, 0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
    0x56033046fc7b6bab};
