/* Arithmetic on floats. The host's own mode does the rounding and flushes the denormals: see use_float_mode. */
#include "vector/table.h"
#include <math.h>

/* An f32 has over twice the digits of an f16, so rounding to it first does not change a sum or a product. */
#define BINARY(name, value)                                   \
  COMMON(name##_f32, "f:ff", ({ float x = fa, y = fb; value; })) \
  SAME(name##_f16, "h:hh", name##_f32)

BINARY(add, x + y)
BINARY(sub, x - y)
BINARY(subrev, y - x)
BINARY(mul, x * y)
COMMON(add_f64, "d:dd", da + db)
COMMON(mul_f64, "d:dd", da * db)

/* Its third source is the destination (mac), or one source is a literal (ak, mk). */
#define MULTIPLY_ADD(name, accumulating, width, result, source, value) \
  COMMON(name##_##width, result ":" source source source, value)       \
  SAME(accumulating##_##width, result ":" source source "+", name##_##width) \
  SAME(name##ak_##width, result ":" source source "K", name##_##width) \
  SAME(name##mk_##width, result ":" source "K" source, name##_##width)

/* Rounds so that the last bit tells whether anything was lost, which makes a later rounding to f16 come out right. */
INLINE float rounded_to_odd(double exact) {
  float near = exact;
  u32 bits = float_bits(near);
  return float_of((bits - (fabs(near) > fabs(exact))) | (fabs(near - exact) > 0));
}

INLINE float flushed_half(float value, u32 mode) {
  return half_of(without_half_denormal(rounded_half_bits(value, BITS(mode, 2, 2))));
}

INLINE float unfused_half(float x, float y, float z, u32 mode) {
  x = fabsf(x) < 0x1p-14f ? x * 0 : x;
  y = fabsf(y) < 0x1p-14f ? y * 0 : y;
  z = fabsf(z) < 0x1p-14f ? z * 0 : z;
  return flushed_half(flushed_half(x * y, mode) + z, mode);
}

MULTIPLY_ADD(fma, fmac, f32, "f", "f", fmaf(fa, fb, fc))
MULTIPLY_ADD(mad, mac, f32, "F", "f", fa * fb + fc)
MULTIPLY_ADD(fma, fmac, f16, "h", "h", rounded_to_odd((double)fa * fb + fc))
MULTIPLY_ADD(mad, mac, f16, "h", "h", unfused_half(fa, fb, fc, mode))
SAME(fma_legacy_f16, "h:hhh", fma_f16)
SAME(mad_legacy_f16, "h:hhh", mad_f16)
COMMON(fma_f64, "d:ddd", fma(da, db, dc))
SAME(fmac_f64, "d:dd+", fma_f64)

/* In Direct3D 9's rules, zero times anything is zero. */
#define LEGACY_PRODUCT (fa == 0 || fb == 0 ? 0 : fa * fb)
RARE(mul_legacy_f32, "f:ff", LEGACY_PRODUCT)
RARE(mad_legacy_f32, "F:fff", LEGACY_PRODUCT + fc)
SAME(mac_legacy_f32, "F:ff+", mad_legacy_f32)
RARE(fma_legacy_f32, "f:fff", fa == 0 || fb == 0 ? fc : fmaf(fa, fb, fc))
SAME(fmac_legacy_f32, "f:ff+", fma_legacy_f32)
RARE(mullit_f32, "f:fff", fb > -__FLT_MAX__ && fc > 0 ? LEGACY_PRODUCT : -__FLT_MAX__)

/* The comparison sees a flushed denormal as zero, where a library's function would look at its bits. */
#define TO_INTEGER(name, function)                                           \
  COMMON(name##_f32, "f:f", function##f(fa == 0 ? copysignf(0, fa) : fa))    \
  SAME(name##_f16, "h:h", name##_f32)                                        \
  RARE(name##_f64, "d:d", function(da == 0 ? copysign(0, da) : da))

TO_INTEGER(floor, floor)
TO_INTEGER(ceil, ceil)
TO_INTEGER(trunc, trunc)
TO_INTEGER(rndne, roundeven)

#define BELOW_ONE(value, largest) ((value) > (largest) ? (largest) : (value))
COMMON(fract_f32, "f:f", BELOW_ONE(fa - floorf(fa), 1 - 0x1p-24f))
RARE(fract_f16, "h:h", BELOW_ONE(fa - floorf(fa), 1 - 0x1p-11f))
RARE(fract_f64, "d:d", da == 0 ? 0 : BELOW_ONE(da - floor(da), 1 - 0x1p-53))

static double mantissa_of(double value) { return value == 0 ? copysign(0, value) : frexp(value, &(int){0}); }

static int exponent_of(double value) {
  int exponent = 0;
  if (value != 0 && isfinite(value)) frexp(value, &exponent);
  return exponent;
}

RARE(frexp_mant_f32, "f:f", mantissa_of(fa))
SAME(frexp_mant_f16, "h:h", frexp_mant_f32)
RARE(frexp_mant_f64, "d:d", mantissa_of(da))
RARE(frexp_exp_i32_f32, "u:f", exponent_of(fa))
SAME(frexp_exp_i16_f16, "s:h", frexp_exp_i32_f32)
RARE(frexp_exp_i32_f64, "u:d", exponent_of(da))
COMMON(ldexp_f32, "f:fu", fa * double_of(join_words(0, (1023 + CLAMP(ib, -400, 400)) << 20)))
SAME(ldexp_f16, "h:hs", ldexp_f32)
RARE(ldexp_f64, "d:du", da == 0 ? copysign(0, da) : scalbn(da, ib))

/* A cube map's face is that of the longest axis. */
#define BY_AXIS(x, y, z) (fabsf(fc) >= fabsf(fa) && fabsf(fc) >= fabsf(fb) ? (z) : fabsf(fb) >= fabsf(fa) ? (y) : (x))
RARE(cubeid_f32, "f:fff", BY_AXIS(fa < 0, 2 + (fb < 0), 4 + (fc < 0)))
RARE(cubesc_f32, "f:fff", BY_AXIS(fa < 0 ? fc : -fc, fa, fc < 0 ? -fa : fa))
RARE(cubetc_f32, "f:fff", BY_AXIS(-fb, fb < 0 ? -fc : fc, -fb))
RARE(cubema_f32, "f:fff", 2 * BY_AXIS(fa, fb, fc))
