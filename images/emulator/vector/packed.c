/* Reads the fields of VOP3P: packed instructions, mixed precision and dot products. */
#include "vector/plan.h"
#include <stdio.h>
#include <string.h>

/* Makes a step on one register of each pair. */
static void pick_words(Step *step, const Fields *fields, u32 result_word) {
  step->result.operand.index += result_word;
  for (u32 i = 0; i < step->source_count; i++) {
    Operand *operand = &step->sources[i].operand;
    if (!BITS(fields->high_halves, i, 1)) continue;
    if (operand->kind == OPERAND_VGPR || operand->kind == OPERAND_SGPR) operand->index++;
    else *operand = (Operand){OPERAND_INTEGER, 1}; /* a constant has 32 bits */
  }
}

bool add_packed_steps(VectorPlan *plan, const char *name, Fields low, Fields high, Instruction *instruction) {
  char single_name[64];
  snprintf(single_name, sizeof single_name, "v_%s", name + strlen("v_pk_"));
  if (!strcmp(single_name, "v_mov_b32")) { /* each source gives one word, and OP_SEL picks both */
    high.sources[0] = low.sources[1];
    high.high_halves = low.high_halves >> 1;
  }
  low.zeroes_high_half = high.zeroes_high_half = false;
  high.high_halves |= 1 << 3;
  plan->step_count = 2;
  for (int i = 0; i < 2; i++) {
    const Fields *fields = i ? &high : &low;
    if (!build_step(&plan->steps[i], single_name, NULL, fields, instruction)) return false;
    if (!plan->steps[i].result.bits) pick_words(&plan->steps[i], fields, i);
  }
  return true;
}

/* OP_SEL_HI marks the sources that are halves, and NEG_HI stands for ABS. */
static bool add_mixed_step(Step *step, const char *name, Fields fields, const Fields *high, Instruction *instruction) {
  char types[] = "f:fff";
  if (strstr(name, "_f16")) types[0] = 'h';
  for (int i = 0; i < 3; i++)
    if (BITS(high->high_halves, i, 1)) types[2 + i] = 'h';
  fields.absolute = high->negated;
  if (strstr(name, "_mixhi_")) fields.high_halves |= 1 << 3;
  return build_step(step, strstr(name, "_fma_") ? "v_fma_f32" : "v_mad_f32", types, &fields, instruction);
}

static bool add_whole_step(Step *step, const char *name, Fields fields, const Fields *high, Instruction *instruction) {
  u32 signed_sources = fields.negated; /* what NEG means for integers that may be either */
  bool either_sign = strstr(name, "_iu");
  if (either_sign) fields.negated = 0;
  if (!build_step(step, name, NULL, &fields, instruction)) return false;
  if (either_sign) step->setting = signed_sources;
  for (u32 i = 0; i < step->source_count; i++) {
    Source *source = &step->sources[i];
    if (!strchr("pqP", source->type)) continue;
    source->shift = 16 * BITS(fields.high_halves, i, 1);
    source->high_shift = 16 * BITS(high->high_halves, i, 1);
    source->high_negated = BITS(high->negated, i, 1);
  }
  return true;
}

bool prepare_packed(const char *name, Instruction *instruction) {
  u32 word = instruction->words[0], second = instruction->words[1];
  Fields low = {BITS(word, 0, 8), {BITS(second, 0, 9), BITS(second, 9, 9), BITS(second, 18, 9)}, .literal_word = 2};
  low.clamped = BITS(word, 15, 1);
  VectorPlan plan = {1};
  bool shuffles = target.generation >= 11 && is_shuffle(low.sources[0]);
  instruction->size = shuffles ? 12 : 8;
  if (shuffles && !decode_shuffle(&plan, low.sources, instruction->words[2])) return false;
  Fields high = low;
  low.negated = BITS(second, 29, 3);
  low.high_halves = BITS(word, 11, 3);
  high.negated = BITS(word, 8, 3);
  high.high_halves = BITS(second, 27, 2) | BITS(word, 14, 1) << 2;
  bool added = !strncmp(name, "v_pk_", 5) ? add_packed_steps(&plan, name, low, high, instruction)
               : strstr(name, "_mix")     ? add_mixed_step(plan.steps, name, low, &high, instruction)
                                          : add_whole_step(plan.steps, name, low, &high, instruction);
  return added && finish_plan(&plan, name, instruction);
}
