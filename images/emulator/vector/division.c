/*
 * The three helpers of an exact division: div_scale moves the operands away from denormals, the compiler refines a
 * reciprocal, div_fmas takes the last step and scales back, and div_fixup handles zeros, infinities and NaNs.
 *
 * The manuals' pseudo-code has three slips, with which the sequence would not divide. Here a huge denominator with a
 * denormal quotient is scaled down, div_fmas scales by what div_scale did (up or down, by the size of the quotient),
 * and it is an overflowed quotient that div_fixup turns into infinity.
 */
#include "vector/table.h"
#include <math.h>

typedef struct {
  int digits, bias, huge_ratio;
  double scale, smallest_normal;
} Format;

static const Format f32 = {23, 127, 96, 0x1p64, 0x1p-126}, f64 = {52, 1023, 768, 0x1p128, 0x1p-1022};

/* As the exponent's field would be in this format. */
INLINE int field_of(double value, Format format) {
  return MAX((int)BITS(double_bits(value), 52, 11) - 1023 + format.bias, 0);
}

INLINE bool is_huge_quotient(double denominator, double numerator, Format format) {
  return field_of(numerator, format) - field_of(denominator, format) >= format.huge_ratio;
}

INLINE bool is_tiny_quotient(double denominator, double numerator, Format format) {
  return fabs(numerator) / format.smallest_normal < fabs(denominator);
}

/* For an extreme quotient only one operand is scaled, so the quotient must be scaled back. */
INLINE bool changes_quotient(double denominator, double numerator, Format format) {
  bool extreme = is_huge_quotient(denominator, numerator, format) | is_tiny_quotient(denominator, numerator, format);
  return extreme & (numerator != 0) & (denominator != 0);
}

/* `value` is either operand. Later lines overrule earlier ones. */
INLINE double scale_operand(double value, double denominator, double numerator, Format format) {
  double up = value * format.scale, down = value / format.scale;
  bool tiny = is_tiny_quotient(denominator, numerator, format);
  double scaled =
      (field_of(numerator, format) <= format.digits) | (fabs(denominator) < format.smallest_normal) ? up : value;
  if (tiny) scaled = value == numerator ? up : value;
  if (fabs(denominator) > 1 / format.smallest_normal) scaled = !tiny | (value == denominator) ? down : value;
  if (is_huge_quotient(denominator, numerator, format)) scaled = value == denominator ? up : value;
  return (numerator == 0) | (denominator == 0) ? NAN : scaled;
}

FLAGGED(div_scale_f32, "fc:fff", scale_operand(fa, fb, fc, f32), changes_quotient(fb, fc, f32))
KERNEL(, div_scale_f64, "dc:ddd", scale_operand(da, db, dc, f64), changes_quotient(db, dc, f64))

/* The wider type holds the product exactly, so that a denormal quotient is rounded only once. */
#define SCALED_BACK(Wider, x, y, z, format) \
  (((Wider)(x) * (y) + (z)) * (fabs(z) >= 2 ? format.scale : 1 / format.scale))
COMMON(div_fmas_f32, "f:fffv", bit ? (float)SCALED_BACK(double, fa, fb, fc, f32) : fmaf(fa, fb, fc))
RARE(div_fmas_f64, "d:dddv", bit ? (double)SCALED_BACK(__float128, da, db, dc, f64) : fma(da, db, dc))

INLINE double fix_quotient(double quotient, double denominator, double numerator, Format format) {
  bool ordinary = (numerator != 0) & (denominator != 0) & (fabs(numerator) < INFINITY) & (fabs(denominator) < INFINITY);
  bool underflows = field_of(numerator, format) - field_of(denominator, format) < -(format.bias + format.digits);
  double special = numerator / denominator; /* IEEE 754 gives the manuals' result for each special case */
  return ordinary & !underflows & (fabs(quotient) < INFINITY) ? copysign(quotient, special) : special;
}

COMMON(div_fixup_f32, "f:fff", fix_quotient(fa, fb, fc, f32))
RARE(div_fixup_f64, "d:ddd", fix_quotient(da, db, dc, f64))
SAME(div_fixup_f16, "h:hhh", div_fixup_f32)
SAME(div_fixup_legacy_f16, "h:hhh", div_fixup_f32)
