/* Conversions between kinds of numbers. */
#include "vector/small-floats.h"
#include "vector/table.h"
#include <math.h>

INLINE u32 saturated_unsigned(double value) {
  double whole = value > 0 ? MIN(value, UINT32_MAX) : 0;
  return whole < 0x1p31 ? (u32)(i32)whole : (u32)(i32)(whole - 0x1p31) + (1u << 31);
}

COMMON(cvt_f32_i32, "f:u", ia)
COMMON(cvt_f32_u32, "f:u", a)
SAME(cvt_f16_i16, "h:s", cvt_f32_i32)
SAME(cvt_f16_u16, "h:w", cvt_f32_i32)
RARE(cvt_f64_i32, "d:u", ia)
RARE(cvt_f64_u32, "d:u", a)
COMMON(cvt_f32_ubyte0, "f:u", ia & 0xff)
COMMON(cvt_f32_ubyte1, "f:u", ia >> 8 & 0xff)
COMMON(cvt_f32_ubyte2, "f:u", ia >> 16 & 0xff)
COMMON(cvt_f32_ubyte3, "f:u", ia >> 24 & 0xff)
RARE(cvt_off_f32_i4, "f:u", sign_extend(a, 4) / 16.f)

COMMON(cvt_i32_f32, "u:f", saturated(fa, INT32_MIN, INT32_MAX))
COMMON(cvt_u32_f32, "u:f", saturated_unsigned(fa))
RARE(cvt_i32_f64, "u:d", saturated(da, INT32_MIN, INT32_MAX))
RARE(cvt_u32_f64, "u:d", saturated_unsigned(da))
RARE(cvt_i16_f16, "s:h", saturated(fa, INT16_MIN, INT16_MAX))
RARE(cvt_u16_f16, "w:h", saturated(fa, 0, UINT16_MAX))
RARE(cvt_flr_i32_f32, "u:f", saturated(floorf(fa), INT32_MIN, INT32_MAX))
RARE(cvt_rpi_i32_f32, "u:f", saturated(floor(fa + 0.5), INT32_MIN, INT32_MAX))

COMMON(cvt_f64_f32, "d:f", fa)
COMMON(cvt_f32_f64, "f:d", da)
COMMON(cvt_f32_f16, "f:h", float_of(a | ((a & 0x7fffffff) > 0x7f800000 ? 1 << 22 : 0)))
SAME(cvt_f16_f32, "h:f", cvt_f32_f16)

#define PAIR(convert) ((u16)convert(fa) | (u32)convert(fb) << 16)
#define TRUNCATED_HALF(x) half_result(x, ROUND_TO_ZERO, mode)
#define CLAMPED_HALF(x) TRUNCATED_HALF(x > 0 ? MIN(x, 1) : 0)
#define SIGNED_NORM(x) saturated(roundeven(x * 32767.), -32767, 32767)
#define UNSIGNED_NORM(x) saturated(roundeven(x * 65535.), 0, 65535)
#define SIGNED_SHORT(x) saturated(x, INT16_MIN, INT16_MAX)
#define UNSIGNED_SHORT(x) saturated(x, 0, UINT16_MAX)

COMMON(cvt_pkrtz_f16_f32, "u:ff", PAIR(TRUNCATED_HALF))
RARE(cvt_pkrtz_f16_f32_clamp, "u:ff", PAIR(CLAMPED_HALF))
SAME(pack_b32_f16, "u:hh", cvt_pkrtz_f16_f32)
RARE(cvt_pknorm_i16_f32, "u:ff", PAIR(SIGNED_NORM))
RARE(cvt_pknorm_u16_f32, "u:ff", PAIR(UNSIGNED_NORM))
SAME(cvt_pknorm_i16_f16, "u:hh", cvt_pknorm_i16_f32)
SAME(cvt_pknorm_u16_f16, "u:hh", cvt_pknorm_u16_f32)
RARE(cvt_norm_i16_f16, "s:h", SIGNED_NORM(fa))
RARE(cvt_norm_u16_f16, "w:h", UNSIGNED_NORM(fa))
RARE(cvt_pk_i16_f32, "u:ff", PAIR(SIGNED_SHORT))
RARE(cvt_pk_u16_f32, "u:ff", PAIR(UNSIGNED_SHORT))
RARE(cvt_pk_u8_f32, "u:fuu", (c & ~(0xffu << (b & 3) * 8)) | (u32)saturated(rintf(fa), 0, 255) << (b & 3) * 8)
SAME(cvt_pkaccum_u8_f32, "u:fu+", cvt_pk_u8_f32)

/* What overflows becomes the code after the largest number: a NaN in fp8, and infinity in bf8. */
static u32 eight_bits(float value, int digits, u32 mode) {
  int bias = digits == 3 ? 7 : 15, largest = digits == 3 ? 0x7e : 0x7b;
  u32 sign = float_bits(value) >> 31 << 7;
  if (!isfinite(value)) return sign | (isnan(value) ? 0x7f : largest + 1);
  int exponent = MAX((int)BITS(float_bits(value), 23, 8) - 127, 1 - bias);
  int code = ((exponent + bias - 1) << digits) + (int)roundeven(ldexp(fabs(value), digits - exponent));
  return sign | MIN(code, largest + !(mode & MODE_HALF_SATURATES));
}

/* Adds random bits below the last digit, and truncates. */
static u32 stochastic_bits(float value, u32 random, int digits, u32 mode) {
  int smallest_exponent = digits == 3 ? -6 : -14;
  if (!isfinite(value)) return eight_bits(value, digits, mode);
  double unit = ldexp(1, MAX((int)BITS(float_bits(value), 23, 8) - 127, smallest_exponent) - digits);
  double units = floor(fabs(value) / unit + ldexp(random >> (9 + digits), digits - 23));
  return eight_bits(copysign(units * unit, value), digits, mode);
}

#define EIGHT_BIT_FLOAT(name, digits)                                                                       \
  RARE(cvt_f32_##name, "f:B", name##_of(a))                                                                 \
  RARE(cvt_pk_f32_##name, "U:w", join_words(float_bits(name##_of(a)), float_bits(name##_of(a >> 8))))       \
  RARE(cvt_pk_##name##_f32, "w:ff", eight_bits(fa, digits, mode) | eight_bits(fb, digits, mode) << 8)       \
  RARE(cvt_sr_##name##_f32, "B:fu", stochastic_bits(fa, b, digits, mode))

EIGHT_BIT_FLOAT(fp8, 3)
EIGHT_BIT_FLOAT(bf8, 2)
