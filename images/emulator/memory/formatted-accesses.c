/* Buffer loads and stores that convert a texel. One is in range as a whole or not at all. */
#include "image/formats.h"
#include "memory/access.h"

static Format format_of(const Wave *wave, const Access *access) {
  return access->typed ? typed_buffer_format(access->format) : buffer_format(wave->sgpr[access->base.index + 3]);
}

static ChannelRegisters registers_of(const Access *access, u32 first) {
  return (ChannelRegisters){first, (1 << access->words) - 1, access->halves, access->half, access->reports_residency};
}

static Color load_color(const Wave *wave, const Access *access, const Format *format, u32 lane) {
  u8 texel[MOST_TEXEL_BYTES];
  bool is_there = format->bytes && read_lane(wave, access, lane, 0, texel, format->bytes);
  return is_there ? decode_texel(format, texel) : with_constants(format, (Color){0});
}

void execute_formatted_load(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  if (!active_lanes(wave)) return; /* the descriptor may then be anything */
  Format format = format_of(wave, access);
  use_float_mode(wave, FLOATS_EXACT);
  FOR_EACH_LANE(lane, active_lanes(wave))
    write_channels(wave, lane, registers_of(access, access->result), &format, load_color(wave, access, &format, lane));
}

void load_first_channels(Wave *wave, const Access *access, Row loaded) {
  if (!active_lanes(wave)) return;
  Format format = format_of(wave, access);
  use_float_mode(wave, FLOATS_EXACT);
  FOR_EACH_LANE(lane, active_lanes(wave)) loaded[lane] = load_color(wave, access, &format, lane)[0];
}

void execute_formatted_store(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  if (!active_lanes(wave)) return;
  Format format = format_of(wave, access);
  use_float_mode(wave, FLOATS_EXACT);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u8 texel[MOST_TEXEL_BYTES];
    encode_texel(&format, read_channels(wave, lane, registers_of(access, access->data[0]), &format), texel);
    write_lane(wave, access, lane, 0, texel, format.bytes);
  }
}
