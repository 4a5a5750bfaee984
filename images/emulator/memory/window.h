/* What the spaces share in finding a Window. It is inlined, so that it is compiled for each kind of processor. */
#pragma once
#include "memory/access.h"

typedef u32 Run __attribute__((vector_size(4 * RUN_LANES)));

extern const Row lane_bytes; /* 0, 4, 8… */
extern const Row lane_bits;  /* each lane's bit in its half of a mask */

/* Calls a function whose first parameter is the number of lanes. As a constant, that lets its loops be vectorised. */
#define FOR_WAVE_SIZE(wave, function, ...) ((wave)->lanes == 64 ? function(64, __VA_ARGS__) : function(32, __VA_ARGS__))

/* All ones for a lane of the mask, else 0. */
INLINE u32 lane_selector(u32 half_of_mask, u32 lane) { return half_of_mask & lane_bits[lane] ? ~0u : 0; }

INLINE void fill_idle_lanes(u32 lanes, u32 *restrict row, u64 active) {
  u32 filler = row[__builtin_ctzll(active)];
  for (u32 first = 0; first < lanes; first += 32, row += 32, active >>= 32)
    for (u32 lane = 0; lane < 32; lane++) row[lane] = filler ^ ((row[lane] ^ filler) & lane_selector(active, lane));
}

/* The offsets that the address register gives, with a constant added. */
INLINE void read_offsets(u32 lanes, const Wave *wave, const Access *access, u32 added, u32 *restrict offsets) {
  static const Row zeros;
  const u32 *row = access->adds_lane ? lane_bytes : zeros;
  if (access->address.kind == OPERAND_VGPR) row = wave->vgpr[access->address.index];
  for (u32 lane = 0; lane < lanes; lane++) offsets[lane] = row[lane] + added;
}

/* Works out from the offsets all of a window but its start. */
INLINE void survey_offsets(u32 lanes, const Wave *wave, Window *window) {
  u64 active = active_lanes(wave);
  if (active != wave->all_lanes) fill_idle_lanes(lanes, window->offsets, active);
  u32 lowest = ~0u, highest = 0;
  for (u32 lane = 0; lane < lanes; lane++) {
    lowest = MIN(lowest, window->offsets[lane]);
    highest = MAX(highest, window->offsets[lane]);
  }
  Run unequal = {0}, uneven = {0}, bits = {0};
#pragma GCC unroll 8
  for (u32 first = 0; first < lanes; first += RUN_LANES) {
    Run run = *(Run *)&window->offsets[first], steps = run - window->offsets[first];
    unequal |= steps;
    uneven |= steps ^ *(Run *)lane_bytes;
    bits |= run;
  }
  u32 found = 0;
  for (u32 lane = 0; lane < RUN_LANES; lane++)
    found |= (bits[lane] & 3) | (unequal[lane] ? 4 : 0) | (uneven[lane] ? 8 : 0);
  window->lowest = lowest;
  window->highest = highest;
  window->low_bits = found & 3;
  window->pattern = !(found & 4) ? LANES_EQUAL : !(found & 8) ? LANES_CONSECUTIVE : LANES_SCATTERED;
  window->spread = 1;
}

bool lanes_share_mapping(u32 lanes, const Window *window, u64 base, u32 reach, u64 entry);

/* Finds the start of a surveyed window whose offsets count from an address of the card. */
INLINE bool place_on_card(u32 lanes, Window *window, u64 base, u32 reach, enum card_access wanted) {
  u64 first = base + window->lowest, span = (u64)window->highest - window->lowest + reach;
  bool is_near = span <= 64 * CARD_PAGE_BYTES; /* else the lanes are fewer than the pages between them */
  u8 *host = card_find(first, is_near ? span : 1, wanted);
  window->start = (u8 *)((uintptr_t)host - window->lowest);
  return host && (is_near || lanes_share_mapping(lanes, window, base, reach, card_page_entry(first)));
}

/* Turns a surveyed window of private addresses into one of the card's memory, where the lanes' words take turns. */
INLINE bool place_interleaved(u32 lanes, const Wave *wave, const Access *access, Window *window, u64 base,
                              enum card_access wanted) {
  if (window->low_bits % access->word_bytes || window->highest >= 1 << 24) return false;
  for (u32 lane = 0; lane < lanes; lane++)
    window->offsets[lane] = (window->offsets[lane] & ~3u) * lanes + window->offsets[lane] % 4 + lane_bytes[lane];
  survey_offsets(lanes, wave, window);
  window->spread = lanes;
  return place_on_card(lanes, window, base, (access->words - 1) * 4 * lanes + access->word_bytes, wanted);
}

/* Makes NAME_space of locate_NAME and of NAME_window, whose first parameter is the number of lanes. */
#define DEFINE_SPACE(name) \
  FOR_EACH_PROCESSOR static bool find_##name##_window(const Wave *wave, const Access *access, \
                                                      enum card_access wanted, Window *window) { \
    return FOR_WAVE_SIZE(wave, name##_window, wave, access, wanted, window); \
  } \
  const Space name##_space = {locate_##name, find_##name##_window};
