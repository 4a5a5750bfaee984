/* Moves between lanes: DPP, and the instructions that name lanes. */
#include "vector/table.h"

bool is_shuffle(u32 code) {
  return code == SOURCE_DPP || (target.generation >= 10 && (code == SOURCE_DPP8 || code == SOURCE_DPP8_INACTIVE));
}

enum { NO_LANE = -1, NO_SUCH_CONTROL = -2 };

static int dpp_source_lane(u32 control, int lane) {
  int row = lane & ~15, column = lane & 15, count = control & 15;
  if (control < 0x100) return (lane & ~3) | BITS(control, 2 * (lane & 3), 2); /* quad_perm */
  switch (control & ~15) {
  case 0x100: return column + count < 16 ? lane + count : NO_LANE; /* row_shl */
  case 0x110: return column >= count ? lane - count : NO_LANE;     /* row_shr */
  case 0x120: return row | ((column - count) & 15);                /* row_ror */
  case 0x150: return row | count;                                  /* row_share, row_newbcast */
  case 0x160: return lane ^ count;                                 /* row_xmask */
  }
  switch (control) {
  case 0x130: return lane < 63 ? lane + 1 : NO_LANE; /* wave_shl */
  case 0x134: return (lane + 1) & 63;                /* wave_rol */
  case 0x138: return lane - 1;                       /* wave_shr */
  case 0x13c: return (lane - 1) & 63;                /* wave_ror */
  case 0x140: return lane ^ 15;                      /* row_mirror */
  case 0x141: return lane ^ 7;                       /* row_half_mirror */
  case 0x142: return row - 1;                        /* row_bcast:15 */
  case 0x143: return lane >= 32 ? 31 : NO_LANE;      /* row_bcast:31 */
  default: return NO_SUCH_CONTROL;
  }
}

bool decode_shuffle(VectorPlan *plan, u32 *source_code, u32 word) {
  Shuffle *shuffle = &plan->shuffle;
  bool by_eight = *source_code != SOURCE_DPP;
  shuffle->zero_if_missing = by_eight || BITS(word, 19, 1);
  shuffle->reads_inactive =
      by_eight ? *source_code == SOURCE_DPP8_INACTIVE : target.generation >= 10 && BITS(word, 18, 1);
  for (int lane = 0; lane < MOST_LANES; lane++) {
    shuffle->from[lane] =
        by_eight ? (lane & ~7) | (int)BITS(word, 8 + 3 * (lane & 7), 3) : dpp_source_lane(BITS(word, 8, 9), lane);
    bool enabled = by_eight || (BITS(word, 28 + lane / 16, 1) && BITS(word, 24 + lane / 4 % 4, 1));
    shuffle->enabled |= (u64)enabled << lane;
  }
  plan->shuffles = true;
  *source_code = SOURCE_VGPR + BITS(word, 0, 8);
  return shuffle->from[0] != NO_SUCH_CONTROL;
}

static u32 read_lane(const Wave *wave, const Step *step, u32 place, u32 lane) {
  const Source *source = &step->sources[place];
  if (source->operand.kind != OPERAND_VGPR) return read_scalar(wave, &source->operand);
  return wave->vgpr[moved_row(wave, &source->operand, source->relative, place)][lane];
}

static u32 *result_row(Wave *wave, const Step *step) {
  return wave->vgpr[moved_row(wave, &step->result.operand, step->result.relative, 3)];
}

/* Each lane picks one from its own row of 16, or from the row beside it. OP_SEL stands for DPP's two switches. */
static void permute_rows(Wave *wave, const Step *step, u32 other_row) {
  bool reads_inactive = step->setting & 1, zero_if_missing = step->setting & 2;
  u64 active = active_lanes(wave), written = active;
  Row picked;
  FOR_EACH_LANE(lane, active) {
    u32 column = step->source_count == 2 ? read_lane(wave, step, 1, lane) & 15
                                         : BITS(read_lane(wave, step, 1 + lane / 8 % 2, lane), lane % 8 * 4, 4);
    u32 from = ((lane & ~15) ^ other_row) | column;
    bool found = reads_inactive || BITS(active, from, 1);
    picked[lane] = found ? read_lane(wave, step, 0, from) : 0;
    if (!found && !zero_if_missing) written &= ~(1ULL << lane);
  }
  merge_row(result_row(wave, step), picked, written);
}

static void swap_wave_halves(Wave *wave, const Step *step) {
  if (wave->lanes == 32) return;
  Row picked;
  for (u32 lane = 0; lane < MOST_LANES; lane++) picked[lane] = read_lane(wave, step, 0, lane ^ 32);
  merge_row(result_row(wave, step), picked, active_lanes(wave));
}

static void swap_registers(Wave *wave, const Step *step) {
  const Source *source = &step->sources[0];
  if (source->operand.kind != OPERAND_VGPR) stop_at_fault("a swap with something that is not a VGPR");
  u32 *first = result_row(wave, step), *second = wave->vgpr[moved_row(wave, &source->operand, source->relative, 0)];
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u32 difference = BITS(first[lane] >> step->result.shift ^ second[lane] >> source->shift, 0, source->bits ?: 32);
    first[lane] ^= difference << step->result.shift;
    second[lane] ^= difference << source->shift;
  }
}

#define ACROSS_LANES(name, types, ...)                                              \
  static void execute_v_##name(Wave *wave, const Instruction *instruction) {        \
    const Step *step UNUSED = ((const VectorPlan *)instruction->plan)->steps;       \
    __VA_ARGS__;                                                                    \
  }                                                                                 \
  TABLE_ROW(vector_operations, VectorOperation, name) = {"v_" #name, types, NULL, execute_v_##name};
#define CHOSEN_LANE (read_lane(wave, step, 1, 0) & (wave->lanes - 1))
#define FIRST_LANE MAX(lowest_one(active_lanes(wave)), 0)

ACROSS_LANES(readfirstlane_b32, "S:u", write_scalar(wave, &step->result.operand, read_lane(wave, step, 0, FIRST_LANE)))
ACROSS_LANES(readlane_b32, "S:uu", write_scalar(wave, &step->result.operand, read_lane(wave, step, 0, CHOSEN_LANE)))
ACROSS_LANES(writelane_b32, "u:uu", result_row(wave, step)[CHOSEN_LANE] = read_lane(wave, step, 0, 0))
ACROSS_LANES(permlane16_b32, "u:uuu", permute_rows(wave, step, 0))
ACROSS_LANES(permlanex16_b32, "u:uuu", permute_rows(wave, step, 16))
ACROSS_LANES(permlane16_var_b32, "u:uu", permute_rows(wave, step, 0))
ACROSS_LANES(permlanex16_var_b32, "u:uu", permute_rows(wave, step, 16))
ACROSS_LANES(permlane64_b32, "u:u", swap_wave_halves(wave, step))
ACROSS_LANES(swap_b32, "u:u", swap_registers(wave, step))
ACROSS_LANES(swap_b16, "w:w", swap_registers(wave, step))
ACROSS_LANES(swaprel_b32, "u:u", swap_registers(wave, step))
ACROSS_LANES(illegal, "-:", stop_at_fault("the kernel ran into zeros, which are no instruction"))
ACROSS_LANES(nop, "-:", )
ACROSS_LANES(pipeflush, "-:", )
ACROSS_LANES(clrexcp, "-:", )
