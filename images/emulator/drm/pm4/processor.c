/* The table of packets, and those that steer the processor through its buffers. */
#include "drm/pm4/processor.h"
#include "memory/address-space.h"

void refuse_packet(const Packet *packet, const char *field, u32 value) {
  stop_at_gap("PM4 packet %s with %s %u at 0x%lx", packet->name, field, value, packet->address);
}

/* Each packet has ended before the next starts, and there are no caches, so flushes have nothing to do. */
static void ignore(Processor *processor, const Packet *packet) {}

static void draw(Processor *processor, const Packet *packet) {
  stop_at_gap("PM4 packet %s at 0x%lx: only compute is emulated, not drawing", packet->name, packet->address);
}

static void indirect_buffer(Processor *processor, const Packet *packet) {
  u64 address = packet_pair(packet, 0) & ~3ULL, next = processor->next, end = processor->end;
  u32 words = BITS(packet->body[2], 0, 20);
  bool is_chained = BITS(packet->body[2], 20, 1);
  if (!is_chained) run_commands(processor, address, words);
  processor->next = is_chained ? address : next;
  processor->end = is_chained ? address + 4 * words : end;
}

static void execute_conditionally(Processor *processor, const Packet *packet) {
  u32 condition;
  card_read(packet_pair(packet, 0), &condition, sizeof condition);
  if (!condition) processor->next += 4 * BITS(packet->body[3], 0, 14);
}

static void set_predication(Processor *processor, const Packet *packet) {
  enum { CLEAR = 0, BOOL64 = 3, BOOL32 = 4 };
  bool is_short = target.generation == 8;
  u32 control = packet->body[is_short ? 1 : 0], operation = BITS(control, 16, 3);
  processor->skips_predicated = false;
  if (operation == CLEAR) return;
  if (operation != BOOL64 && operation != BOOL32) refuse_packet(packet, "operation", operation);
  u64 value = 0, address = is_short ? join_words(packet->body[0], control & 0xff) : packet_pair(packet, 1);
  card_read(address, &value, operation == BOOL64 ? 8 : 4);
  processor->skips_predicated = (value != 0) != BITS(control, 8, 1);
}

static const struct {
  const char *name;
  PacketFunction *run;
  u32 least_words;
} packets[256] = {
    [0x10] = {"NOP", ignore},
    [0x11] = {"SET_BASE", set_base, 3},
    [0x12] = {"CLEAR_STATE", ignore},
    [0x15] = {"DISPATCH_DIRECT", dispatch_direct, 4},
    [0x16] = {"DISPATCH_INDIRECT", dispatch_indirect, 2},
    [0x20] = {"SET_PREDICATION", set_predication, 2},
    [0x22] = {"COND_EXEC", execute_conditionally, 4},
    [0x24] = {"DRAW_INDIRECT", draw},
    [0x25] = {"DRAW_INDEX_INDIRECT", draw},
    [0x27] = {"DRAW_INDEX_2", draw},
    [0x28] = {"CONTEXT_CONTROL", ignore},
    [0x2a] = {"INDEX_TYPE", ignore},
    [0x2c] = {"DRAW_INDIRECT_MULTI", draw},
    [0x2d] = {"DRAW_INDEX_AUTO", draw},
    [0x2f] = {"NUM_INSTANCES", ignore},
    [0x37] = {"WRITE_DATA", write_data, 3},
    [0x38] = {"DRAW_INDEX_INDIRECT_MULTI", draw},
    [0x3c] = {"WAIT_REG_MEM", wait_for_memory, 6},
    [0x3f] = {"INDIRECT_BUFFER", indirect_buffer, 3},
    [0x40] = {"COPY_DATA", copy_data, 5},
    [0x42] = {"PFP_SYNC_ME", ignore},
    [0x43] = {"SURFACE_SYNC", ignore},
    [0x46] = {"EVENT_WRITE", write_event, 1},
    [0x47] = {"EVENT_WRITE_EOP", write_at_end_of_pipe, 5},
    [0x49] = {"RELEASE_MEM", release_memory, 6},
    [0x50] = {"DMA_DATA", dma_data, 6},
    [0x58] = {"ACQUIRE_MEM", ignore},
    [0x63] = {"LOAD_SH_REG_INDEX", load_registers, 4},
    [0x68] = {"SET_CONFIG_REG", ignore},
    [0x69] = {"SET_CONTEXT_REG", ignore},
    [0x76] = {"SET_SH_REG", set_registers, 1},
    [0x79] = {"SET_UCONFIG_REG", ignore},
    [0x7a] = {"SET_UCONFIG_REG_INDEX", ignore},
    [0x9b] = {"SET_SH_REG_INDEX", set_registers, 1},
    [0xa7] = {"DISPATCH_DIRECT_INTERLEAVED", dispatch_direct, 4},
    [0xa8] = {"DISPATCH_INDIRECT_INTERLEAVED", dispatch_indirect, 2},
    [0xb8] = {"SET_CONTEXT_REG_PAIRS", ignore},
    [0xb9] = {"SET_CONTEXT_REG_PAIRS_PACKED", ignore},
    [0xba] = {"SET_SH_REG_PAIRS", set_register_pairs},
    [0xbb] = {"SET_SH_REG_PAIRS_PACKED", set_packed_register_pairs},
    [0xbd] = {"SET_SH_REG_PAIRS_PACKED_N", set_packed_register_pairs},
    [0xbe] = {"SET_UCONFIG_REG_PAIRS", ignore},
};

static void run_packet(Processor *processor) {
  enum { FILLER_TYPE = 2, PACKET_TYPE = 3 };
  const u32 shortest_nop = 0xffff1000;
  Packet packet = {.address = processor->next};
  u32 header;
  card_read(packet.address, &header, sizeof header);
  processor->next += 4;
  if (header >> 30 == FILLER_TYPE || header == shortest_nop) return;

  u32 opcode = BITS(header, 8, 8);
  packet.name = packets[opcode].name;
  packet.count = BITS(header, 16, 14) + 1;
  if (header >> 30 != PACKET_TYPE || !packet.name)
    stop_at_gap("PM4 packet 0x%02x (header 0x%08x) at 0x%lx", opcode, header, packet.address);
  if (packet.count < packets[opcode].least_words) refuse_packet(&packet, "length", packet.count);
  packet.body = card_memory(processor->next, 4 * packet.count, CARD_READ);
  processor->next += 4 * packet.count;
  if (!(header & 1 && processor->skips_predicated)) packets[opcode].run(processor, &packet);
}

void run_commands(Processor *processor, u64 address, u32 words) {
  processor->next = address;
  processor->end = address + 4ULL * words;
  while (processor->next < processor->end) run_packet(processor);
}
