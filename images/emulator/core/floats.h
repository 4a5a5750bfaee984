/* Floating-point numbers and their bits. Halves are converted by hand, which keeps signalling NaNs as they are. */
#pragma once
#include "core/numbers.h"

INLINE float float_of(u32 bits) { return (union { u32 bits; float value; }){bits}.value; }
INLINE double double_of(u64 bits) { return (union { u64 bits; double value; }){bits}.value; }
INLINE u32 float_bits(float value) { return (union { float value; u32 bits; }){value}.bits; }
INLINE u64 double_bits(double value) { return (union { double value; u64 bits; }){value}.bits; }

/* Takes the low 16 bits. Exact in every mode of the host. */
INLINE float half_of(u32 bits) {
  u32 magnitude = bits & 0x7fff, sign = (bits & 0x8000) << 16;
  u32 normal = (magnitude << 13) + (magnitude >= 0x7c00 ? 224 << 23 : 112 << 23);
  u32 denormal = float_bits((float)(i32)magnitude * 0x1p-24f);
  return float_of(sign | (magnitude < 0x400 ? denormal : normal));
}

/* As the MODE register numbers them. */
typedef enum { ROUND_NEAREST, ROUND_UP, ROUND_DOWN, ROUND_TO_ZERO } Rounding;

/* Uses integers only, so the host's mode has no say. */
INLINE u32 rounded_half_bits(float value, Rounding rounding) {
  u32 magnitude = float_bits(value) & 0x7fffffff, sign = float_bits(value) >> 31;
  i32 exponent = magnitude >> 23;
  u32 dropped = MIN(MAX(126 - exponent, 13), 25), dropped_mask = (1u << dropped) - 1;
  u32 digits = exponent > 112 ? magnitude - (112 << 23) : (magnitude & 0x7fffff) | (exponent ? 1 << 23 : 0);
  u32 nearest = rounding == ROUND_NEAREST, away = rounding == ROUND_UP + sign;
  u32 nudge = nearest ? (dropped_mask >> 1) + (digits >> dropped & 1) : away ? dropped_mask : 0;
  u32 finite = MIN((digits + nudge) >> dropped, 0x7bff + (nearest | away));
  u32 payload = magnitude >> 13 & 0x3ff;
  u32 special = 0x7c00 | payload | ((magnitude > 0x7f800000) & !payload ? 0x200 : 0);
  return sign << 15 | (exponent == 255 ? special : finite);
}

INLINE u32 half_bits(float value) { return rounded_half_bits(value, ROUND_NEAREST); }
