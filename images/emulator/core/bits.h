/* Operations on bits that the scalar and the vector unit share. */
#pragma once
#include "core/numbers.h"

/* These give -1 if there is no such bit. */
INLINE i32 lowest_one(u64 value) { return value ? __builtin_ctzll(value) : -1; }
INLINE i32 leading_zeros(u64 value, int width) { return value ? __builtin_clzll(value) - (64 - width) : -1; }
INLINE i32 leading_signs(i64 value, int width) { return leading_zeros(value < 0 ? ~value : value, width); }

INLINE u32 reverse_bits(u32 value) {
  value = (value & 0x55555555) << 1 | (value >> 1 & 0x55555555);
  value = (value & 0x33333333) << 2 | (value >> 2 & 0x33333333);
  return __builtin_bswap32((value & 0x0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f));
}

/* Written out, since this form becomes vector code. */
INLINE u32 count_ones(u32 value) {
  value -= value >> 1 & 0x55555555;
  value = (value & 0x33333333) + (value >> 2 & 0x33333333);
  return ((value + (value >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define DISTANCE(x, y) ((x) > (y) ? (x) - (y) : (y) - (x))
