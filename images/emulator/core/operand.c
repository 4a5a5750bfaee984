#include "core/decode.h"
#include "core/floats.h"

u64 read_state(const Wave *wave, const Operand *operand) {
  if (operand->kind != OPERAND_STATE) return 0;
  u64 aperture =
      operand->index < STATE_PRIVATE_BASE ? wave->dispatch->shared_aperture : wave->dispatch->private_aperture;
  switch ((StateOperand)operand->index) {
  case STATE_SCC: return wave->scc;
  case STATE_VCCZ: return !read_mask(wave, VCC);
  case STATE_EXECZ: return !active_lanes(wave);
  case STATE_SHARED_BASE:
  case STATE_PRIVATE_BASE: return aperture;
  default: return aperture + UINT32_MAX;
  }
}

static u32 sgpr_place(u32 code) {
  if (target.generation < 10 && code >= 102 && code < VCC) return FLAT_SCRATCH + code - 102;
  if (target.generation == 8 && code >= TTMP && code < M0) return code < 112 ? TRAP_ADDRESSES + code - TTMP : code - 4;
  if (code == M0 || code == M0 + 1) return code == M0 + (target.generation >= 11) ? M0 : DISCARDED;
  return code;
}

static u64 real_constant(u32 index, char type) {
  static const double values[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3 /* 1 / 2 pi */};
  static const u32 singles[] = {0x3f000000, 0xbf000000, 0x3f800000, 0xbf800000, 0x40000000,
                                0xc0000000, 0x40800000, 0xc0800000, 0x3e22f983};
  if (is_wide(type)) return double_bits(values[index]);
  if (type == 'b' || type == 'q') return singles[index] >> 16;
  return type == 'h' || type == 'H' || type == 'p' ? half_bits(float_of(singles[index])) : singles[index];
}

bool decode_operand(u32 code, char type, u32 literal, Operand *operand) {
  u8 count = is_wide(type) ? 2 : 1;
  *operand = (Operand){OPERAND_INTEGER, count};
  if (code >= SOURCE_VGPR) *operand = (Operand){OPERAND_VGPR, count, code - SOURCE_VGPR};
  else if (code < 128) {
    u32 place = sgpr_place(code);
    *operand = (Operand){place == DISCARDED ? OPERAND_OFF : OPERAND_SGPR, count, place};
  } else if (code <= 192) operand->value = code - 128;
  else if (code <= 208) operand->value = 192 - (i64)code;
  else if (code >= 235 && code <= 238) *operand = (Operand){OPERAND_STATE, count, STATE_SHARED_BASE + code - 235};
  else if (code >= 240 && code <= 248) operand->value = real_constant(code - 240, type);
  else if (code >= 251 && code <= 253) *operand = (Operand){OPERAND_STATE, count, STATE_VCCZ + code - 251};
  else if (code == SOURCE_LITERAL)
    operand->value = type == 'd' ? (u64)literal << 32 : type == 'I' ? (u64)(i32)literal : literal;
  else return false;
  if (operand->kind == OPERAND_INTEGER && count == 1) operand->value = (u32)operand->value;
  return true;
}
