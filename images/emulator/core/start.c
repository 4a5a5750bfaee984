/* The state in which a wave starts: "Initial kernel execution state" in LLVM's guide to the AMDGPU back end. */
#include "core/group.h"
#include "core/settings.h"
#include <string.h>
#include <wchar.h>

void set_wave_mode(Wave *wave, u32 mode) {
  enum { EXCEPTIONS_MASKED = 0x1f80, ZERO_INPUTS = 0x40, ZERO_RESULTS = 0x8000 };
  static const u32 roundings[] = {0, 0x4000, 0x2000, 0x6000};
  if (target.generation >= 12) mode = (mode & ~MODE_IEEE) | MODE_DX10_CLAMP; /* it has neither switch */
  wave->mode = mode;
  wave->host_modes[FLOATS_EXACT] = EXCEPTIONS_MASKED;
  wave->host_modes[FLOATS_FLUSHED] = EXCEPTIONS_MASKED | roundings[mode & 3] | ZERO_INPUTS | ZERO_RESULTS;
  for (int i = 0; i < 2; i++, mode >>= 2)
    wave->host_modes[FLOATS_SINGLE + i] = EXCEPTIONS_MASKED | roundings[mode & 3] |
                                          (mode & MODE_SINGLE_DENORMALS_IN ? 0 : ZERO_INPUTS) |
                                          (mode & MODE_SINGLE_DENORMALS_OUT ? 0 : ZERO_RESULTS);
}

static void fill_words(u32 *words, u32 count, u32 value) { wmemset((wchar_t *)words, value, count); }

static void set_sgprs(Wave *wave) {
  const Dispatch *dispatch = wave->dispatch;
  const Group *group = wave->group;
  u32 rsrc2 = dispatch->rsrc2, *sgpr = wave->sgpr;
  u32 next = BITS(rsrc2, 1, 5), wave_offset = wave->slot * dispatch->scratch_wave_bytes;
  memcpy(sgpr, dispatch->user_sgprs, 4 * next);
  if (target_has(ARCHITECTED_SGPRS)) {
    sgpr[TTMP + 7] = (BITS(rsrc2, 8, 1) ? (u16)group->id[1] : 0) | (BITS(rsrc2, 9, 1) ? group->id[2] << 16 : 0);
    sgpr[TTMP + 8] = wave->index << 25;
    sgpr[TTMP + 9] = group->id[0];
  } else {
    for (int axis = 0; axis < 3; axis++)
      if (BITS(rsrc2, 7 + axis, 1)) sgpr[next++] = group->id[axis];
  }
  if (BITS(rsrc2, 10, 1)) {
    u32 rdna_index = target.generation >= 10 ? wave->index << 20 : 0;
    sgpr[next++] = (u32)(wave->index == 0) << 31 | rdna_index | wave->index << 6 | group->wave_count;
  }
  if (target_has(ARCHITECTED_SCRATCH)) {
    u64 address = dispatch->scratch_base + (u64)wave->slot * dispatch->scratch_wave_bytes;
    memcpy(&sgpr[FLAT_SCRATCH], &address, sizeof address);
  } else if (rsrc2 & 1) sgpr[next] = wave_offset;
}

static void set_item_ids(Wave *wave, u32 active) {
  const u32 *size = wave->group->size;
  u32 first = wave->index * wave->lanes, axes = BITS(wave->dispatch->rsrc2, 11, 2);
  u32 x = first % size[0], y = first / size[0] % size[1], z = first / size[0] / size[1];
  bool packed = target_has(PACKED_ITEM_IDS);
  for (u32 lane = 0; lane < active; lane++) {
    wave->vgpr[0][lane] = packed ? x | (axes > 0 ? y << 10 : 0) | (axes > 1 ? z << 20 : 0) : x;
    if (!packed && axes > 0) wave->vgpr[1][lane] = y;
    if (!packed && axes > 1) wave->vgpr[2][lane] = z;
    if (++x < size[0]) continue;
    x = 0;
    if (++y == size[1]) y = 0, z++;
  }
}

static void start_wave(Wave *wave, u32 active, u32 fill) {
  u32 rsrc1 = wave->dispatch->rsrc1;
  wave->all_lanes = UINT64_MAX >> (64 - wave->lanes);
  wave->state = WAVE_RUNNING;
  wave->instruction = NULL;
  wave->scc = false;
  wave->barriers_signalled = 0;
  set_wave_mode(wave, BITS(rsrc1, 12, 8) | BITS(rsrc1, 21, 1) * MODE_DX10_CLAMP | BITS(rsrc1, 23, 1) * MODE_IEEE |
                          BITS(rsrc1, 26, 1) * MODE_HALF_SATURATES);

  /* On the card they hold what the last wave left. A kernel that reads that should go wrong, and always alike. */
  u32 granule = wave->lanes == 32 || target_has(UNIFIED_ACCUMULATORS) ? 8 : 4;
  u32 vgprs = MIN((BITS(rsrc1, 0, 6) + 1) * granule, 256);
  fill_words(wave->vgpr[0], vgprs * MOST_LANES, fill);
  if (target_has(ACCUMULATORS)) fill_words(wave->vgpr[FIRST_AGPR], vgprs * MOST_LANES, fill);
  fill_words(wave->sgpr, SGPR_COUNT, fill);

  u64 exec = UINT64_MAX >> (64 - active);
  memcpy(&wave->sgpr[EXEC], &exec, sizeof exec);
  set_sgprs(wave);
  set_item_ids(wave, active);
}

void start_group(Group *group) {
  const Dispatch *dispatch = group->dispatch;
  u32 lanes = dispatch->wave32 ? 32 : 64, items = 1, fill = settings()->fill;
  for (int axis = 0; axis < 3; axis++) {
    bool partial = group->id[axis] + 1 == dispatch->end_group[axis] && dispatch->last_group_size[axis];
    items *= group->size[axis] = partial ? dispatch->last_group_size[axis] : dispatch->group_size[axis];
  }
  group->wave_count = (items + lanes - 1) / lanes;
  u32 lds_granule = target.generation * 10 + target.minor >= 103 ? 1024 : 512;
  u32 lds_bytes = (dispatch->lds_bytes + lds_granule - 1) & -lds_granule;
  fill_words((u32 *)group->lds, lds_bytes / 4, fill);
  for (u32 index = 0; index < group->wave_count; index++) {
    Wave *wave = &group->waves[index];
    wave->group = group;
    wave->dispatch = dispatch;
    wave->host_mode = &group->host_mode;
    wave->lds = group->lds;
    wave->lds_bytes = lds_bytes;
    wave->lanes = lanes;
    wave->index = index;
    wave->slot = group->first_slot + index;
    group->resume_at[index] = NULL;
    start_wave(wave, MIN(lanes, items - index * lanes), fill);
  }
}
