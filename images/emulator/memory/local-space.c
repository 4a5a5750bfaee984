/* The local data share, as the DS instructions address it. */
#include "memory/window.h"

/* Before gfx9, M0 is a second limit, and an address loses the bits that would make it unaligned. */
static u32 local_limit(const Wave *wave) {
  return target.generation == 8 ? MIN(wave->lds_bytes, wave->sgpr[M0]) : wave->lds_bytes;
}

static u32 ignored_bits(const Access *access) { return target.generation == 8 ? access->word_bytes - 1 : 0; }

static u32 added_offset(const Wave *wave, const Access *access) {
  return access->offset + (access->adds_lane ? (u16)wave->sgpr[M0] : 0);
}

static u8 *locate_local(const Wave *wave, const Access *access, u32 lane, u32 at, u32 *bytes, enum card_access wanted) {
  u32 named = access->adds_lane ? 4 * lane : wave->vgpr[access->address.index][lane];
  u32 address = (named + added_offset(wave, access) + at) & ~ignored_bits(access);
  return (u64)address + *bytes <= local_limit(wave) ? wave->lds + address : NULL;
}

INLINE bool local_window(u32 lanes, const Wave *wave, const Access *access, enum card_access wanted, Window *window) {
  read_offsets(lanes, wave, access, added_offset(wave, access), window->offsets);
  survey_offsets(lanes, wave, window);
  window->start = wave->lds;
  return (u64)window->highest + access->reach <= local_limit(wave) && !(window->low_bits & ignored_bits(access));
}

DEFINE_SPACE(local)
