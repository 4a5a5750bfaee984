/* Buffers, which a descriptor of four SGPRs places, bounds and perhaps swizzles. */
#include "memory/window.h"

/* From gfx10 on, the descriptor's OOB_SELECT picks one of the first four. */
typedef enum { CHECK_INDEX_AND_OFFSET, CHECK_INDEX, CHECK_NOT_EMPTY, CHECK_BYTES, CHECK_NOTHING, UNBOUND } RangeCheck;

typedef struct {
  u64 base; /* with the scalar offset */
  u32 stride, records, scalar_offset;
  bool adds_lane;
  u32 element_bytes, interleaved_records; /* of a swizzled buffer; else element_bytes is 0 */
  RangeCheck check;
} Buffer;

INLINE RangeCheck range_check(const Buffer *buffer, const Access *access, u32 flags) {
  u32 format = target.generation < 10 ? BITS(flags, 15, 4) : BITS(flags, 12, target.generation == 10 ? 7 : 6);
  if (!format && !buffer->adds_lane && !access->typed) return UNBOUND;
  if (target.generation >= 10) {
    RangeCheck chosen = BITS(flags, 28, 2);
    return chosen == CHECK_BYTES && buffer->element_bytes && buffer->stride ? CHECK_INDEX_AND_OFFSET : chosen;
  }
  if (buffer->adds_lane && !access->has_index) return CHECK_NOTHING;
  bool counts_records = buffer->stride && (target.generation == 8 ? buffer->element_bytes != 0 : access->has_index);
  return counts_records ? CHECK_INDEX : CHECK_BYTES;
}

INLINE Buffer read_buffer(const Wave *wave, const Access *access) {
  static const u8 stride_scales[] = {1, 4, 8, 32};
  const u32 *words = &wave->sgpr[access->base.index];
  Buffer buffer = {
      .stride = BITS(words[1], 16, 14),
      .records = words[2],
      .scalar_offset = read_scalar(wave, &access->scalar_offset),
      .adds_lane = BITS(words[3], 23, 1),
      .interleaved_records = 8 << BITS(words[3], 21, 2),
  };
  buffer.base = join_words(words[0], (u16)words[1]) + buffer.scalar_offset;
  /* From gfx11 on only an indexed access swizzles. Mesa counts on that: it leaves an address's sign in those bits. */
  bool is_indexed = access->has_index || buffer.adds_lane;
  if (target.generation >= 11) buffer.element_bytes = is_indexed && words[1] >> 30 ? 2 << (words[1] >> 30) : 0;
  else if (words[1] >> 31) buffer.element_bytes = target.generation == 8 ? 2 << BITS(words[3], 19, 2) : 4;
  if (target.generation >= 12) buffer.stride *= stride_scales[BITS(words[3], 18, 2)];
  if (target.generation < 10 && buffer.adds_lane && !access->formatted) buffer.stride |= BITS(words[3], 15, 4) << 14;
  buffer.check = range_check(&buffer, access, words[3]);
  return buffer;
}

INLINE bool in_range(const Buffer *buffer, u32 index, u64 offset, u32 bytes) {
  switch (buffer->check) {
  case CHECK_INDEX_AND_OFFSET:
    return index < buffer->records && offset + (target.generation >= 11 ? bytes : 1) <= buffer->stride;
  case CHECK_INDEX: return index < buffer->records;
  case CHECK_NOT_EMPTY: return buffer->records;
  case CHECK_BYTES:
    if (target.generation == 8) offset += (u64)index * buffer->stride;
    return buffer->scalar_offset + offset + bytes <= buffer->records;
  case CHECK_NOTHING: return true;
  default: return false;
  }
}

static u8 *locate_buffer(const Wave *wave, const Access *access, u32 lane, u32 at, u32 *bytes,
                         enum card_access wanted) {
  Buffer buffer = read_buffer(wave, access);
  const Row *rows = &wave->vgpr[access->address.index];
  u32 index = (access->has_index ? rows[0][lane] : 0) + (buffer.adds_lane ? lane : 0);
  u64 offset = (u64)((access->has_offset ? rows[access->has_index][lane] : 0) + access->offset) + at;
  if (!in_range(&buffer, index, offset, *bytes)) return NULL;
  if (!buffer.element_bytes) return card_piece(buffer.base + (u64)index * buffer.stride + offset, bytes, wanted);

  u32 element = buffer.element_bytes, run = buffer.interleaved_records, within = offset % element;
  *bytes = MIN(*bytes, element - within);
  u64 place = ((u64)index / run * buffer.stride + offset - within) * run + index % run * element + within;
  return card_piece(buffer.base + place, bytes, wanted);
}

/* Serves the two kinds that compilers make: plain bytes, and private memory. */
INLINE bool buffer_window(u32 lanes, const Wave *wave, const Access *access, enum card_access wanted, Window *window) {
  Buffer buffer = read_buffer(wave, access);
  bool is_private = buffer.adds_lane && buffer.element_bytes == 4 && buffer.interleaved_records == lanes;
  if (access->has_index || (!is_private && (buffer.adds_lane || buffer.element_bytes))) return false;
  read_offsets(lanes, wave, access, access->offset, window->offsets);
  survey_offsets(lanes, wave, window);
  u64 last_word = (u64)window->highest + access->reach - access->word_bytes;
  if (!in_range(&buffer, is_private ? lanes - 1 : 0, last_word, access->word_bytes)) return false;
  if (is_private) return place_interleaved(lanes, wave, access, window, buffer.base, wanted);
  return place_on_card(lanes, window, buffer.base, access->reach, wanted);
}

DEFINE_SPACE(buffer)
