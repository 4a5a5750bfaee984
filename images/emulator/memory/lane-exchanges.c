/* The DS instructions that pass values between lanes and touch no memory. An idle lane sends 0. */
#include "memory/prepare.h"
#include <string.h>

typedef struct {
  u16 result, address, data, offset;
  u8 reach; /* the bits of a lane's number that a permutation may change */
  u8 sources[MOST_LANES];
} Exchange;

static u32 swizzle_source(u32 pattern, u32 lane) {
  u32 mask = BITS(pattern, 0, 5), middle = BITS(pattern, 5, 5), within = lane % 32, source;
  if (pattern >= 0xe000) { /* for FFTs */
    u32 reversed = 0;
    for (u32 bit = 0; bit < 5; bit++) reversed |= (within >> bit & 1) << (4 - bit);
    source = reversed >> __builtin_popcount(mask) | (within & mask);
  } else if (pattern >= 0xc000) source = (within & mask) | ((within + (pattern & 1 << 10 ? -middle : middle)) & ~mask);
  else if (pattern >= 0x8000) source = (within & ~3) | BITS(pattern, within % 4 * 2, 2);
  else source = ((within & mask) | middle) ^ BITS(pattern, 10, 5);
  return (lane & 32) | source % 32;
}

static u32 addressed_lane(const Wave *wave, const Exchange *exchange, u32 lane) {
  return (lane & ~exchange->reach) | ((wave->vgpr[exchange->address][lane] + exchange->offset) / 4 & exchange->reach);
}

INLINE u32 sent_by(const Wave *wave, const Exchange *exchange, u64 active, u32 lane) {
  return active >> lane & 1 ? wave->vgpr[exchange->data][lane] : 0;
}

static void receive(Wave *wave, const Exchange *exchange, u64 active, const Row received) {
  if (active == wave->all_lanes) memcpy(wave->vgpr[exchange->result], received, 4 * wave->lanes);
  else FOR_EACH_LANE(lane, active) wave->vgpr[exchange->result][lane] = received[lane];
}

static void execute_swizzle(Wave *wave, const Instruction *instruction) {
  const Exchange *exchange = instruction->plan;
  u64 active = active_lanes(wave);
  Row received;
  for (u32 lane = 0; lane < wave->lanes; lane++)
    received[lane] = sent_by(wave, exchange, active, exchange->sources[lane]);
  receive(wave, exchange, active, received);
}

static void execute_pull(Wave *wave, const Instruction *instruction) {
  const Exchange *exchange = instruction->plan;
  u64 active = active_lanes(wave);
  Row received;
  for (u32 lane = 0; lane < wave->lanes; lane++)
    received[lane] = sent_by(wave, exchange, active, addressed_lane(wave, exchange, lane));
  receive(wave, exchange, active, received);
}

static void execute_push(Wave *wave, const Instruction *instruction) {
  const Exchange *exchange = instruction->plan;
  u64 active = active_lanes(wave);
  Row received = {0};
  FOR_EACH_LANE(lane, active) received[addressed_lane(wave, exchange, lane)] = wave->vgpr[exchange->data][lane];
  receive(wave, exchange, active, received);
}

bool prepare_lane_exchange(const char *name, Statement *statement, Instruction *instruction) {
  if (!strcmp(name, "swizzle_b32")) instruction->execute = execute_swizzle;
  else if (!strcmp(name, "bpermute_b32")) instruction->execute = execute_pull;
  else if (!strcmp(name, "permute_b32")) instruction->execute = execute_push;
  else return false;

  Exchange *exchange = new_plan(instruction, sizeof *exchange);
  take_modifier(statement, "offset"); /* LLVM prints a swizzle's in words */
  exchange->offset = statement->words[0];
  exchange->result = statement->operands[0].index;
  exchange->address = statement->operands[1].index;
  exchange->data = statement->operands[statement->operand_count - 1].index;
  /* gfx10 and gfx11 permute each half of a wide wave by itself. */
  exchange->reach = statement->wave32 || target.generation == 10 || target.generation == 11 ? 31 : 63;
  for (u32 lane = 0; lane < MOST_LANES; lane++) exchange->sources[lane] = swizzle_source(exchange->offset, lane);
  return true;
}
