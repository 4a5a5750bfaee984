/* Arithmetic on integers. A row whose name ends in _clamp is the instruction with that modifier. */
#include "vector/table.h"

INLINE u32 to_u32(i64 exact) { return CLAMP(exact, 0, (i64)UINT32_MAX); }
INLINE i32 to_i32(i64 exact) { return CLAMP(exact, INT32_MIN, INT32_MAX); }
INLINE u32 to_u16(i64 exact) { return CLAMP(exact, 0, UINT16_MAX); }
INLINE i32 to_i16(i32 exact) { return CLAMP(exact, INT16_MIN, INT16_MAX); }
INLINE u32 u24(u32 value) { return value & 0xffffff; }
INLINE i32 i24(u32 value) { return sign_extend(value, 24); }

COMMON(add_u32, "u:uu", a + b)
COMMON(sub_u32, "u:uu", a - b)
COMMON(subrev_u32, "u:uu", b - a)
SAME(add_i32, "u:uu", add_u32)
SAME(sub_i32, "u:uu", sub_u32)
SAME(add_u16, "w:ww", add_u32)
SAME(sub_u16, "w:ww", sub_u32)
SAME(subrev_u16, "w:ww", subrev_u32)
SAME(add_i16, "s:ss", add_u32)
SAME(sub_i16, "s:ss", sub_u32)
RARE(add_i32_clamp, "u:uu", to_i32((i64)ia + ib))
RARE(sub_i32_clamp, "u:uu", to_i32((i64)ia - ib))
RARE(add_u16_clamp, "w:ww", to_u16(ia + ib))
RARE(sub_u16_clamp, "w:ww", to_u16(ia - ib))
RARE(subrev_u16_clamp, "w:ww", to_u16(ib - ia))
RARE(add_i16_clamp, "s:ss", to_i16(ia + ib))
RARE(sub_i16_clamp, "s:ss", to_i16(ia - ib))

FLAGGED(add_co_u32, "uc:uu", a + b, a + b < a)
FLAGGED(sub_co_u32, "uc:uu", a - b, b > a)
FLAGGED(subrev_co_u32, "uc:uu", b - a, a > b)
FLAGGED(addc_co_u32, "uc:uum", a + b + bit, (a + b < a) | (a + b + bit < bit))
FLAGGED(subb_co_u32, "uc:uum", a - b - bit, (b > a) | (bit > a - b))
FLAGGED(subbrev_co_u32, "uc:uum", b - a - bit, (a > b) | (bit > b - a))
#define CLAMPED_CARRY(name, types, exact) KERNEL(, name##_clamp, types, to_u32(exact), (exact) >> 32 != 0)
CLAMPED_CARRY(add_co_u32, "uc:uu", (i64)a + b)
CLAMPED_CARRY(sub_co_u32, "uc:uu", (i64)a - b)
CLAMPED_CARRY(subrev_co_u32, "uc:uu", (i64)b - a)
CLAMPED_CARRY(addc_co_u32, "uc:uum", (i64)a + b + bit)
CLAMPED_CARRY(subb_co_u32, "uc:uum", (i64)a - b - bit)
CLAMPED_CARRY(subbrev_co_u32, "uc:uum", (i64)b - a - bit)
SAME(add_u32_clamp, "u:uu", add_co_u32_clamp)
SAME(sub_u32_clamp, "u:uu", sub_co_u32_clamp)
SAME(subrev_u32_clamp, "u:uu", subrev_co_u32_clamp)

COMMON(add3_u32, "u:uuu", a + b + c)
COMMON(xad_u32, "u:uuu", (a ^ b) + c)
COMMON(lshl_add_u32, "u:uuu", (a << (b & 31)) + c)
COMMON(add_lshl_u32, "u:uuu", (a + b) << (c & 31))

COMMON(mul_lo_u32, "u:uu", a * b)
SAME(mul_lo_i32, "u:uu", mul_lo_u32)
SAME(mul_lo_u16, "w:ww", mul_lo_u32)
RARE(mul_lo_u16_clamp, "w:ww", to_u16(a * b))
COMMON(mul_hi_u32, "u:uu", (u64)a * b >> 32)
COMMON(mul_hi_i32, "u:uu", (i64)ia * ib >> 32)
COMMON(mul_u32_u24, "u:uu", u24(a) * u24(b))
COMMON(mul_i32_i24, "u:uu", i24(a) * i24(b))
RARE(mul_u32_u24_clamp, "u:uu", to_u32((i64)u24(a) * u24(b)))
RARE(mul_i32_i24_clamp, "u:uu", to_i32((i64)i24(a) * i24(b)))
RARE(mul_hi_u32_u24, "u:uu", (u64)u24(a) * u24(b) >> 32)
RARE(mul_hi_i32_i24, "u:uu", (i64)i24(a) * i24(b) >> 32)

COMMON(mad_u32_u24, "u:uuu", u24(a) * u24(b) + c)
COMMON(mad_i32_i24, "u:uuu", i24(a) * i24(b) + c)
RARE(mad_u32_u24_clamp, "u:uuu", to_u32((i64)u24(a) * u24(b) + c))
RARE(mad_i32_i24_clamp, "u:uuu", to_i32((i64)i24(a) * i24(b) + ic))
SAME(mad_u32_u16, "u:wwu", mad_u32_u24)
SAME(mad_i32_i16, "u:ssu", mad_i32_i24)
SAME(mad_u32_u16_clamp, "u:wwu", mad_u32_u24_clamp)
SAME(mad_i32_i16_clamp, "u:ssu", mad_i32_i24_clamp)
SAME(mad_u16, "w:www", mad_u32_u24)
SAME(mad_i16, "s:sss", mad_i32_i24)
RARE(mad_u16_clamp, "w:www", to_u16(a * b + c))
RARE(mad_i16_clamp, "s:sss", to_i16(ia * ib + ic))
SAME(mad_legacy_u16, "w:www", mad_u32_u24)
SAME(mad_legacy_i16, "s:sss", mad_i32_i24)
SAME(mad_legacy_u16_clamp, "w:www", mad_u16_clamp)
SAME(mad_legacy_i16_clamp, "s:sss", mad_i16_clamp)

/* The flag is bit 64 of the exact sum. */
#define UNSIGNED_SUM ((u64)a * b + C)
#define SIGNED_SUM ((__int128)((i64)ia * ib) + (i64)C)
FLAGGED(mad_u64_u32, "Uc:uuU", UNSIGNED_SUM, UNSIGNED_SUM < C)
KERNEL(, mad_u64_u32_clamp, "Uc:uuU", UNSIGNED_SUM < C ? UINT64_MAX : UNSIGNED_SUM, UNSIGNED_SUM < C)
KERNEL(, mad_i64_i32, "Ic:uuI", (i64)SIGNED_SUM, SIGNED_SUM < 0)
KERNEL(, mad_i64_i32_clamp, "Ic:uuI", (i64)CLAMP(SIGNED_SUM, INT64_MIN, INT64_MAX), SIGNED_SUM < 0)

#define EXTREME(kind, name, sources, value)                                      \
  kind(name##_u32, "u:" sources("u"), ({ u32 x = a, y = b, z UNUSED = c; value; })) \
  kind(name##_i32, "u:" sources("u"), ({ i32 x = a, y = b, z UNUSED = c; value; })) \
  SAME(name##_u16, "w:" sources("w"), name##_u32)                                \
  SAME(name##_i16, "s:" sources("s"), name##_i32)
#define TWO(type) type type
#define THREE(type) type type type

EXTREME(COMMON, min, TWO, MIN(x, y))
EXTREME(COMMON, max, TWO, MAX(x, y))
EXTREME(RARE, min3, THREE, MIN(MIN(x, y), z))
EXTREME(RARE, max3, THREE, MAX(MAX(x, y), z))
EXTREME(RARE, med3, THREE, MAX(MIN(x, y), MIN(MAX(x, y), z)))
EXTREME(RARE, minmax, THREE, MAX(MIN(x, y), z))
EXTREME(RARE, maxmin, THREE, MIN(MAX(x, y), z))

RARE(cvt_pk_u16_u32, "u:uu", to_u16(a) | to_u16(b) << 16)
RARE(cvt_pk_i16_i32, "u:uu", (u16)to_i16(ia) | (u32)to_i16(ib) << 16)
RARE(sat_pk_u8_i16, "w:u", CLAMP((i16)a, 0, 255) | CLAMP(ia >> 16, 0, 255) << 8)
