/* The packets that set the shader registers, and those that turn them into a Dispatch. */
#include "drm/driver.h"
#include "drm/pm4/processor.h"
#include "memory/address-space.h"
#include <string.h>

enum {
  START_X = 0x204,
  NUM_THREAD_X = 0x207,
  PGM_LO = 0x20c,
  DISPATCH_SCRATCH_BASE_LO = 0x210,
  PGM_RSRC1 = 0x212,
  PGM_RSRC2 = 0x213,
  TMPRING_SIZE = 0x218,
  USER_DATA = 0x240,
  USER_DATA_WORDS = 16,
};

/* The bits of a dispatch's last word. */
enum { PARTIAL_TG_EN = 1 << 1, FORCE_START_AT_000 = 1 << 2, USE_THREAD_DIMENSIONS = 1 << 5, CS_W32_EN = 1 << 15 };

/* Where the kernel driver puts them. */
#define SHARED_APERTURE (2ULL << 60)
#define PRIVATE_APERTURE (1ULL << 60)

void write_register(Processor *processor, u32 number, u32 value) {
  if (number - FIRST_SHADER_REGISTER < SHADER_REGISTERS) processor->registers[number - FIRST_SHADER_REGISTER] = value;
}

static void set(Processor *processor, u16 offset, u32 value) {
  write_register(processor, FIRST_SHADER_REGISTER + offset, value);
}

void set_registers(Processor *processor, const Packet *packet) {
  for (u32 i = 1; i < packet->count; i++) set(processor, packet->body[0] + i - 1, packet->body[i]);
}

void set_register_pairs(Processor *processor, const Packet *packet) {
  for (u32 i = 0; i + 1 < packet->count; i += 2) set(processor, packet->body[i], packet->body[i + 1]);
}

/* After a count, each word of two offsets is followed by their two values. */
void set_packed_register_pairs(Processor *processor, const Packet *packet) {
  for (u32 i = 1; i + 2 < packet->count; i += 3) {
    set(processor, packet->body[i], packet->body[i + 1]);
    set(processor, packet->body[i] >> 16, packet->body[i + 2]);
  }
}

void load_registers(Processor *processor, const Packet *packet) {
  if (packet->body[0] & 3) refuse_packet(packet, "index", packet->body[0] & 3);
  if (packet->body[2] >> 31) refuse_packet(packet, "data format", 1);
  for (u32 i = 0, value; i < BITS(packet->body[3], 0, 14); i++) {
    card_read(packet_pair(packet, 0) + 4 * i, &value, sizeof value);
    set(processor, packet->body[2] + i, value);
  }
}

void set_base(Processor *processor, const Packet *packet) {
  enum { INDIRECT_ARGUMENTS = 1 };
  if (BITS(packet->body[0], 0, 4) == INDIRECT_ARGUMENTS) processor->indirect_base = packet_pair(packet, 1);
}

static u64 address_in(const u32 *registers) { return join_words(registers[0], registers[1] & 0xff) << 8; }

static void launch(const Processor *processor, const Packet *packet, const u32 sizes[3]) {
  const u32 *registers = processor->registers;
  u32 initiator = packet->body[packet->count - 1];
  Dispatch dispatch = {
      .entry = address_in(registers + PGM_LO),
      .rsrc1 = registers[PGM_RSRC1],
      .rsrc2 = registers[PGM_RSRC2],
      .wave32 = target.generation >= 10 && initiator & CS_W32_EN,
      .lds_bytes = BITS(registers[PGM_RSRC2], 15, 9) * 512,
      .scratch_waves = BITS(registers[TMPRING_SIZE], 0, 12),
      .scratch_wave_bytes = BITS(registers[TMPRING_SIZE], 12, 18) * (target.generation < 11 ? 1024 : 256),
      .scratch_base = target.generation < 11 ? 0 : address_in(registers + DISPATCH_SCRATCH_BASE_LO),
      .shared_aperture = SHARED_APERTURE,
      .private_aperture = PRIVATE_APERTURE,
  };
  memcpy(dispatch.user_sgprs, registers + USER_DATA, 4 * USER_DATA_WORDS);
  u64 items = 1;
  for (int axis = 0; axis < 3; axis++) {
    u32 threads = registers[NUM_THREAD_X + axis], size = BITS(threads, 0, target.generation < 12 ? 16 : 13);
    if (!size) stop_at_fault("empty work-groups for the kernel at 0x%lx", dispatch.entry);
    dispatch.group_size[axis] = size;
    dispatch.first_group[axis] = initiator & FORCE_START_AT_000 ? 0 : registers[START_X + axis];
    dispatch.end_group[axis] = sizes[axis];
    if (initiator & PARTIAL_TG_EN) dispatch.last_group_size[axis] = threads >> 16;
    if (initiator & USE_THREAD_DIMENSIONS) {
      dispatch.end_group[axis] = ((u64)sizes[axis] + size - 1) / size;
      dispatch.last_group_size[axis] = sizes[axis] % size;
    }
    if (dispatch.end_group[axis] <= dispatch.first_group[axis]) return;
    u32 missing = dispatch.last_group_size[axis] ? size - dispatch.last_group_size[axis] : 0;
    items *= (u64)dispatch.end_group[axis] * size - missing;
  }
  char names[256];
  if (find_kernel_names(items, names, sizeof names)) dispatch.kernel_name = names;
  run_dispatch(&dispatch);
}

void dispatch_direct(Processor *processor, const Packet *packet) { launch(processor, packet, packet->body); }

/* A graphics queue gives an offset from SET_BASE's address, and a compute queue the address itself. */
void dispatch_indirect(Processor *processor, const Packet *packet) {
  u32 sizes[3];
  u64 address = packet->count == 2 ? processor->indirect_base + packet->body[0] : packet_pair(packet, 0);
  card_read(address, sizes, sizeof sizes);
  launch(processor, packet, sizes);
}
