/* Moves, logic, shifts and bit fields. */
#include "vector/table.h"

COMMON(mov_b32, "u:u", a)
SAME(mov_b16, "w:w", mov_b32)
SAME(movrels_b32, "u:u", mov_b32)
SAME(movreld_b32, "u:u", mov_b32)
SAME(movrelsd_b32, "u:u", mov_b32)
SAME(movrelsd_2_b32, "u:u", mov_b32)
SAME(accvgpr_read_b32, "u:a", mov_b32)
SAME(accvgpr_write_b32, "a:u", mov_b32)
SAME(accvgpr_mov_b32, "a:a", mov_b32)
SAME(cvt_u32_u16, "u:w", mov_b32)
SAME(cvt_i32_i16, "u:s", mov_b32)
COMMON(cndmask_b32, "u:uum", bit ? b : a)
SAME(cndmask_b16, "w:wwm", cndmask_b32)

COMMON(not_b32, "u:u", ~a)
COMMON(and_b32, "u:uu", a & b)
COMMON(or_b32, "u:uu", a | b)
COMMON(xor_b32, "u:uu", a ^ b)
SAME(not_b16, "w:w", not_b32)
SAME(and_b16, "w:ww", and_b32)
SAME(or_b16, "w:ww", or_b32)
SAME(xor_b16, "w:ww", xor_b32)
RARE(xnor_b32, "u:uu", ~(a ^ b))
COMMON(or3_b32, "u:uuu", a | b | c)
COMMON(xor3_b32, "u:uuu", a ^ b ^ c)
COMMON(and_or_b32, "u:uuu", (a & b) | c)
COMMON(bfi_b32, "u:uuu", (a & b) | (~a & c))

COMMON(lshlrev_b32, "u:uu", b << (a & 31))
COMMON(lshrrev_b32, "u:uu", b >> (a & 31))
COMMON(ashrrev_i32, "u:uu", ib >> (a & 31))
COMMON(lshlrev_b16, "w:ww", b << (a & 15))
COMMON(lshrrev_b16, "w:ww", b >> (a & 15))
COMMON(ashrrev_i16, "s:ws", ib >> (a & 15))
COMMON(lshlrev_b64, "U:uU", B << (u64)(a & 63))
COMMON(lshrrev_b64, "U:uU", B >> (u64)(a & 63))
COMMON(ashrrev_i64, "I:uI", (i64)B >> (u64)(a & 63))
COMMON(lshl_or_b32, "u:uuu", a << (b & 31) | c)
COMMON(alignbit_b32, "u:uuu", a << 1 << (~c & 31) | b >> (c & 31))
COMMON(alignbyte_b32, "u:uuu", a << 1 << (~(8 * c) & 31) | b >> (8 * c & 31))

INLINE u32 signed_field(i32 value, u32 count) { return count ? sign_extend(value, count) : 0; }

COMMON(bfe_u32, "u:uuu", a >> (b & 31) & ((1u << (c & 31)) - 1))
COMMON(bfe_i32, "u:uuu", signed_field(ia >> (b & 31), c & 31))
RARE(bfm_b32, "u:uu", ((1u << (a & 31)) - 1) << (b & 31))
RARE(bfrev_b32, "u:u", reverse_bits(a))
COMMON(bcnt_u32_b32, "u:uu", count_ones(a) + b)
COMMON(mbcnt_lo_u32_b32, "u:uu", count_ones(a & (base ? UINT32_MAX : lane_bits[i] - 1)) + b)
COMMON(mbcnt_hi_u32_b32, "u:uu", count_ones(a & (base ? lane_bits[i] - 1 : 0)) + b)
RARE(ffbh_u32, "u:u", leading_zeros(a, 32))
RARE(ffbh_i32, "u:u", leading_signs(ia, 32))
RARE(ffbl_b32, "u:u", lowest_one(a))

/* Selectors 0 to 7 pick a byte, 8 to 11 the sign of a 16-bit word, 12 gives zeros, and the rest ones. */
INLINE u32 pick_byte(u32 high, u32 low, u32 selector) {
  selector &= 0xff;
  u32 byte = (selector & 4 ? high : low) >> (selector & 3) * 8 & 0xff;
  u32 sign = (selector & 2 ? high : low) & (selector & 1 ? 1u << 31 : 1 << 15) ? 0xff : 0;
  return selector < 8 ? byte : selector < 12 ? sign : selector == 12 ? 0 : 0xff;
}

COMMON(perm_b32, "u:uuu",
       pick_byte(a, b, c) | pick_byte(a, b, c >> 8) << 8 | pick_byte(a, b, c >> 16) << 16 |
           pick_byte(a, b, c >> 24) << 24)
