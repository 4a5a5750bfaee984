/* What each packet of a queue does. A queue's packets run one at a time, so their barrier bits and fences are met. */
#include "kfd/aql.h"
#include "kfd/simulator.h"
#include "memory/address-space.h"

enum { VENDOR = 0, KERNEL_DISPATCH = 2, BARRIER_AND = 3, BARRIER_OR = 5 };
enum { VENDOR_COMMANDS = 1, VENDOR_BARRIER_VALUE = 2 };
enum { READ_INDEX_IN_QUEUE = 128 };

typedef struct {
  u8 type, flags, vendor_format, reserved[5];
  union {
    u64 signals[5];
    struct {
      u64 signal;
      i64 value, mask;
      enum { EQUAL, UNEQUAL, LESS, NOT_LESS } condition;
    };
  };
} BarrierPacket;

static bool has_passed_barrier(const BarrierPacket *packet) {
  u32 named = 0, done = 0;
  for (u32 i = 0; i < COUNT(packet->signals); i++) {
    if (!packet->signals[i]) continue;
    named++;
    done += card_signal(packet->signals[i])->value == 0;
  }
  return done == named || (done > 0 && packet->type == BARRIER_OR);
}

static bool has_reached_value(const BarrierPacket *packet) {
  if (!packet->signal) return true;
  i64 value = card_signal(packet->signal)->value & packet->mask;
  switch (packet->condition) {
  case EQUAL: return value == packet->value;
  case UNEQUAL: return value != packet->value;
  case LESS: return value < packet->value;
  case NOT_LESS: return value >= packet->value;
  default: stop_at_gap("condition %u of the AQL barrier at %p", packet->condition, (void *)packet);
  }
}

/* Takes an INDIRECT_BUFFER command. ROCr sends PM4 only to flush the caches; profilers send more. */
static void run_commands(const u32 *jump) {
  enum { NOP = 0x10, ACQUIRE_MEM = 0x58 };
  u64 address = join_words(jump[1], jump[2]), end = address + 4 * BITS(jump[3], 0, 20);
  for (u32 header; address < end; address += 4 * (BITS(header, 16, 14) + 2)) {
    card_read(address, &header, sizeof header);
    u32 opcode = BITS(header, 8, 8);
    if (opcode != NOP && opcode != ACQUIRE_MEM)
      stop_at_gap("PM4 packet 0x%02x at 0x%lx, in an AQL queue", opcode, address);
  }
}

bool card_run_packet(const struct packet *packet, const _Atomic uint64_t *read_index) {
  const BarrierPacket *barrier = (const BarrierPacket *)packet;
  const u32 *words = (const u32 *)packet;
  switch (barrier->type) {
  case KERNEL_DISPATCH:
    launch_kernel((const DispatchPacket *)packet, (u64)read_index - READ_INDEX_IN_QUEUE, *read_index);
    return true;
  case BARRIER_AND:
  case BARRIER_OR: return has_passed_barrier(barrier);
  case VENDOR:
    /* On gfx8 the commands stand in the packet's place, behind a no-op of five words. */
    if (target.generation == 8 && words[0] == 0xc0031000) run_commands(words + 5);
    else if (barrier->vendor_format == VENDOR_COMMANDS) run_commands(words + 1);
    else if (barrier->vendor_format == VENDOR_BARRIER_VALUE) return has_reached_value(barrier);
    else stop_at_gap("AQL vendor packet of format %u at %p", barrier->vendor_format, (void *)packet);
    return true;
  default: stop_at_gap("AQL packet of type %u at %p", barrier->type, (void *)packet);
  }
}
