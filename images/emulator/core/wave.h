/* The state of one wave. */
#pragma once
#include "emulator.h"
#include <xmmintrin.h>

enum { MOST_LANES = 64 };

/* One 32-bit register, across the lanes. */
typedef u32 Row[MOST_LANES] __attribute__((aligned(64)));

/* Places in Wave.sgpr, the same for every generation. */
enum {
  VCC = 106,
  TTMP = 108,
  M0 = 124,
  EXEC = 126,
  FLAT_SCRATCH = 128, /* as the kernel wrote it; with ARCHITECTED_SCRATCH, the address of this wave's part */
  XNACK_MASK = 130,
  TRAP_ADDRESSES = 132,
  DISCARDED = 136, /* 16 words that take what is written to `null` */
  SGPR_COUNT = DISCARDED + 16,
};

/* Places in Wave.vgpr. The spare rows keep a long operand that starts at the last register inside the array. */
enum { FIRST_AGPR = 256, VGPR_COUNT = 512 + 32 };

/* How the host rounds, and whether it flushes denormals. */
typedef enum {
  FLOATS_EXACT,   /* IEEE 754's defaults */
  FLOATS_SINGLE,  /* as the wave's MODE says for f32 */
  FLOATS_DOUBLE,  /* as it says for f64 and f16 */
  FLOATS_FLUSHED, /* rounding as for f32, and no denormals */
  FLOAT_MODE_COUNT,
} FloatMode;

typedef enum { WAVE_RUNNING, WAVE_JUMPING, WAVE_YIELDING, WAVE_AT_BARRIER, WAVE_ENDED } WaveState;

typedef struct Instruction Instruction;
typedef struct Group Group;

typedef struct Wave {
  Row vgpr[VGPR_COUNT];
  u32 sgpr[SGPR_COUNT];
  u32 lanes;     /* 32 or 64 */
  u64 all_lanes; /* a mask of them */
  bool scc;
  WaveState state; /* an instruction that finds the wave polling memory may set WAVE_YIELDING */
  const Instruction *instruction;
  u64 jump_address; /* with WAVE_JUMPING */

  u32 mode;                         /* the MODE register; written through set_wave_mode */
  u32 host_modes[FLOAT_MODE_COUNT]; /* MXCSR for each */
  u32 *host_mode;                   /* what the thread's MXCSR holds now */

  u8 *lds; /* the group's local memory, aligned to 64 bytes, with 64 spare bytes behind it */
  u32 lds_bytes;
  u32 index; /* within the group */
  u32 slot;  /* among the dispatch's running waves: see Dispatch.scratch_waves */
  u32 barriers_signalled;
  Group *group;
  const Dispatch *dispatch;
} Wave;

#define FOR_EACH_LANE(lane, mask) \
  for (u64 rest_ = (mask), lane; rest_ && (lane = __builtin_ctzll(rest_), true); rest_ &= rest_ - 1)

INLINE u64 read_sgpr_pair(const Wave *wave, u32 sgpr) { return join_words(wave->sgpr[sgpr], wave->sgpr[sgpr + 1]); }

/* A mask has a bit for each lane, so it takes one SGPR or two. */
INLINE u64 read_mask(const Wave *wave, u32 sgpr) { return read_sgpr_pair(wave, sgpr) & wave->all_lanes; }
INLINE u64 active_lanes(const Wave *wave) { return read_mask(wave, EXEC); }
INLINE void write_mask(Wave *wave, u32 sgpr, u64 mask) {
  wave->sgpr[sgpr] = mask;
  if (wave->lanes == 64) wave->sgpr[sgpr + 1] = mask >> 32;
}

/* An instruction calls this before it computes with floats: the host stays in the mode of the last one that did. */
INLINE void use_float_mode(Wave *wave, FloatMode mode) {
  if (__builtin_expect(*wave->host_mode == wave->host_modes[mode], true)) return;
  _mm_setcsr(*wave->host_mode = wave->host_modes[mode]);
  __asm__ volatile("" ::: "memory");
}

/* Bits of the MODE register. */
enum {
  MODE_SINGLE_DENORMALS_IN = 1 << 4,
  MODE_SINGLE_DENORMALS_OUT = 1 << 5,
  MODE_DOUBLE_DENORMALS_IN = 1 << 6, /* these two hold for halves too */
  MODE_DOUBLE_DENORMALS_OUT = 1 << 7,
  MODE_DX10_CLAMP = 1 << 8,
  MODE_IEEE = 1 << 9,
  MODE_HALF_SATURATES = 1 << 23,
  MODE_INDEXES_VGPRS = 1 << 27,
  MODE_SKIPS_VECTORS = 1 << 28,
};

void set_wave_mode(Wave *wave, u32 mode);

/* Compiles a function for AVX-512, AVX2 and any x86-64. The loader picks one. */
#ifndef FOR_EACH_PROCESSOR
#define FOR_EACH_PROCESSOR __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif
