/* The encodings of scalar and vector instructions, and the names of their opcodes. */
#include "core/decode.h"
#include <string.h>

Encoding encoding_of(u32 word) {
  if (word >> 31 == 0) return word >> 25 == 0x3f ? VOP1 : word >> 25 == 0x3e ? VOPC : VOP2;
  if (word >> 28 == 0xb)
    return word >> 23 == 0x17f ? SOPP : word >> 23 == 0x17e ? SOPC : word >> 23 == 0x17d ? SOP1 : SOPK;
  if (word >> 30 == 2) return SOP2;
  if (target.generation < 10) return word >> 23 == 0x1a7 ? VOP3P : word >> 26 == 0x34 ? VOP3 : MEMORY_ENCODING;
  if (target.generation > 10 && word >> 26 == 0x32) return VOPD;
  return word >> 24 == 0xcc ? VOP3P : word >> 26 == 0x35 ? VOP3 : MEMORY_ENCODING;
}

/* The encoding's own bits stand from `prefix` up. */
static const struct {
  u8 low, count, prefix;
} opcode_fields[] = {
    [SOP1] = {8, 8, 23}, [SOP2] = {23, 7, 30}, [SOPK] = {23, 5, 28}, [SOPC] = {16, 7, 23},  [SOPP] = {16, 7, 23},
    [VOP1] = {9, 8, 25}, [VOP2] = {25, 6, 31}, [VOPC] = {17, 8, 25}, [VOP3] = {16, 10, 26}, [VOP3P] = {16, 7, 23},
};

/* Parts of names that a generation changed, with no change of meaning. They apply in this order. */
static const struct {
  int first_generation, last_generation;
  const char *printed, *usual;
} renamings[] = {
    {8, 12, "_e32", ""},
    {8, 12, "_e64", ""},
    {8, 8, "v_add_u32", "v_add_co_u32"},
    {8, 8, "v_sub_u32", "v_sub_co_u32"},
    {8, 8, "v_subrev_u32", "v_subrev_co_u32"},
    {8, 8, "v_addc_u32", "v_addc_co_u32"},
    {8, 8, "v_subb_u32", "v_subb_co_u32"},
    {8, 8, "v_subbrev_u32", "v_subbrev_co_u32"},
    {10, 12, "_nc_", "_"},
    {10, 12, "v_add_co_ci_", "v_addc_co_"},
    {10, 12, "v_sub_co_ci_", "v_subb_co_"},
    {10, 12, "v_subrev_co_ci_", "v_subbrev_co_"},
    {11, 12, "_not0_", "n1_"},
    {11, 12, "_not1_", "n2_"},
    {11, 12, "_dx9_zero_", "_legacy_"},
    {11, 12, "_pk_rtz_", "_pkrtz_"},
    {11, 12, "_pk_norm_", "_pknorm_"},
    {11, 12, "v_cvt_nearest_", "v_cvt_rpi_"},
    {11, 12, "v_cvt_floor_", "v_cvt_flr_"},
    {11, 12, "v_dot2acc_", "v_dot2c_"},
    {11, 12, "v_clz_i32_u32", "v_ffbh_u32"},
    {11, 12, "v_ctz_i32_b32", "v_ffbl_b32"},
    {11, 12, "v_cls_i32", "v_ffbh_i32"},
    {11, 12, "s_ctz_", "s_ff1_"},
    {11, 12, "s_clz_i32_u", "s_flbit_i32_b"},
    {11, 12, "s_cls_", "s_flbit_"},
    {12, 12, "s_add_co_ci_", "s_addc_"},
    {12, 12, "s_sub_co_ci_", "s_subb_"},
    {12, 12, "s_add_co_", "s_add_"},
    {12, 12, "s_sub_co_", "s_sub_"},
    {12, 12, "s_addk_co_", "s_addk_"},
    {12, 12, "v_mad_co_", "v_mad_"},
    {12, 12, "_num_", "_"}, /* they are the old ones outside IEEE mode, which gfx12 lacks */
};

static void give_usual_name(char *name) {
  for (size_t i = 0; i < COUNT(renamings); i++) {
    if (target.generation < renamings[i].first_generation || target.generation > renamings[i].last_generation) continue;
    char *place = strstr(name, renamings[i].printed);
    if (!place) continue;
    const char *rest = place + strlen(renamings[i].printed);
    size_t length = strlen(renamings[i].usual);
    memmove(place + length, rest, strlen(rest) + 1);
    memcpy(place, renamings[i].usual, length);
  }
}

/* Tries the opcode with plain operands, until LLVM accepts them. */
static const char *ask_llvm(Encoding encoding, u32 bare_word) {
  enum { V0 = SOURCE_VGPR, HIGH_HALVES = 3 << 27, THIRD_HIGH_HALF = 1 << 14 };
  static const u32 sources[] = {V0 | V0 << 9 | V0 << 18, V0 | V0 << 9, V0, 0};
  for (size_t i = 0; i < 2 * COUNT(sources); i++) {
    u32 words[MOST_INSTRUCTION_WORDS] = {bare_word, sources[i / 2]};
    if (encoding >= VOP1 && encoding <= VOPC && i % 2 == 0) words[0] |= V0;
    if (encoding == VOP3P && i % 2 == 0) words[0] |= THIRD_HIGH_HALF, words[1] |= HIGH_HALVES;
    char text[MOST_TEXT_BYTES];
    if (!disassemble(words, target.generation >= 10, text)) continue;
    text[strcspn(text, " \t")] = 0;
    give_usual_name(text);
    return strdup(text) ?: "";
  }
  return "";
}

const char *opcode_name(Encoding encoding, u32 word) {
  static const char *names[COUNT(opcode_fields)][1024];
  u32 low = opcode_fields[encoding].low, prefix = opcode_fields[encoding].prefix;
  u32 opcode = BITS(word, low, opcode_fields[encoding].count);
  if (encoding == VOP3) { /* its first opcodes are those of the short encodings */
    u32 first_vop1 = target.generation < 10 ? 0x140 : 0x180;
    if (opcode < 0x100) return opcode_name(VOPC, 0x3e << 25 | opcode << 17);
    if (opcode < 0x13e) return opcode_name(VOP2, (opcode - 0x100) << 25);
    if (opcode - first_vop1 < 0x80) return opcode_name(VOP1, 0x3f << 25 | (opcode - first_vop1) << 9);
  }
  /* Mesa uses these two, which some releases of LLVM cannot decode. */
  if (encoding == VOP1 && target.generation >= 11 && opcode == 0x1c) return "v_mov_b16";
  if (encoding == VOP1 && target.generation >= 11 && opcode == 0x66) return "v_swap_b16";
  const char **name = &names[encoding][opcode];
  if (!*name) *name = ask_llvm(encoding, word >> prefix << prefix | opcode << low);
  return *name;
}
