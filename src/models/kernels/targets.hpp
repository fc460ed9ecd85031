#pragma once

// The instruction sets that each kernel is compiled for: the processor's baseline, AVX2, AVX-512, AVX-512 with VNNI,
// and NEON. The others would add build time and no speed. Include this before any of Highway's headers.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_RVV | HWY_SCALAR)
