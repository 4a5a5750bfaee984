/* Reads the fields of VOP1, VOP2, VOPC, VOP3, SDWA and VOPD, and of the scalar instructions on floats. */
#include "vector/plan.h"
#include <stdio.h>
#include <string.h>

/* gfx8 clears the rest of a register for a 16-bit result, and gfx10 keeps it. On gfx9 only some opcodes keep it. */
static bool zeroes_high_half(const char *name, bool only_vop3) {
  if (target.generation != 9) return target.generation < 9;
  bool multiplies_and_adds =
      !strncmp(name, "v_mac_", 6) || !strncmp(name, "v_madak_", 8) || !strncmp(name, "v_madmk_", 8);
  return strstr(name, "_legacy_") || !(only_vop3 || multiplies_and_adds);
}

static void mark_relative(Step *step, const char *name) {
  if (!skip_prefix(&name, "v_movrel") && !skip_prefix(&name, "v_swaprel")) return;
  bool two_indexes = strcmp(name, "s_b32") && strcmp(name, "d_b32") && strcmp(name, "sd_b32");
  step->sources[0].relative = two_indexes ? BY_LOW_M0 : name[0] == 's' ? BY_M0 : NOT_RELATIVE;
  step->result.relative = two_indexes ? BY_HIGH_M0 : strchr(name, 'd') ? BY_M0 : NOT_RELATIVE;
}

/* Bytes 0 to 3, words 0 and 1, or the whole register. */
static bool select_part(u32 selector, u8 *shift, u8 *bits) {
  enum { WORD_0 = 4, WHOLE = 6 };
  if (selector < WHOLE) {
    *bits = selector < WORD_0 ? 8 : 16;
    *shift = *bits * (selector % 4);
  }
  return selector <= WHOLE;
}

static void read_sdwa_fields(Fields *fields, Encoding encoding, u32 word) {
  bool newer = target.generation >= 9;
  fields->sources[0] = BITS(word, 0, 8) + (newer && BITS(word, 23, 1) ? 0 : SOURCE_VGPR);
  if (newer && BITS(word, 31, 1)) fields->sources[1] -= SOURCE_VGPR;
  fields->negated = BITS(word, 20, 1) | BITS(word, 28, 1) << 1;
  fields->absolute = BITS(word, 21, 1) | BITS(word, 29, 1) << 1;
  if (encoding == VOPC && newer && BITS(word, 15, 1)) fields->flag = BITS(word, 8, 7);
  if (encoding != VOPC) fields->clamped = BITS(word, 13, 1), fields->scale = newer ? BITS(word, 14, 2) : 0;
}

static bool select_sdwa_parts(Step *step, Encoding encoding, u32 word) {
  for (u32 i = 0; i < MIN(step->source_count, 2); i++) {
    Source *source = &step->sources[i];
    if (!select_part(BITS(word, 16 + 8 * i, 3), &source->shift, &source->bits)) return false;
    source->sign_extends = BITS(word, 19 + 8 * i, 1) || (source->type == 's' && source->bits == 16);
  }
  if (encoding == VOPC) return true;
  Result *result = &step->result;
  result->rest = BITS(word, 8, 3) < 6 ? MIN(BITS(word, 11, 2), REST_KEPT) : REST_ZEROED;
  return select_part(BITS(word, 8, 3), &result->shift, &result->bits);
}

/* The one packed instruction outside VOP3P, which has no say in the halves. */
static bool prepare_packed_fmac(VectorPlan *plan, const char *name, Fields low, Instruction *instruction) {
  low.halves_in_numbers = false;
  Fields high = low;
  low.high_halves = 0;
  high.high_halves = 3;
  return add_packed_steps(plan, name, low, high, instruction) && finish_plan(plan, name, instruction);
}

static bool prepare_short(Encoding encoding, const char *name, Instruction *instruction) {
  u32 word = instruction->words[0], extra = instruction->words[1];
  Fields fields = {BITS(word, 17, 8), {BITS(word, 0, 9), SOURCE_VGPR + BITS(word, 9, 8), VCC}, VCC, .literal_word = 1};
  fields.halves_in_numbers = target.generation >= 11;
  fields.zeroes_high_half = zeroes_high_half(name, false);
  VectorPlan plan = {1};
  bool sdwa = fields.sources[0] == SOURCE_SDWA && target.generation < 11;
  instruction->size = sdwa || is_shuffle(fields.sources[0]) ? 8 : 4;
  if (sdwa) read_sdwa_fields(&fields, encoding, extra);
  if (fields.sources[0] == SOURCE_DPP) {
    fields.negated = BITS(extra, 20, 1) | BITS(extra, 22, 1) << 1;
    fields.absolute = BITS(extra, 21, 1) | BITS(extra, 23, 1) << 1;
  }
  if (is_shuffle(fields.sources[0]) && !decode_shuffle(&plan, fields.sources, extra)) return false;
  if (!strncmp(name, "v_pk_", 5)) return !sdwa && prepare_packed_fmac(&plan, name, fields, instruction);
  if (!build_step(plan.steps, name, NULL, &fields, instruction)) return false;
  if (sdwa && !select_sdwa_parts(plan.steps, encoding, extra)) return false;
  mark_relative(plan.steps, name);
  return finish_plan(&plan, name, instruction);
}

static bool prepare_long(const char *name, Instruction *instruction) {
  u32 word = instruction->words[0], second = instruction->words[1];
  Fields fields = {BITS(word, 0, 8), {BITS(second, 0, 9), BITS(second, 9, 9), BITS(second, 18, 9)}, .literal_word = 2};
  fields.negated = BITS(second, 29, 3);
  fields.scale = BITS(second, 27, 2);
  fields.clamped = BITS(word, 15, 1);
  fields.zeroes_high_half = zeroes_high_half(name, BITS(word, 16, 10) >= 0x1c0);
  char vector_name[64];
  fields.scalar_result = skip_prefix(&name, "v_s_");
  if (fields.scalar_result) snprintf(vector_name, sizeof vector_name, "v_%s", name), name = vector_name;

  /* An instruction with both a result and a flag has the flag's register where others have ABS and OP_SEL. */
  const VectorOperation *operation = find_vector_operation(name);
  bool has_both = operation && operation->types[1] == 'c' && operation->types[0] != '-';
  fields.flag = has_both ? BITS(word, 8, 7) : BITS(word, 0, 7);
  if (!has_both) fields.absolute = BITS(word, 8, 3);
  if (!has_both && target.generation >= 9) fields.high_halves = BITS(word, 11, 4);

  VectorPlan plan = {1};
  bool shuffles = target.generation >= 11 && is_shuffle(fields.sources[0]);
  instruction->size = shuffles ? 12 : 8;
  if (shuffles && !decode_shuffle(&plan, fields.sources, instruction->words[2])) return false;
  if (!strncmp(name, "v_pk_", 5)) return prepare_packed_fmac(&plan, name, fields, instruction);
  if (!build_step(plan.steps, name, NULL, &fields, instruction)) return false;
  if (!plan.steps[0].kernel) plan.steps[0].setting = fields.high_halves;
  mark_relative(plan.steps, name);
  return finish_plan(&plan, name, instruction);
}

static bool prepare_dual(Instruction *instruction) {
  static const char *const names[32] = {
      "v_fmac_f32", "v_fmaak_f32",      "v_fmamk_f32",      "v_mul_f32",        "v_add_f32",     "v_sub_f32",
      "v_subrev_f32", "v_mul_legacy_f32", "v_mov_b32",        "v_cndmask_b32",    "v_max_f32",     "v_min_f32",
      "v_dot2c_f32_f16", "v_dot2c_f32_bf16", [16] = "v_add_u32", "v_lshlrev_b32", "v_and_b32"};
  const u32 *words = instruction->words;
  u32 opcodes[] = {BITS(words[0], 22, 4), BITS(words[0], 17, 5)}, first_destination = BITS(words[1], 24, 8);
  u32 destinations[] = {first_destination, BITS(words[1], 17, 7) << 1 | (~first_destination & 1)};
  VectorPlan plan = {2};
  instruction->size = 8;
  for (int i = 0; i < 2; i++) {
    Fields fields = {
        destinations[i], {BITS(words[i], 0, 9), SOURCE_VGPR + BITS(words[i], 9, 8), VCC}, .literal_word = 2};
    if (!names[opcodes[i]] || !build_step(&plan.steps[i], names[opcodes[i]], NULL, &fields, instruction)) return false;
  }
  return finish_plan(&plan, names[opcodes[0]], instruction);
}

bool prepare_vector(Encoding encoding, Instruction *instruction, bool wave32) {
  if (encoding == VOPD) return prepare_dual(instruction);
  const char *name = opcode_name(encoding, instruction->words[0]);
  if (encoding == VOP3) return prepare_long(name, instruction);
  if (encoding != VOP3P) return prepare_short(encoding, name, instruction);
  bool multiplies_matrices = !strncmp(name, "v_mfma_", 7) || !strncmp(name, "v_wmma_", 7);
  return multiplies_matrices ? prepare_matrix(name, instruction, wave32) : prepare_packed(name, instruction);
}

/* s_add_f32 and its kin, from gfx11.5 on, are the vector instructions of the same name on one lane. */
bool prepare_scalar_float(const char *name, Instruction *instruction) {
  u32 word = instruction->words[0];
  Fields fields = {BITS(word, 16, 7), {BITS(word, 0, 8), BITS(word, 8, 8)}, .scalar_result = true, .literal_word = 1};
  if (!strstr(name, "_f16") && !strstr(name, "_f32")) return false;
  fields.high_halves = !strcmp(name, "s_cvt_hi_f32_f16");
  char vector_name[64];
  snprintf(vector_name, sizeof vector_name, "v%s", fields.high_halves ? "_cvt_f32_f16" : name + 1);
  VectorPlan plan = {1};
  instruction->size = 4;
  if (!build_step(plan.steps, vector_name, NULL, &fields, instruction)) return false;
  if (plan.steps[0].has_flag) plan.steps[0].flag_sgpr = FLAG_TO_SCC;
  return finish_plan(&plan, vector_name, instruction);
}
