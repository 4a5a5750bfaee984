/* What each atomic operation computes, whatever memory it works on. */
#pragma once
#include "core/wave.h"

typedef struct {
  const char *name; /* gfx11's, such as min_i32 */
  u8 bytes;
  bool takes_second; /* for a comparison, `second` is what memory must hold */
  u64 (*combine)(u64 old, u64 data, u64 second);
} Atomic;

/* Takes any generation's spelling, less the prefix and _rtn: add, smin_x2, wrxchg_b64, min_num_f32. NULL if unknown. */
const Atomic *find_atomic(const char *name);

/* How the memory's own arithmetic treats denormals. */
FloatMode atomic_float_mode(const Atomic *atomic, bool is_local);

/* Atomic towards every other thread, the program's too. Returns what was there. An unaligned place is a fault. */
u64 apply_atomic(const Atomic *atomic, void *place, u64 data, u64 second);

INLINE u64 read_wide(const Wave *wave, u32 row, u32 lane, u32 bytes) {
  return join_words(wave->vgpr[row][lane], bytes == 8 ? wave->vgpr[row + 1][lane] : 0);
}

INLINE void write_wide(Wave *wave, u32 row, u32 lane, u32 bytes, u64 value) {
  wave->vgpr[row][lane] = value;
  if (bytes == 8) wave->vgpr[row + 1][lane] = value >> 32;
}
