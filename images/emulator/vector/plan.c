/* Builds the steps of a vector instruction from its fields and its row of the table. */
#include "vector/plan.h"
#include "core/table.h"
#include "vector/rows.h"
#include <stdio.h>

TABLE_FINDER(vector_operations, VectorOperation, find_vector_operation)

static bool is_float(char type) { return type && strchr("fFdh", type); }

/* A comparison's kernel finds one of these relations, and its test is the set of those that pass. */
static const VectorOperation *find_comparison(const char *name, Step *step) {
  static const char *const tests[] = {"f_", "lt_",  "eq_",  "le_",  "gt_",  "lg_",  "ge_",  "o_",
                                      "u_", "nge_", "nlg_", "ngt_", "nle_", "neq_", "nlt_", "tru_"};
  step->flag_to_exec = skip_prefix(&name, "x");
  if (!skip_prefix(&name, "_")) return NULL;
  step->setting = skip_prefix(&name, "ne_") ? 5 : skip_prefix(&name, "t_") ? 15 : 0;
  for (u32 test = 0; test < COUNT(tests); test++)
    if (skip_prefix(&name, tests[test])) step->setting = test;
  char row_name[64];
  snprintf(row_name, sizeof row_name, "v_cmp_%s", name);
  return find_vector_operation(row_name);
}

static const VectorOperation *find_operation(const char *name, bool clamped, Step *step) {
  if (skip_prefix(&name, "v_cmp")) return find_comparison(name, step);
  const VectorOperation *operation = find_vector_operation(name);
  if (!operation || !clamped || is_float(operation->types[0])) return operation;
  /* Saturation of integers has rows of its own. Conversions from floats saturate anyway. */
  char row_name[64];
  snprintf(row_name, sizeof row_name, "%s_clamp", name);
  return find_vector_operation(row_name) ?: strpbrk(operation->types, "fdh") ? operation : NULL;
}

static bool place_operand(u32 code, char type, u32 literal, Operand *operand) {
  if (!decode_operand(code, type, literal, operand)) return false;
  if (operand->kind != OPERAND_VGPR) return type != 'Q';
  if (type == 'a') operand->index += FIRST_AGPR;
  if (type == 'Q') operand->count = 4;
  return true;
}

/* Returns the shift of a 16-bit operand. */
static u32 pick_half(Operand *operand, const Fields *fields, u32 place) {
  if (!fields->halves_in_numbers || operand->kind != OPERAND_VGPR) return 16 * BITS(fields->high_halves, place, 1);
  bool high = operand->index >= 128;
  operand->index %= 128;
  return 16 * high;
}

static void build_result(Result *result, char type, const Fields *fields) {
  *result = (Result){{OPERAND_OFF, 0, DISCARDED}, type};
  if (type == '-') return;
  bool scalar = type == 'S' || fields->scalar_result;
  place_operand(scalar ? fields->destination % 128 : SOURCE_VGPR + fields->destination, type, 0, &result->operand);
  if (is_float(type)) result->scale = fields->scale, result->clamped = fields->clamped;
  if (type == 'B') result->bits = 8, result->shift = 8 * BITS(fields->high_halves, 2, 2);
  if (is_short(type)) result->bits = 16, result->shift = pick_half(&result->operand, fields, 3);
  result->rest = fields->zeroes_high_half ? REST_ZEROED : REST_KEPT;
}

static bool build_source(Source *source, char type, u32 code, u32 place, const Fields *fields,
                         Instruction *instruction) {
  if (code == SOURCE_LITERAL) instruction->size = 4 * (fields->literal_word + 1);
  *source = (Source){.type = type, .high_shift = 16};
  if (!place_operand(code, type, instruction->words[fields->literal_word], &source->operand)) return false;
  source->negated = BITS(fields->negated, place, 1);
  source->absolute = BITS(fields->absolute, place, 1);
  source->sign_extends = type == 's';
  if (type == 'B') source->bits = 8, source->shift = (u8[]){0, 16, 8, 24}[fields->high_halves & 3];
  if (is_short(type)) source->bits = 16, source->shift = pick_half(&source->operand, fields, place);
  return true;
}

static u8 mask_place(u32 code) {
  Operand operand;
  return decode_operand(code, 'U', 0, &operand) && operand.kind == OPERAND_SGPR ? operand.index : NO_MASK;
}

static bool build_mask(Step *step, u32 code, const Fields *fields, Instruction *instruction) {
  Operand operand;
  if (code == SOURCE_LITERAL) instruction->size = 4 * (fields->literal_word + 1);
  if (!decode_operand(code, 'U', instruction->words[fields->literal_word], &operand)) return false;
  step->mask_sgpr = mask_place(code);
  step->setting = operand.value;
  return operand.kind != OPERAND_VGPR && operand.kind != OPERAND_STATE;
}

static FloatMode float_mode_of(const char *types) {
  if (types[0] == 'F') return FLOATS_FLUSHED;
  return strchr(types, 'f') ? FLOATS_SINGLE : strpbrk(types, "dhpq") ? FLOATS_DOUBLE : FLOATS_EXACT;
}

bool build_step(Step *step, const char *name, const char *types, const Fields *fields, Instruction *instruction) {
  *step = (Step){.mask_sgpr = NO_MASK, .flag_sgpr = DISCARDED};
  const VectorOperation *operation = find_operation(name, fields->clamped, step);
  if (!operation) return false;
  step->kernel = operation->kernel;
  step->float_mode = float_mode_of(operation->types);
  types = types ?: operation->types;
  build_result(&step->result, types[0], fields);
  step->has_flag = types[1] == 'c';
  if (step->has_flag && !(step->flag_to_exec && target.generation >= 10)) step->flag_sgpr = mask_place(fields->flag);

  u32 place = 0; /* among the fields */
  for (const char *type = strchr(types, ':') + 1; *type; type++) {
    const Result *result = &step->result;
    bool built = true;
    if (*type == 'm' || *type == 'v')
      built = build_mask(step, *type == 'm' ? fields->sources[2] : VCC, fields, instruction);
    else {
      Source *source = &step->sources[step->source_count++];
      if (*type == '+') *source = (Source){result->operand, result->type, result->shift, result->bits};
      else if (*type == 'K')
        built = build_source(source, step->sources[0].type, SOURCE_LITERAL, 4, fields, instruction);
      else built = build_source(source, *type, fields->sources[place], place, fields, instruction), place++;
    }
    if (!built) return false;
  }
  return true;
}

/* Instructions share the rows of a constant, which keeps them in the host's cache. */
static const u32 *constant_rows(u64 value) {
  typedef struct Constant {
    Row rows[2];
    u64 value;
    struct Constant *next;
  } Constant;
  static Constant *buckets[1024];
  Constant **bucket = &buckets[value * 0x9e3779b97f4a7c15 >> 54], *constant = *bucket;
  while (constant && constant->value != value) constant = constant->next;
  if (constant) return constant->rows[0];
  constant = aligned_alloc(64, sizeof *constant);
  if (!constant) stop_at_fault("the host has no memory left for decoded instructions");
  broadcast_row(constant->rows[0], value);
  broadcast_row(constant->rows[1], value >> 32);
  constant->value = value;
  constant->next = *bucket;
  *bucket = constant;
  return constant->rows[0];
}

static void finish_step(Step *step) {
  const Result *result = &step->result;
  step->result_row = result->operand.kind == OPERAND_VGPR ? result->operand.index : 0;
  step->result_rows = result->operand.count;
  step->plain = (result->operand.kind == OPERAND_VGPR || result->type == '-') && step->flag_sgpr != FLAG_TO_SCC &&
                !result->bits && !result->scale && !result->clamped && !result->relative;
  for (u32 i = 0; i < step->source_count; i++) {
    Source *source = &step->sources[i];
    const Operand *operand = &source->operand;
    bool reordered = strchr("pqP", source->type) && source->high_shift != 16;
    source->shaped =
        source->bits || source->shift || reordered || source->negated || source->high_negated || source->absolute;
    step->plain &= !source->shaped && !source->relative;
    if (operand->kind == OPERAND_VGPR) {
      step->in_wave[i] = -1;
      step->offset[i] = offsetof(Wave, vgpr) + operand->index * sizeof(Row);
    } else if (operand->kind == OPERAND_INTEGER || operand->kind == OPERAND_OFF) {
      source->constant = constant_rows(operand->value);
      step->offset[i] = (uintptr_t)source->constant;
    } else step->uniform_sources |= 1 << i;
  }
}

static bool reads_result_of(const Step *step, const Step *earlier) {
  for (u32 i = 0; i < step->source_count; i++) {
    const Operand *operand = &step->sources[i].operand;
    if (operand->kind == OPERAND_VGPR && operand->index == earlier->result_row) return true;
  }
  return false;
}

bool finish_plan(const VectorPlan *draft, const char *name, Instruction *instruction) {
  size_t bytes = draft->step_count == 1 && !draft->shuffles ? offsetof(VectorPlan, steps[1]) : sizeof *draft;
  VectorPlan *plan = memcpy(new_plan(instruction, bytes), draft, bytes);
  Step *steps = plan->steps;
  for (u32 i = 0; i < plan->step_count; i++) finish_step(&steps[i]);
  if (!steps[0].kernel) instruction->execute = find_vector_operation(name)->execute;
  else if (!steps[0].plain || plan->shuffles) instruction->execute = execute_shaped;
  else if (plan->step_count == 1) instruction->execute = execute_plain;
  else
    instruction->execute = steps[1].plain && !reads_result_of(&steps[1], steps) ? execute_plain_pair : execute_shaped;
  return steps[0].kernel || !plan->shuffles;
}
