/* The vector atomics. Lanes take their turns from the lowest up. */
#include "memory/access.h"

void execute_atomic(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  const Atomic *atomic = access->atomic;
  Window window;
  if (!active_lanes(wave)) return;
  use_float_mode(wave, access->float_mode);
  bool has_window = access->space->find_window(wave, access, CARD_READ_WRITE, &window) && window.spread == 1;
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u32 bytes = atomic->bytes;
    u8 *place = has_window ? window.start + window.offsets[lane]
                           : access->space->locate(wave, access, lane, 0, &bytes, CARD_READ_WRITE);
    if (bytes != atomic->bytes) stop_at_fault("an atomic operation on bytes that do not lie side by side");
    u64 data = read_wide(wave, access->data[0], lane, bytes);
    u64 old = place ? apply_atomic(atomic, place, data, read_wide(wave, access->second_data, lane, bytes)) : 0;
    if (access->returns) write_wide(wave, access->result, lane, bytes, old);
  }
}

/* A group's waves share one thread, so local memory needs no locked instruction. The exchanges may take two places. */
void execute_local_atomic(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  u32 bytes = access->atomic->bytes, step = bytes / 4;
  use_float_mode(wave, access->float_mode);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u64 old[MOST_ACCESS_WORDS];
    for (u32 word = 0; word < access->words; word += step) {
      u8 *place = local_space.locate(wave, access, lane, access->word_starts[word], &bytes, CARD_READ_WRITE);
      old[word] = 0;
      if (!place) continue;
      place -= (place - wave->lds) & (bytes - 1); /* the card ignores these bits */
      old[word] = bytes == 8 ? *(u64 *)place : *(u32 *)place;
      u64 data = read_wide(wave, access->data[word], lane, bytes);
      u64 fresh = access->atomic->combine(old[word], data, read_wide(wave, access->second_data, lane, bytes));
      if (bytes == 8) *(u64 *)place = fresh;
      else *(u32 *)place = fresh;
    }
    for (u32 word = 0; access->returns && word < access->words; word += step)
      write_wide(wave, access->result + word, lane, bytes, old[word]);
  }
}
