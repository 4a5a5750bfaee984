/* Reading a Window into rows, a run of lanes at a time. It is inlined, as window.h is. */
#pragma once
#include "memory/window.h"

typedef u32 LooseRun __attribute__((vector_size(sizeof(Run)), aligned(1)));
typedef u32 FourWords __attribute__((vector_size(16), aligned(1)));
typedef u64 RunOfPairs __attribute__((vector_size(sizeof(Run))));

#define FOR_EACH_RUN(first) for (u32 first = 0; first < lanes; first += RUN_LANES)
#define AT_LANE(type, lane) (*(const type *)(start + offsets[lane]))
#define RUN_OF(type, lane) \
  (Run){AT_LANE(type, lane),     AT_LANE(type, lane + 1), AT_LANE(type, lane + 2), AT_LANE(type, lane + 3), \
        AT_LANE(type, lane + 4), AT_LANE(type, lane + 5), AT_LANE(type, lane + 6), AT_LANE(type, lane + 7)}

#define GATHER_AS(type) \
  if (window->pattern == LANES_EQUAL) FOR_EACH_RUN(first) *(Run *)&row[first] = (Run){0} + AT_LANE(type, first); \
  else FOR_EACH_RUN(first) *(Run *)&row[first] = RUN_OF(type, first)

INLINE void gather_word(u32 lanes, const Window *window, const u8 *start, u32 bytes, u32 *row) {
  const u32 *offsets = window->offsets;
  if (bytes == 1) GATHER_AS(u8);
  else if (bytes == 2) GATHER_AS(u16);
  else if (window->pattern == LANES_CONSECUTIVE) FOR_EACH_RUN(first) *(Run *)&row[first] = AT_LANE(LooseRun, first);
  else GATHER_AS(u32);
}

/* These shuffles stay within each half of a run, which every processor does in one step. */
#define EVEN_WORDS(x, y) __builtin_shufflevector(x, y, 0, 2, 8, 10, 4, 6, 12, 14)
#define ODD_WORDS(x, y) __builtin_shufflevector(x, y, 1, 3, 9, 11, 5, 7, 13, 15)

INLINE void gather_two_words(u32 lanes, const u32 *offsets, const u8 *start, Row *rows) {
#define PAIRS(n) (Run)(RunOfPairs){AT_LANE(u64, n), AT_LANE(u64, n + 1), AT_LANE(u64, n + 4), AT_LANE(u64, n + 5)}
  FOR_EACH_RUN(first) {
    Run early = PAIRS(first), late = PAIRS(first + 2);
    *(Run *)&rows[0][first] = EVEN_WORDS(early, late);
    *(Run *)&rows[1][first] = ODD_WORDS(early, late);
  }
}

INLINE void gather_four_words(u32 lanes, const u32 *offsets, const u8 *start, Row *rows) {
#define FOURS(n) __builtin_shufflevector(AT_LANE(FourWords, n), AT_LANE(FourWords, n + 4), 0, 1, 2, 3, 4, 5, 6, 7)
  FOR_EACH_RUN(first) {
    Run a = FOURS(first), b = FOURS(first + 1), c = FOURS(first + 2), d = FOURS(first + 3);
    Run early[2] = {EVEN_WORDS(a, b), ODD_WORDS(a, b)}, late[2] = {EVEN_WORDS(c, d), ODD_WORDS(c, d)};
    *(Run *)&rows[0][first] = EVEN_WORDS(early[0], late[0]);
    *(Run *)&rows[1][first] = EVEN_WORDS(early[1], late[1]);
    *(Run *)&rows[2][first] = ODD_WORDS(early[0], late[0]);
    *(Run *)&rows[3][first] = ODD_WORDS(early[1], late[1]);
  }
}

INLINE bool lie_side_by_side(const Access *access, u32 word, u32 count) {
  const u32 *starts = &access->word_starts[word];
  return word + count <= access->words && starts[1] == starts[0] + 4 &&
         (count == 2 || (starts[2] == starts[0] + 8 && starts[3] == starts[0] + 12));
}

INLINE void gather(u32 lanes, const Access *access, const Window *window, Row *rows) {
  bool takes_several = window->pattern == LANES_SCATTERED && window->spread == 1;
  for (u32 word = 0, taken; word < access->words; word += taken) {
    const u8 *start = window->start + access->word_starts[word] * window->spread;
    taken = !takes_several ? 1 : lie_side_by_side(access, word, 4) ? 4 : lie_side_by_side(access, word, 2) ? 2 : 1;
    if (taken == 4) gather_four_words(lanes, window->offsets, start, &rows[word]);
    else if (taken == 2) gather_two_words(lanes, window->offsets, start, &rows[word]);
    else gather_word(lanes, window, start, access->word_bytes, rows[word]);
  }
}
