/* bf16, and the two 8-bit floats of gfx12: fp8 (E4M3, with no infinity) and bf8 (E5M2). */
#pragma once
#include "core/floats.h"

INLINE float bf16_of(u32 bits) { return float_of(bits << 16); }

INLINE u32 bf16_bits(float value) {
  u32 bits = float_bits(value);
  return value != value ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

INLINE float bf8_of(u32 bits) { return half_of(bits << 8); }

INLINE float fp8_of(u32 bits) {
  return (bits & 0x7f) == 0x7f ? __builtin_nanf("") : 256 * half_of((bits & 0x80) << 8 | (bits & 0x7f) << 7);
}
