/* Runs the steps of a vector instruction. */
#include "vector/plan.h"
#include "vector/rows.h"
#include <string.h>

enum { MOST_ROWS = 4, RESULT_PLACE = 3, LOST_ROW = VGPR_COUNT - MOST_ROWS };

u32 moved_row(const Wave *wave, const Operand *operand, Relative relative, u32 place) {
  u32 m0 = wave->sgpr[M0];
  u64 step = relative == BY_M0 ? m0 : relative == BY_LOW_M0 ? BITS(m0, 0, 10) : relative ? BITS(m0, 16, 10) : 0;
  if (wave->mode & MODE_INDEXES_VGPRS && BITS(m0, 12 + place, 1)) step += m0 & 0xff;
  if (operand->index % FIRST_AGPR + step < FIRST_AGPR) return operand->index + step;
  return place == RESULT_PLACE ? LOST_ROW : 0; /* as the card treats registers that are out of range */
}

static const u32 *broadcast_source(const Wave *wave, const Operand *operand, u32 *rows) {
  u64 value = read_scalar(wave, operand);
  broadcast_row(rows, value);
  if (operand->count > 1) broadcast_row(rows + MOST_LANES, value >> 32);
  return rows;
}

INLINE u64 run_kernel(Wave *wave, const Step *step, u32 *result, const u32 *const sources[3]) {
  if (step->float_mode != FLOATS_EXACT) use_float_mode(wave, step->float_mode);
  u64 mask = step->mask_sgpr == NO_MASK ? step->setting : read_sgpr_pair(wave, step->mask_sgpr);
  return step->kernel(result, sources[0], sources[1], sources[2], mask, wave);
}

INLINE void store_flags(Wave *wave, const Step *step, u64 flags) {
  write_mask(wave, step->flag_sgpr, flags);
  if (step->flag_to_exec) write_mask(wave, EXEC, flags);
}

static const u32 *shuffle_source(const Wave *wave, const Shuffle *shuffle, const u32 *from, u32 rows, u32 *to,
                                 u64 *written) {
  u64 readable = shuffle->reads_inactive ? wave->all_lanes : active_lanes(wave), missing = 0;
  for (u32 lane = 0; lane < MOST_LANES; lane++) {
    int other = shuffle->from[lane];
    bool found = other >= 0 && readable >> other & 1;
    missing |= (u64)!found << lane;
    to[lane] = found ? from[other] : 0;
    if (rows > 1) to[MOST_LANES + lane] = found ? from[MOST_LANES + other] : 0;
  }
  *written &= shuffle->enabled & ~(shuffle->zero_if_missing ? 0 : missing);
  return to;
}

static const u32 *shape_source(const Wave *wave, const Source *source, const u32 *from, u32 *to) {
  char type = source->type;
  u32 sign = is_short(type) ? 1 << 15 : 1u << 31, flip = source->negated ? sign : 0;
  if (type == 'p' || type == 'q' || type == 'P') {
    Row high;
    extract_row(high, from, source->high_shift, 16, UINT32_MAX, source->high_negated << 15);
    extract_row(to, from, source->shift, 16, 0xffff, source->negated << 15);
    insert_row(to, high, to, 16, 0xffff0000, 0xffff);
  } else if (is_wide(type)) {
    memmove(to, from, sizeof(Row));
    extract_row(to + MOST_LANES, from + MOST_LANES, 0, 32, source->absolute ? ~sign : UINT32_MAX, flip);
  } else {
    u32 bits = source->bits ?: 32;
    u32 keep = !source->sign_extends           ? (u32)BITS(UINT64_MAX, 0, bits)
               : is_short(type) && type != 's' ? 0xffff
                                               : UINT32_MAX;
    extract_row(to, from, source->shift, bits, source->absolute ? keep & ~sign : keep, flip);
    if (type == 'h') widen_halves(to, wave->mode);
  }
  return to;
}

static void shape_result(const Wave *wave, const Result *result, u32 *rows) {
  char type = result->type;
  if (result->scale || result->clamped) {
    u32 denormals = type == 'f' || type == 'F' ? MODE_SINGLE_DENORMALS_OUT : MODE_DOUBLE_DENORMALS_OUT;
    bool ignores_scale = target.generation < 11 && wave->mode & (MODE_IEEE | (type == 'F' ? 0 : denormals));
    float factor = (float[]){1, 2, 4, 0.5}[ignores_scale ? 0 : result->scale];
    if (type == 'd') scale_doubles(rows, factor, result->clamped, wave->mode);
    else scale_singles(rows, factor, result->clamped, wave->mode);
  }
  if (type == 'h') narrow_to_halves(rows, wave->mode);
}

typedef struct {
  Row rows[MOST_ROWS];
  u64 written, flags;
} Outcome;

static void compute(Wave *wave, const VectorPlan *plan, const Step *step, Outcome *outcome) {
  Row shaped[3][2], shuffled[2];
  const u32 *sources[3] = {shaped[0][0], shaped[1][0], shaped[2][0]};
  outcome->written = active_lanes(wave);
  for (u32 i = 0; i < step->source_count; i++) {
    const Source *source = &step->sources[i];
    const Operand *operand = &source->operand;
    const u32 *rows = source->constant;
    if (operand->kind == OPERAND_VGPR) rows = wave->vgpr[moved_row(wave, operand, source->relative, i)];
    else if (!rows) rows = broadcast_source(wave, operand, shaped[i][0]);
    if (i == 0 && plan->shuffles)
      rows = shuffle_source(wave, &plan->shuffle, rows, operand->count, shuffled[0], &outcome->written);
    sources[i] = source->shaped ? shape_source(wave, source, rows, shaped[i][0]) : rows;
  }
  outcome->flags = run_kernel(wave, step, outcome->rows[0], sources);
  shape_result(wave, &step->result, outcome->rows[0]);
}

static void store(Wave *wave, const Step *step, Outcome *outcome) {
  const Result *result = &step->result;
  u32 *rows = outcome->rows[0];
  if (result->operand.kind == OPERAND_VGPR) {
    Row *to = &wave->vgpr[moved_row(wave, &result->operand, result->relative, RESULT_PLACE)];
    if (result->bits) {
      u32 field = ((1u << result->bits) - 1) << result->shift;
      if (result->rest == REST_SIGNED) extract_row(rows, rows, 0, result->bits, UINT32_MAX, 0), field = UINT32_MAX;
      insert_row(rows, rows, to[0], result->shift, field, result->rest == REST_KEPT ? ~field : 0);
    }
    for (u32 i = 0; i < result->operand.count; i++) merge_row(to[i], outcome->rows[i], outcome->written);
  } else if (result->operand.kind == OPERAND_SGPR)
    write_scalar(wave, &result->operand, result->bits ? (u16)*rows : *rows);
  if (step->flag_sgpr == FLAG_TO_SCC) wave->scc = outcome->flags & 1;
  else if (step->has_flag) store_flags(wave, step, outcome->flags & outcome->written);
}

void execute_shaped(Wave *wave, const Instruction *instruction) {
  const VectorPlan *plan = instruction->plan;
  Outcome outcomes[2];
  for (u32 i = 0; i < plan->step_count; i++) compute(wave, plan, &plan->steps[i], &outcomes[i]);
  for (u32 i = 0; i < plan->step_count; i++) store(wave, &plan->steps[i], &outcomes[i]);
}

/* Most steps shape nothing. Their kernel reads the registers, and with all lanes active it writes them too. */
INLINE void run_plain_step(Wave *wave, const Step *step) {
  Row uniform[3][2], partial[MOST_ROWS];
  const u32 *sources[3];
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) sources[i] = (const u32 *)(((uintptr_t)wave & step->in_wave[i]) + step->offset[i]);
  if (step->uniform_sources) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
      if (step->uniform_sources >> i & 1) sources[i] = broadcast_source(wave, &step->sources[i].operand, uniform[i][0]);
  }
  u64 active = active_lanes(wave);
  bool whole = active == wave->all_lanes;
  u64 flags = run_kernel(wave, step, whole ? wave->vgpr[step->result_row] : partial[0], sources);
  if (!whole)
    for (u32 i = 0; i < step->result_rows; i++) merge_row(wave->vgpr[step->result_row + i], partial[i], active);
  if (step->has_flag) store_flags(wave, step, flags & active);
}

void execute_plain(Wave *wave, const Instruction *instruction) {
  const VectorPlan *plan = instruction->plan;
  if (__builtin_expect(wave->mode & MODE_INDEXES_VGPRS, false)) execute_shaped(wave, instruction);
  else run_plain_step(wave, &plan->steps[0]);
}

void execute_plain_pair(Wave *wave, const Instruction *instruction) {
  const VectorPlan *plan = instruction->plan;
  if (__builtin_expect(wave->mode & MODE_INDEXES_VGPRS, false)) execute_shaped(wave, instruction);
  else
    for (int i = 0; i < 2; i++) run_plain_step(wave, &plan->steps[i]);
}
