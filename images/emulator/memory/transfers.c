/* Loads and stores: through a Window where there is one, else lane by lane. */
#include "memory/gather.h"
#include <string.h>

/* Words keep their own move, so that another thread never sees half of one. */
INLINE void copy_piece(void *to, const void *from, u32 bytes) {
  if (bytes == 4) memcpy(to, from, 4);
  else memcpy(to, from, bytes);
}

bool read_lane(const Wave *wave, const Access *access, u32 lane, u32 at, void *to, u32 bytes) {
  for (u32 done = 0, piece; (piece = bytes - done); done += piece) {
    const u8 *place = access->space->locate(wave, access, lane, at + done, &piece, CARD_READ);
    if (!place) return false;
    copy_piece((u8 *)to + done, place, piece);
  }
  return true;
}

bool write_lane(const Wave *wave, const Access *access, u32 lane, u32 at, const void *from, u32 bytes) {
  for (u32 done = 0, piece; (piece = bytes - done); done += piece) {
    u8 *place = access->space->locate(wave, access, lane, at + done, &piece, CARD_WRITE);
    if (!place) return false;
    copy_piece(place, (const u8 *)from + done, piece);
  }
  return true;
}

static void load_each_lane(const Wave *wave, const Access *access, Row *loaded) {
  memset(loaded, 0, access->words * sizeof *loaded);
  FOR_EACH_LANE(lane, active_lanes(wave))
    for (u32 word = 0; word < access->words; word++)
      read_lane(wave, access, lane, access->word_starts[word], &loaded[word][lane], access->word_bytes);
}

/* Widens what was loaded, and puts it in the active lanes of a register, or of its half. */
INLINE void deliver(u32 lanes, const Access *access, u64 active, const u32 *restrict loaded, u32 *restrict row) {
  u32 spare = access->sign_extends ? 32 - 8 * access->word_bytes : 0, shift = access->half == HIGH_HALF ? 16 : 0;
  u32 written = access->half == WHOLE_REGISTER ? ~0u : 0xffffu << shift;
  for (u32 first = 0; first < lanes; first += 32, active >>= 32, loaded += 32, row += 32)
    for (u32 lane = 0; lane < 32; lane++) {
      u32 value = (u32)((i32)(loaded[lane] << spare) >> spare) << shift;
      row[lane] ^= (row[lane] ^ value) & written & lane_selector(active, lane);
    }
}

INLINE void load(u32 lanes, Wave *wave, const Access *access, Row *result) {
  u64 active = active_lanes(wave);
  Window window;
  Row loaded[MOST_ACCESS_WORDS];
  bool has_window = access->space->find_window(wave, access, CARD_READ, &window);
  bool is_direct = has_window && active == wave->all_lanes && !access->sign_extends && access->half == WHOLE_REGISTER;
  if (has_window) gather(lanes, access, &window, is_direct ? result : loaded);
  else load_each_lane(wave, access, loaded);
  for (u32 word = 0; !is_direct && word < access->words; word++)
    deliver(lanes, access, active, loaded[word], result[word]);
}

FOR_EACH_PROCESSOR static void load_rows(Wave *wave, const Access *access, Row *result) {
  if (active_lanes(wave)) FOR_WAVE_SIZE(wave, load, wave, access, result);
}

void execute_load(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  load_rows(wave, access, &wave->vgpr[access->result]);
  if (!access->reports_residency) return;
  FOR_EACH_LANE(lane, active_lanes(wave)) wave->vgpr[access->result + access->words][lane] = 0;
}

/* Where lanes write to the same place, the highest wins. */
INLINE void scatter_word(u32 lanes, const Access *access, const Window *window, u64 active, u8 *start, const u32 *row) {
  const u32 *offsets = window->offsets;
  u32 shift = access->half == HIGH_HALF ? 16 : 0;
  if (access->word_bytes == 1) FOR_EACH_LANE(lane, active) start[offsets[lane]] = row[lane] >> shift;
  else if (access->word_bytes == 2) FOR_EACH_LANE(lane, active) *(u16 *)(start + offsets[lane]) = row[lane] >> shift;
  else if (active != ~0ULL >> (64 - lanes)) FOR_EACH_LANE(lane, active) *(u32 *)(start + offsets[lane]) = row[lane];
  else if (window->pattern == LANES_CONSECUTIVE)
    FOR_EACH_RUN(first) *(LooseRun *)(start + offsets[first]) = *(const Run *)&row[first];
  else
    _Pragma("GCC unroll 8") for (u32 lane = 0; lane < lanes; lane++) *(u32 *)(start + offsets[lane]) = row[lane];
}

FOR_EACH_PROCESSOR static void scatter(const Wave *wave, const Access *access, const Window *window) {
  for (u32 word = 0; word < access->words; word++)
    FOR_WAVE_SIZE(wave, scatter_word, access, window, active_lanes(wave),
                  window->start + access->word_starts[word] * window->spread, wave->vgpr[access->data[word]]);
}

void execute_store(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  Window window;
  if (!active_lanes(wave)) return;
  if (access->space->find_window(wave, access, CARD_WRITE, &window)) return scatter(wave, access, &window);
  for (u32 word = 0; word < access->words; word++)
    FOR_EACH_LANE(lane, active_lanes(wave)) {
      u32 value = wave->vgpr[access->data[word]][lane] >> (access->half == HIGH_HALF ? 16 : 0);
      write_lane(wave, access, lane, access->word_starts[word], &value, access->word_bytes);
    }
}

/* With the `lds` flag, a word of local memory stands in for each lane's register. */
static u32 *stand_in_word(const Wave *wave, const Access *access, u32 lane) {
  return (u32 *)local_bytes(wave, (u16)wave->sgpr[M0] + access->offset + 4 * lane, 4);
}

void execute_load_to_local(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  Row loaded = {0};
  if (access->formatted) load_first_channels(wave, access, loaded);
  else load_rows(wave, access, &loaded);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u32 *word = stand_in_word(wave, access, lane);
    if (word) *word = loaded[lane];
  }
}

void execute_store_from_local(Wave *wave, const Instruction *instruction) {
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u32 *word = stand_in_word(wave, instruction->plan, lane), value = word ? *word : 0;
    write_lane(wave, instruction->plan, lane, 0, &value, 4);
  }
}
