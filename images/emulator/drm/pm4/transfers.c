/* The packets with which the command processor itself reads and writes memory: copies, fills, fences and waits. */
#include "drm/pm4/processor.h"
#include "memory/address-space.h"
#include <time.h>
#include <unistd.h>

/* The sources and destinations of WRITE_DATA and COPY_DATA. */
enum { REGISTER = 0, MEMORY = 1, THROUGH_CACHE = 2, IMMEDIATE = 5, MEMORY_AT_ONCE = 5, CLOCK = 9 };

static u64 read_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 100000000ULL + now.tv_nsec / 10;
}

/* Whoever sees the value must also see all that was written before it. */
static void publish(u64 address, u64 value, u32 bytes) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  card_write(address, &value, bytes);
}

static void store(Processor *processor, const Packet *packet, u64 address, u32 index, u32 word) {
  u32 destination = BITS(packet->body[0], 8, 4);
  if (destination == REGISTER) write_register(processor, address + index, word);
  else if (destination == MEMORY || destination == THROUGH_CACHE || destination == MEMORY_AT_ONCE)
    publish(address + 4 * index, word, sizeof word);
  else refuse_packet(packet, "destination", destination);
}

void write_data(Processor *processor, const Packet *packet) {
  bool stays = BITS(packet->body[0], 16, 1);
  for (u32 i = 3; i < packet->count; i++)
    store(processor, packet, packet_pair(packet, 1), stays ? 0 : i - 3, packet->body[i]);
}

void copy_data(Processor *processor, const Packet *packet) {
  u32 source = BITS(packet->body[0], 0, 4), words = 1 + BITS(packet->body[0], 16, 1);
  u64 value = packet_pair(packet, 1);
  if (source == MEMORY || source == THROUGH_CACHE) card_read(value, &value, 4 * words);
  else if (source == CLOCK) value = read_clock();
  else if (source != IMMEDIATE) refuse_packet(packet, "source", source);
  for (u32 i = 0; i < words; i++) store(processor, packet, packet_pair(packet, 3), i, value >> 32 * i);
}

void dma_data(Processor *processor, const Packet *packet) {
  enum { GDS = 1, DATA = 2, NOWHERE = 2 };
  u32 source = BITS(packet->body[0], 29, 2), destination = BITS(packet->body[0], 20, 2);
  u32 bytes = BITS(packet->body[5], 0, target.generation < 9 ? 21 : 26), modes = BITS(packet->body[5], 26, 4);
  u64 from = packet_pair(packet, 1), to = packet_pair(packet, 3);
  if (source == GDS || destination == GDS) refuse_packet(packet, "the global data share, selector", GDS);
  if (modes) refuse_packet(packet, "address modes", modes);
  bool only_prefetches = destination == NOWHERE || (source != DATA && from == to);
  if (only_prefetches) return;

  u32 block[CARD_PAGE_BYTES / 4];
  for (u32 i = 0; source == DATA && i < COUNT(block); i++) block[i] = packet->body[1];
  for (u32 done = 0; done < bytes; done += sizeof block) {
    u32 part = MIN(sizeof block, bytes - done);
    if (source != DATA) card_read(from + done, block, part);
    card_write(to + done, block, part);
  }
}

/* The host or another queue may be the one to write the value, as with a Vulkan event. */
void wait_for_memory(Processor *processor, const Packet *packet) {
  u32 comparison = BITS(packet->body[0], 0, 3), space = BITS(packet->body[0], 4, 2), wanted = packet->body[3];
  if (space != MEMORY) refuse_packet(packet, "address space", space);
  for (u32 value;; usleep(100)) {
    card_read(packet_pair(packet, 1), &value, sizeof value);
    value &= packet->body[4];
    const bool holds[8] = {true,           value < wanted,  value <= wanted, value == wanted,
                           value != wanted, value >= wanted, value > wanted,  true};
    if (holds[comparison]) return;
  }
}

/* Most events flush or wait. This one would write counters that are not kept. */
void write_event(Processor *processor, const Packet *packet) {
  enum { SAMPLE_PIPELINESTAT = 0x1e };
  if (BITS(packet->body[0], 0, 6) == SAMPLE_PIPELINESTAT)
    refuse_packet(packet, "pipeline statistics, event", SAMPLE_PIPELINESTAT);
}

static void release(const Packet *packet, u32 selection, u64 address, u64 value) {
  enum { NOTHING, VALUE_32, VALUE_64, TIMESTAMP };
  if (selection > TIMESTAMP) refuse_packet(packet, "data", selection);
  if (selection != NOTHING)
    publish(address, selection == TIMESTAMP ? read_clock() : value, selection == VALUE_32 ? 4 : 8);
}

void write_at_end_of_pipe(Processor *processor, const Packet *packet) {
  release(packet, packet->body[2] >> 29, join_words(packet->body[1], (u16)packet->body[2]), packet_pair(packet, 3));
}

void release_memory(Processor *processor, const Packet *packet) {
  release(packet, packet->body[1] >> 29, packet_pair(packet, 2), packet_pair(packet, 4));
}
