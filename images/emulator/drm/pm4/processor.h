/* The card's command processor, which reads PM4. The packets and registers are as in Mesa's src/amd/common/sid.h. */
#pragma once
#include "emulator.h"

/* The shader registers, by their distance in words from the first. */
enum { FIRST_SHADER_REGISTER = 0x2c00, SHADER_REGISTERS = 0x400 };

typedef struct {
  u32 registers[SHADER_REGISTERS];
  u64 indirect_base;
  bool skips_predicated;
  u64 next, end; /* in the command buffer that is running */
} Processor;

typedef struct {
  const char *name;
  u64 address;
  const u32 *body; /* the words after the header */
  u32 count;
} Packet;

void run_commands(Processor *processor, u64 address, u32 words);

typedef void PacketFunction(Processor *processor, const Packet *packet);

/* compute.c */
PacketFunction set_registers, set_register_pairs, set_packed_register_pairs, load_registers, set_base, dispatch_direct,
    dispatch_indirect;
/* Takes a register's full number. Those that are not the shaders' matter only to drawing and to caches. */
void write_register(Processor *processor, u32 number, u32 value);

/* transfers.c */
PacketFunction write_data, copy_data, dma_data, wait_for_memory, write_event, write_at_end_of_pipe, release_memory;

/* A gap for a form of a known packet. */
_Noreturn void refuse_packet(const Packet *packet, const char *field, u32 value);

INLINE u64 packet_pair(const Packet *packet, u32 index) {
  return join_words(packet->body[index], packet->body[index + 1]);
}
