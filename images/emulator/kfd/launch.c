/* Turns a dispatch packet into a Dispatch, as the card's firmware does. LLVM's AMDGPUUsage describes the interface. */
#include "core/stop.h"
#include "kfd/aql.h"
#include "kfd/simulator.h"
#include "memory/address-space.h"
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
  u32 lds_bytes, private_bytes, argument_bytes, reserved;
  i64 entry_offset;
  u32 more_reserved[5], rsrc3, rsrc1, rsrc2;
  u16 properties, preload;
} KernelDescriptor;

enum { WAVE32_PROPERTY = 10 };
/* Where amd_queue_t holds the high words of the two apertures. */
enum { APERTURES_IN_QUEUE = 64 };

/*
 * The firmware would ask ROCr for private memory. Here each queue's thread has its own, in the upper half of the
 * address space, where ROCm puts nothing.
 */
#define SCRATCH_START (1ULL << 47)
#define SCRATCH_ROOM (1ULL << 32)

typedef struct {
  u64 address, bytes;
  void *memory;
} Scratch;

static u64 provide_scratch(u64 bytes) {
  static atomic_uint users;
  static _Thread_local Scratch scratch;
  if (!scratch.address) scratch.address = SCRATCH_START + users++ % (SCRATCH_START / SCRATCH_ROOM) * SCRATCH_ROOM;
  if (bytes <= scratch.bytes) return scratch.address;
  if (scratch.bytes) {
    card_unmap(scratch.address, scratch.bytes);
    munmap(scratch.memory, scratch.bytes);
  }
  scratch.bytes = bytes;
  scratch.memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (scratch.memory == MAP_FAILED) stop_at_gap("%lu bytes of private memory, which this machine refuses", bytes);
  card_map(scratch.address, bytes, scratch.memory, CARD_READ_WRITE);
  return scratch.address;
}

static _Noreturn void refuse(const Dispatch *dispatch, const char *what) {
  char kernel[KERNEL_LABEL_BYTES];
  label_kernel(dispatch, kernel);
  stop_at_fault("%s %s", kernel, what);
}

static void plan_scratch(Dispatch *dispatch, u32 private_bytes) {
  enum { GRANULE = 1024, MOST_WAVE_BYTES = 8191 * GRANULE };
  u64 wave_bytes = ((private_bytes + 3ULL) / 4 * 4 * (dispatch->wave32 ? 32 : 64) + GRANULE - 1) / GRANULE * GRANULE;
  if (wave_bytes > MOST_WAVE_BYTES) refuse(dispatch, "asks for more private memory than the card gives a wave");
  dispatch->scratch_wave_bytes = wave_bytes;
  dispatch->scratch_waves = MIN(most_scratch_waves(), SCRATCH_ROOM / MAX(wave_bytes, 1));
  dispatch->scratch_base = provide_scratch(wave_bytes * dispatch->scratch_waves);
}

/* A buffer whose words are interleaved by lane. */
static void describe_scratch(const Dispatch *dispatch, u32 descriptor[4]) {
  const u32 swizzle = 1u << (target.generation < 11 ? 31 : 30), add_lane = 1 << 23, select_xyzw = 07654;
  const u32 index_stride = (dispatch->wave32 ? 2 : 3) << 21;
  const u32 element_of_4_bytes = 1 << 19, format_32_uint = 20 << 12, check_nothing = 2 << 28;
  descriptor[0] = dispatch->scratch_base;
  descriptor[1] = dispatch->scratch_base >> 32 | swizzle;
  descriptor[2] = ~0u;
  descriptor[3] = select_xyzw | add_lane | index_stride |
                  (target.generation < 10 ? element_of_4_bytes : format_32_uint | check_nothing);
}

static void fill_user_sgprs(Dispatch *dispatch, const KernelDescriptor *kernel, const DispatchPacket *packet, u64 queue,
                            u64 index) {
  u32 scratch_descriptor[4];
  describe_scratch(dispatch, scratch_descriptor);
  u32 private_bytes = (packet->private_bytes + 3) / 4 * 4;
  u64 flat_scratch = target.generation == 8 ? join_words(0, private_bytes) : dispatch->scratch_base;
  /* In the order of the descriptor's bits that ask for them. */
  const struct {
    const void *value;
    u32 words;
  } offers[] = {{scratch_descriptor, 4}, {&packet, 2},       {&queue, 2},        {&packet->arguments, 2},
                {&index, 2},             {&flat_scratch, 2}, {&private_bytes, 1}};
  u32 next = 0;
  for (u32 i = 0; i < COUNT(offers); i++) {
    if (!BITS(kernel->properties, i, 1)) continue;
    memcpy(dispatch->user_sgprs + next, offers[i].value, 4 * offers[i].words);
    next += offers[i].words;
  }
  if (!target_has(ACCUMULATORS)) return; /* only CDNA can preload arguments */
  u32 preloaded = MIN(BITS(kernel->preload, 0, 7), COUNT(dispatch->user_sgprs) - next);
  if (preloaded)
    card_read(packet->arguments + 4 * BITS(kernel->preload, 7, 9), dispatch->user_sgprs + next, 4 * preloaded);
  /* Such a kernel starts with code that loads them, for firmware that does not. */
  if (preloaded) dispatch->entry += 256;
}

static void interrupt(void *context, u32 payload) { events_interrupt(payload); }

void launch_kernel(const DispatchPacket *packet, u64 queue, u64 index) {
  KernelDescriptor kernel;
  card_read(packet->kernel, &kernel, sizeof kernel);
  const u32 *apertures = (const u32 *)(queue + APERTURES_IN_QUEUE);
  char name[512];
  Dispatch dispatch = {
      .kernel_name = find_kernel_name(packet->kernel, name, sizeof name) ? name : NULL,
      .entry = packet->kernel + kernel.entry_offset,
      .rsrc1 = kernel.rsrc1,
      .rsrc2 = kernel.rsrc2,
      .wave32 = target.generation >= 10 && BITS(kernel.properties, WAVE32_PROPERTY, 1),
      .lds_bytes = packet->lds_bytes,
      .shared_aperture = join_words(0, apertures[0]),
      .private_aperture = join_words(0, apertures[1]),
      .interrupt = interrupt,
  };
  for (int axis = 0; axis < 3; axis++) {
    u32 size = packet->group_size[axis];
    if (!size) refuse(&dispatch, "has empty work-groups");
    dispatch.group_size[axis] = size;
    dispatch.end_group[axis] = ((u64)packet->grid_size[axis] + size - 1) / size;
    dispatch.last_group_size[axis] = packet->grid_size[axis] % size;
  }
  plan_scratch(&dispatch, packet->private_bytes);
  fill_user_sgprs(&dispatch, &kernel, packet, queue, index);
  run_dispatch(&dispatch);
}
