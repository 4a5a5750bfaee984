#include "vector/rows.h"

#define EACH_LANE _Pragma("GCC ivdep") for (size_t lane = 0; lane < MOST_LANES; lane++)

FOR_EACH_PROCESSOR void broadcast_row(u32 *to, u32 value) { EACH_LANE to[lane] = value; }

FOR_EACH_PROCESSOR void merge_row(u32 *to, const u32 *from, u64 lanes) {
  for (; lanes; lanes >>= 32, to += 32, from += 32) {
    u32 word = lanes;
#pragma GCC ivdep
    for (size_t i = 0; i < 32; i++) to[i] ^= (to[i] ^ from[i]) & -(u32)((word & lane_bits[i]) != 0);
  }
}

FOR_EACH_PROCESSOR void extract_row(u32 *to, const u32 *from, u32 shift, u32 bits, u32 keep, u32 flip) {
  u32 left = 32 - shift - bits, right = 32 - bits;
  EACH_LANE to[lane] = ((i32)(from[lane] << left) >> right & keep) ^ flip;
}

FOR_EACH_PROCESSOR void insert_row(u32 *to, const u32 *from, const u32 *old, u32 shift, u32 field, u32 keep) {
  EACH_LANE to[lane] = (from[lane] << shift & field) | (old[lane] & keep);
}

FOR_EACH_PROCESSOR void widen_halves(u32 *row, u32 mode) {
  if (!(mode & MODE_DOUBLE_DENORMALS_IN)) EACH_LANE row[lane] = without_half_denormal(row[lane]);
  EACH_LANE row[lane] = float_bits(half_of(row[lane]));
}

FOR_EACH_PROCESSOR void narrow_to_halves(u32 *row, u32 mode) {
  Rounding rounding = BITS(mode, 2, 2);
  if (rounding == ROUND_NEAREST &&
      (mode & (MODE_DOUBLE_DENORMALS_OUT | MODE_HALF_SATURATES)) == MODE_DOUBLE_DENORMALS_OUT)
    EACH_LANE row[lane] = half_bits(float_of(row[lane]));
  else EACH_LANE row[lane] = half_result(float_of(row[lane]), rounding, mode);
}

/* Scaling also turns -0 into +0. */
#define SCALED(value) (factor == 1 ? (value) : (value) * factor + 0)
#define CLAMPED(value) \
  ((value) > 1 ? 1 : (value) > 0 || ((value) != (value) && !(mode & MODE_DX10_CLAMP)) ? (value) : 0)

FOR_EACH_PROCESSOR void scale_singles(u32 *row, float factor, bool clamped, u32 mode) {
  if (factor != 1) EACH_LANE row[lane] = float_bits(SCALED(float_of(row[lane])));
  if (clamped) EACH_LANE row[lane] = float_bits(CLAMPED(float_of(row[lane])));
}

void scale_doubles(u32 *rows, double factor, bool clamped, u32 mode) {
  EACH_LANE {
    double value = SCALED(double_of(join_words(rows[lane], rows[MOST_LANES + lane])));
    u64 bits = double_bits(clamped ? CLAMPED(value) : value);
    rows[lane] = bits;
    rows[MOST_LANES + lane] = bits >> 32;
  }
}
