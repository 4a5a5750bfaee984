/* Work on whole rows, in the host's vector instructions. */
#pragma once
#include "core/floats.h"
#include "core/wave.h"

#define FOUR_BITS(first) 1u << (first), 2u << (first), 4u << (first), 8u << (first)
static const u32 lane_bits[32]
    __attribute__((aligned(64))) = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

INLINE u32 without_half_denormal(u32 half) { return half & 0x7c00 ? half : half & 0x8000; }

/* As a wave in this mode writes a half. */
INLINE u32 half_result(float value, Rounding rounding, u32 mode) {
  u32 half = rounded_half_bits(value, rounding);
  u32 overflowed = ((half & 0x7fff) == 0x7c00) & ((float_bits(value) & 0x7fffffff) != 0x7f800000);
  half -= mode & MODE_HALF_SATURATES ? overflowed : 0;
  return mode & MODE_DOUBLE_DENORMALS_OUT ? half : without_half_denormal(half);
}

/* In each, `to` may be `from`. */
void broadcast_row(u32 *to, u32 value);
void merge_row(u32 *to, const u32 *from, u64 lanes);
/* Takes a field, extends its sign, and then keeps and flips bits. */
void extract_row(u32 *to, const u32 *from, u32 shift, u32 bits, u32 keep, u32 flip);
/* to = (from << shift & field) | (old & keep) */
void insert_row(u32 *to, const u32 *from, const u32 *old, u32 shift, u32 field, u32 keep);
void widen_halves(u32 *row, u32 mode);
void narrow_to_halves(u32 *row, u32 mode);
/* Multiplies f32 by a factor unless it is 1, and then may clamp them to [0, 1]. */
void scale_singles(u32 *row, float factor, bool clamped, u32 mode);
void scale_doubles(u32 *rows, double factor, bool clamped, u32 mode);
