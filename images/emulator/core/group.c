#include "core/group.h"
#include "core/decode.h"
#include "core/settings.h"
#include "core/stop.h"
#include "memory/address-space.h"
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* A turn ends at the first jump after this many instructions, so that a wave that spins lets the others run. */
enum { TURN_INSTRUCTIONS = 20000 };

INLINE Instruction *following(Group *group, Wave *wave, Instruction *instruction) {
  Instruction *next = atomic_load_explicit(&instruction->next, memory_order_acquire);
  if (__builtin_expect(!next, false))
    instruction->next = next = find_instruction(group->program, wave, instruction->address + instruction->size);
  return next;
}

INLINE Instruction *jump_target(Group *group, Wave *wave, Instruction *jump) {
  Instruction *next = atomic_load_explicit(&jump->last_jump, memory_order_acquire);
  if (next && next->address == wave->jump_address) return next;
  next = find_instruction(group->program, wave, wave->jump_address);
  atomic_store_explicit(&jump->last_jump, next, memory_order_release);
  return next;
}

static void print_step(Wave *wave, const Instruction *instruction) {
  char text[MOST_TEXT_BYTES], values[64] = "";
  describe_instruction(instruction, wave->lanes == 32, text);
  Statement statement = {0};
  parse_statement(text, &statement);
  const Operand *first = statement.operands;
  if (first->kind == OPERAND_SGPR) snprintf(values, sizeof values, "; %lx", read_scalar(wave, first));
  if (first->kind == OPERAND_VGPR) {
    const u32 *row = wave->vgpr[first->index];
    snprintf(values, sizeof values, "; %x %x %x .. %x", row[0], row[1], row[2], row[wave->lanes - 1]);
  }
  fprintf(stderr, "%6lx  %-72s%s\n", instruction->address - wave->dispatch->entry, text, values);
}

static bool is_scalar(const Instruction *instruction) {
  enum { SMEM = 0x30 }; /* on the generations that have s_setvskip */
  return encoding_of(instruction->words[0]) <= SOPP || instruction->words[0] >> 26 == SMEM;
}

/* Returns the instruction at which the wave goes on. `watched` is a constant, so the usual loop has no such checks. */
INLINE Instruction *take_turn(Group *group, Wave *wave, Instruction *instruction, bool watched, bool traced) {
  u64 executed = 0;
  for (;;) {
    wave->instruction = instruction;
    if (!watched || !(wave->mode & MODE_SKIPS_VECTORS) || is_scalar(instruction))
      instruction->execute(wave, instruction);
    if (watched && traced) print_step(wave, instruction);
    executed++;
    if (__builtin_expect(wave->state == WAVE_RUNNING, true)) {
      instruction = following(group, wave, instruction);
    } else if (wave->state == WAVE_JUMPING) {
      wave->state = WAVE_RUNNING;
      instruction = jump_target(group, wave, instruction);
      if (executed > TURN_INSTRUCTIONS) break;
    } else {
      instruction = wave->state == WAVE_ENDED ? NULL : following(group, wave, instruction);
      break;
    }
  }
  group->executed += executed;
  return instruction;
}

/* Waves that have ended do not count. */
static bool all_have_signalled(const Group *group, u32 barriers) {
  for (const Wave *wave = group->waves; wave < group->waves + group->wave_count; wave++)
    if (wave->state != WAVE_ENDED && (i32)(wave->barriers_signalled - barriers) < 0) return false;
  return true;
}

Progress run_round(Group *group) {
  const Dispatch *dispatch = group->dispatch;
  bool traces = settings()->trace > 1 && !memcmp(group->id, dispatch->first_group, sizeof group->id);
  bool live = false, polling = false;
  card_begin_accesses();
  for (u32 index = 0; index < group->wave_count; index++) {
    Wave *wave = &group->waves[index];
    if (wave->state == WAVE_AT_BARRIER && all_have_signalled(group, wave->barriers_signalled))
      wave->state = WAVE_RUNNING;
    if (wave->state == WAVE_RUNNING) {
      running_wave = wave;
      Instruction *instruction = group->resume_at[index] ?: find_instruction(group->program, wave, dispatch->entry);
      bool traced = traces && index == 0;
      group->resume_at[index] = traced || wave->mode & MODE_SKIPS_VECTORS
                                    ? take_turn(group, wave, instruction, true, traced)
                                    : take_turn(group, wave, instruction, false, false);
    }
    if (wave->state == WAVE_YIELDING) wave->state = WAVE_RUNNING, polling = true;
    live |= wave->state != WAVE_ENDED;
  }
  running_wave = NULL;
  card_end_accesses();
  return !live ? GROUP_ENDED : polling ? GROUP_POLLING : GROUP_BUSY;
}
