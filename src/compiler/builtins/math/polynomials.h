// Minimax polynomials P, from the constant term up, each with its interval and its relative error there.
// Written by fit.py: change that instead.
#pragma once

// clang-format off
// e^x - 1 = x + x^2 P(x), on [-0.347, 0.347] within 2^-25.8.
static constant float kExp32[] = {
    0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555674p-5f, 0x1.122816p-7f, 0x1.6bebe8p-10f};

// e^x - 1 = x + x^2 P(x), on [-0.347, 0.347] within 2^-54.8.
static constant double kExp64[] = {
    0x1.0000000000005p-1, 0x1.5555555555539p-3, 0x1.5555555552244p-5, 0x1.11111111190bbp-7, 0x1.6c16c17efbfd3p-10,
    0x1.a01a0174d2f09p-13, 0x1.a019a7079b0adp-16, 0x1.71de884a5294cp-19, 0x1.28a24c9c9b999p-22, 0x1.ae6bd2a4ce8c7p-26};

// 2^x = 1 + x P(x), on [-0.501, 0.501] within 2^-25.9.
static constant float kExp232[] = {
    0x1.62e43p-1f, 0x1.ebfbdcp-3f, 0x1.c6aee6p-5f, 0x1.3b2d52p-7f, 0x1.5f400ep-10f, 0x1.41faaep-13f};

// 2^x = 1 + x P(x), on [-0.501, 0.501] within 2^-54.8.
static constant double kExp264[] = {
    0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5a5p-3, 0x1.c6b08d7049fe4p-5, 0x1.3b2ab6fb9ffddp-7, 0x1.5d87fe78ce0b2p-10,
    0x1.4309130f1d924p-13, 0x1.ffcbfba770183p-17, 0x1.62bfc6e438d78p-20, 0x1.b5267f5ab8433p-24, 0x1.e61ca24abd65bp-28,
    0x1.e79a9dadf6718p-32};

// 10^x = 1 + x P(x), on [-0.151, 0.151] within 2^-26.3.
static constant float kExp1032[] = {
    0x1.26bb1cp+1f, 0x1.53524ap+1f, 0x1.046f64p+1f, 0x1.2bd9dep+0f, 0x1.158688p-1f, 0x1.a689bp-3f};

// 10^x = 1 + x P(x), on [-0.151, 0.151] within 2^-54.6.
static constant double kExp1064[] = {
    0x1.26bb1bbb55516p+1, 0x1.53524c73cea78p+1, 0x1.0470591de2c25p+1, 0x1.2bd7609fd4d42p+0, 0x1.1429ffd1f46e2p-1,
    0x1.a7ed70a27bb07p-3, 0x1.16e4df61fc358p-4, 0x1.41165d4d5a03cp-6, 0x1.4898b7aeda16ap-8, 0x1.2f75bfe6474f7p-10,
    0x1.f993b27afc06ep-13};

// log(1 + x) = x + x^2 P(x), on [-0.293, 0.4143] within 2^-24.9.
static constant float kLog32[] = {
    -0x1.fffffap-2f, 0x1.5556f4p-2f, -0x1.0004ap-2f, 0x1.98d282p-3f, -0x1.535be6p-3f, 0x1.318698p-3f, -0x1.250f9ep-3f,
    0x1.65db76p-4f};

// log((1 + x) / (1 - x)) = 2x + x^3 P(x^2), on [0, 0.1716] within 2^-59.1.
static constant double kLog64[] = {
    0x1.5555555555592p-1, 0x1.999999997fe21p-2, 0x1.24924941ecb2p-2, 0x1.c71c520be9aaap-3, 0x1.74663e9728bbfp-3,
    0x1.39a1bde76762bp-3, 0x1.2f05732c5ffa6p-3};

// log2((1 + x) / (1 - x)) = 2x / ln 2 + x^3 P(x^2), on [0, 0.1716] within 2^-29.8.
static constant float kLog232[] = {
    0x1.ec70d2p-1f, 0x1.274c56p-1f, 0x1.b94ba2p-2f};

// log2((1 + x) / (1 - x)) = 2 (x + x^3 / 3) / ln 2 + x^5 P(x^2), on [0, 0.1716] within 2^-65.4.
static constant double kLog264[] = {
    0x1.2776c50ef9d23p-1, 0x1.a61762a759ac3p-2, 0x1.484b14217f0c9p-2, 0x1.0c9a63df06a88p-2, 0x1.c69f8951ad89p-3,
    0x1.87b0fdc1def08p-3, 0x1.85e716f1a9247p-3};

// cbrt(x) = P(x), on [0.35, 2.83] within 2^-10.4.
static constant float kCbrt32[] = {
    0x1.a85b66p-2f, 0x1.0e3e0ap+0f, -0x1.88520ap-1f, 0x1.90004ap-2f, -0x1.b0c036p-4f, 0x1.7653cap-7f};

// cbrt(x) = P(x), on [0.35, 2.83] within 2^-10.4.
static constant double kCbrt64[] = {
    0x1.a85b656265222p-2, 0x1.0e3e092b03cbdp+0, -0x1.88520a8f3105ep-1, 0x1.90004a3cb334bp-2, -0x1.b0c0357479386p-4,
    0x1.7653c968984cap-7};

// sin(x) = x + x^3 P(x^2), on [0, 0.8] within 2^-26.8.
static constant float kSin32[] = {
    -0x1.555544p-3f, 0x1.11067ap-7f, -0x1.99025p-13f};

// sin(x) = x + x^3 P(x^2), on [0, 0.8] within 2^-56.8.
static constant double kSin64[] = {
    -0x1.5555555555545p-3, 0x1.111111110f2afp-7, -0x1.a01a019b565d7p-13, 0x1.71de34d416c41p-19, -0x1.ae5de557530c3p-26,
    0x1.5d6d772db30d4p-33};

// cos(x) = 1 + x^2 P(x^2), on [0, 0.8] within 2^-28.5.
static constant float kCos32[] = {
    -0x1p-1f, 0x1.55553ap-5f, -0x1.6c06cap-10f, 0x1.98d27cp-16f};

// cos(x) = 1 + x^2 P(x^2), on [0, 0.8] within 2^-57.4.
static constant double kCos64[] = {
    -0x1p-1, 0x1.5555555555532p-5, -0x1.6c16c16c131b1p-10, 0x1.a01a019a628d1p-16, -0x1.27e4f6a955a42p-22,
    0x1.1ee91b0d265p-29, -0x1.8f4d45e3d5abbp-37};

// sin(x) = x + x^3 P(x^2), on [0, 1.58] within 2^-25.1.
static constant float kWideSin32[] = {
    -0x1.55554cp-3f, 0x1.110ebep-7f, -0x1.9f6bf2p-13f, 0x1.5d8198p-19f};

// cos(x) + 1 = 2 + x^2 P(x^2), on [0, 1.58] within 2^-23.9.
static constant float kWideCos32[] = {
    -0x1.ffffc6p-2f, 0x1.554eb4p-5f, -0x1.6b22c4p-10f, 0x1.83ecb2p-16f};

// asin(x) = x + x^3 P(x^2), on [0, 0.5] within 2^-27.3.
static constant float kAsin32[] = {
    0x1.5555c8p-3f, 0x1.3301e4p-4f, 0x1.747e46p-5f, 0x1.8c286p-6f, 0x1.596d0ap-5f};

// asin(x) = x + x^3 P(x^2), on [0, 0.5] within 2^-55.6.
static constant double kAsin64[] = {
    0x1.5555555555393p-3, 0x1.333333336e523p-4, 0x1.6db6db428f338p-5, 0x1.f1c72c33848dap-6, 0x1.6e89f4b82bff3p-6,
    0x1.1c6bdab5ea646p-6, 0x1.c6fe4c38e848dp-7, 0x1.8ebf5d05a6b22p-7, 0x1.abef4e8633ff6p-8, 0x1.3fde7ac810761p-6,
    -0x1.09b0015ca54edp-6, 0x1.05615183b6578p-5};

// atan(x) = x + x^3 P(x^2), on [0, 1] within 2^-25.7.
static constant float kAtan32[] = {
    -0x1.5554dcp-2f, 0x1.9978f4p-3f, -0x1.230aep-3f, 0x1.b4e14ep-4f, -0x1.355708p-4f, 0x1.61fea6p-5f, -0x1.0c2d18p-6f,
    0x1.7ed44ap-9f};

// atan(x) = x + x^3 P(x^2), on [0, 1] within 2^-54.7.
static constant double kAtan64[] = {
    -0x1.5555555555549p-2, 0x1.99999999983c3p-3, -0x1.2492492425a85p-3, 0x1.c71c71a5b7fc5p-4, -0x1.745d14420d193p-4,
    0x1.3b1383fdec3d1p-4, -0x1.110f3a92f2f13p-4, 0x1.e1c6277d57d01p-5, -0x1.ae8b963e79adp-5, 0x1.836e658211e12p-5,
    -0x1.5b179f166aef9p-5, 0x1.2f0496208f192p-5, -0x1.f298309c6a64p-6, 0x1.725f493d9dfd1p-6, -0x1.d9d34e7681c36p-7,
    0x1.f0740af74f604p-8, -0x1.928fd52430f2ap-9, 0x1.d4d502adb3cc1p-11, -0x1.5a67e7065de56p-13, 0x1.e58cd6037ddbep-17};

// sinh(x) = x + x^3 P(x^2), on [0, 1] within 2^-25.2.
static constant float kSinh32[] = {
    0x1.555598p-3f, 0x1.10f77cp-7f, 0x1.ab3c5ep-13f};

// sinh(x) = x + x^3 P(x^2), on [0, 1] within 2^-56.6.
static constant double kSinh64[] = {
    0x1.5555555555556p-3, 0x1.11111111110a6p-7, 0x1.a01a01a02899bp-13, 0x1.71de3a465b3d5p-19, 0x1.ae64671affe61p-26,
    0x1.611a562764a1dp-33, 0x1.b4c757af76c9ap-41};

// erf(x) = x + x P(x^2), on [0, 1] within 2^-24.1.
static constant float kErf32[] = {
    0x1.06eba2p-3f, -0x1.812674p-2f, 0x1.ce0944p-4f, -0x1.b5a36p-6f, 0x1.4246e4p-8f, -0x1.273fe4p-11f};

// erf(x) = x + x P(x^2), on [0, 1] within 2^-55.3.
static constant double kErf64[] = {
    0x1.06eba8214db68p-3, -0x1.812746b0379bdp-2, 0x1.ce2f21a040d18p-4, -0x1.b82ce311fa9aap-6, 0x1.565bccf92c022p-8,
    -0x1.c02db03df5374p-11, 0x1.f9a2baabafaddp-14, -0x1.f4ca4d96c6485p-17, 0x1.b97fd54e3a586p-20,
    -0x1.5c072f72f8d7ap-23, 0x1.d71b4749daf0ap-27, -0x1.abaee930cf61bp-31};

// erfc(x) = exp(-x^2) / (x + 3) P((x - 3) / (x + 3)), on [0.5, 10.1] within 2^-23.1.
static constant float kErfc32[] = {
    0x1.12f21ep+0f, -0x1.c44c4ap-1f, 0x1.2e31c6p-1f, -0x1.3dea44p-2f, 0x1.e9df2ap-4f, -0x1.b7c48cp-6f, -0x1.956b62p-10f,
    0x1.850bc6p-9f};

// erfc(x) = exp(-x^2) / (x + 3) P((x - 3) / (x + 3)), on [0.5, 27.3] within 2^-50.7.
static constant double kErfc64[] = {
    0x1.12f21ddd9f5e2p+0, -0x1.c44c471baa363p-1, 0x1.2e326945de18p-1, -0x1.3deb21415dddfp-2, 0x1.e995f11b314b9p-4,
    -0x1.b78993d77d6d2p-6, -0x1.3dd3e77257d0ep-10, 0x1.8dae3ac51e7c3p-9, -0x1.1f78dc886dbc8p-11, -0x1.22392f86d2b9ep-12,
    0x1.c32504527a42cp-14, 0x1.fe0fbb07571a3p-16, -0x1.2523bd4d54e7cp-16, -0x1.3f76bcc79363p-18, 0x1.74be8b64ea0b6p-19,
    0x1.109c810ccf77ap-20, -0x1.d47111ba48dd4p-22, -0x1.03b3ca265bcc5p-22, 0x1.52fad419da70fp-24, 0x1.742a79d462cedp-25,
    -0x1.205340446babcp-26};

// log2(gamma(z) e^z z^(1/2 - z) / sqrt(2 pi)) = x P(x^2), where z = 1 / x, on [0, 0.125] within 2^-54.1.
static constant double kStirling64[] = {
    0x1.ec709dc3a03fdp-4, -0x1.06a2764631d6dp-8, 0x1.2c27628128d36p-10, -0x1.c23aca1f99ep-11, 0x1.3e3d6735b00bdp-10,
    -0x1.657ecd2bb5532p-9, 0x1.df4a4301e3a2bp-8};

// lgamma(x) = (x - 1) (x - 2) P(x - 1.5), on [0.875, 2.125] within 2^-53.4.
static constant double kLogGamma64[] = {
    0x1.eeb95b094c191p-2, -0x1.2aed059bd60aap-3, 0x1.01af62a292bp-4, -0x1.007aa83ce7328p-5, 0x1.1334235258209p-6,
    -0x1.34dbda1bae569p-7, 0x1.64f0666a62f1p-8, -0x1.a5034eda16f58p-9, 0x1.f814ae9d5a0b1p-10, -0x1.313ef9d187d7p-10,
    0x1.750beaedea038p-11, -0x1.cb33499a24da4p-12, 0x1.1c621420bec02p-12, -0x1.631f2f993d11ep-13, 0x1.bcb43cdd510dbp-14,
    -0x1.0e4cebf76624fp-14, 0x1.5150fb8803798p-15, -0x1.0810fc5b4f094p-15, 0x1.5b16c9ba86e19p-16,
    -0x1.2c9cc81e3385fp-19, 0x1.5048555a0bb85p-21, -0x1.83f559dcdfa36p-17, 0x1.0472cfa559c62p-17};
