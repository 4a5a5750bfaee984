/* The image instructions that take no sampler. Outside the image, loads give 0 and stores are dropped. */
#include "image/instructions.h"
#include <string.h>

Image image_of(const Wave *wave, const ImageAccess *access) {
  u32 words[8] = {0};
  memcpy(words, &wave->sgpr[access->descriptor], access->short_descriptor ? 16 : 32);
  return read_image(words);
}

Shape shape_of(const ImageAccess *access, const Image *image) {
  if (access->shape) return (Shape){spatial_axes(access->shape), has_layers(access->shape)};
  bool has_layer = image->type == IMAGE_CUBE || (access->has_layer && image->type != IMAGE_3D);
  return (Shape){spatial_axes(image->type), has_layer};
}

/* What the lanes of one instruction share. */
typedef struct {
  const ImageAccess *access;
  Image image;
  Shape shape;
} Texels;

/* The pck forms move a texel's bits as they are, a word to a channel. */
static Format unconverted(Format format, bool sign_extends) {
  Format words = {.bytes = format.bytes, .kind = sign_extends ? SINT : UINT};
  for (u32 i = 0; 4 * i < format.bytes; i++) {
    words.widths[i] = MIN(8 * format.bytes, 32);
    words.selectors |= (4 + i) << 3 * i;
  }
  return words;
}

static Texels texels_of(Wave *wave, const Instruction *instruction) {
  const ImageAccess *access = instruction->plan;
  Texels texels = {access, image_of(wave, access)};
  if (access->variants & UNCONVERTED)
    texels.image.format = unconverted(texels.image.format, access->variants & SIGN_EXTENDED);
  texels.shape = shape_of(access, &texels.image);
  use_float_mode(wave, FLOATS_EXACT);
  return texels;
}

INLINE u8 *lane_texel(const Wave *wave, const Texels *texels, u32 lane, enum card_access wanted) {
  AddressReader reader = {wave, texels->access, lane};
  bool halves = texels->access->half_addresses;
  i32 at[3] = {0};
  for (u32 axis = 0; axis < texels->shape.axes; axis++) at[axis] = next_part(&reader, halves);
  if (texels->shape.has_layer) at[2] = next_part(&reader, halves);
  /* The card ignores a coordinate that the image has no use for. */
  if (spatial_axes(texels->image.type) == 1) at[1] = 0;
  if (texels->image.type <= IMAGE_2D) at[2] = 0;
  u32 number = texels->access->variants & WITH_LEVEL ? next_part(&reader, halves) : 0;
  if (!number) return find_texel(&texels->image.finest, at, wanted);
  Level level = find_level(&texels->image, number);
  return find_texel(&level, at, wanted);
}

void execute_image_load(Wave *wave, const Instruction *instruction) {
  if (!active_lanes(wave)) return; /* the descriptor may then be anything */
  Texels texels = texels_of(wave, instruction);
  const Format *format = &texels.image.format;
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    const u8 *texel = lane_texel(wave, &texels, lane, CARD_READ);
    Color color = texel ? decode_texel(format, texel) : with_constants(format, (Color){0});
    write_channels(wave, lane, texels.access->data, format, color);
  }
}

void execute_image_store(Wave *wave, const Instruction *instruction) {
  if (!active_lanes(wave)) return;
  Texels texels = texels_of(wave, instruction);
  const Format *format = &texels.image.format;
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u8 *texel = lane_texel(wave, &texels, lane, CARD_WRITE);
    if (!texel) continue;
    Color color = read_channels(wave, lane, texels.access->data, format);
    if (texels.access->variants & UNCONVERTED) memcpy(texel, &color, format->bytes);
    else encode_texel(format, color, texel);
  }
}

void execute_image_atomic(Wave *wave, const Instruction *instruction) {
  if (!active_lanes(wave)) return;
  Texels texels = texels_of(wave, instruction);
  const Atomic *atomic = texels.access->atomic;
  u32 bytes = atomic->bytes, first = texels.access->data.first;
  if (texels.image.levels && texels.image.format.bytes != bytes)
    stop_at_fault("an atomic operation of %u bytes on texels of %u", bytes, texels.image.format.bytes);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u8 *texel = lane_texel(wave, &texels, lane, CARD_READ_WRITE);
    u64 data = read_wide(wave, first, lane, bytes), second = read_wide(wave, first + bytes / 4, lane, bytes);
    u64 old = texel ? apply_atomic(atomic, texel, data, second) : 0;
    if (texels.access->returns) write_wide(wave, first, lane, bytes, old);
  }
}

void execute_image_size(Wave *wave, const Instruction *instruction) {
  if (!active_lanes(wave)) return;
  const ImageAccess *access = instruction->plan;
  Image image = image_of(wave, access);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u32 level = next_part(&(AddressReader){wave, access, lane}, access->half_addresses);
    Color size = {0, 0, 0, image.levels};
    for (u32 axis = 0; axis < 3; axis++) size[axis] = level_size(&image, level, axis);
    if (image.type == IMAGE_1D_ARRAY) size[1] = size[2];
    write_channels(wave, lane, access->data, &(Format){.kind = UINT}, size);
  }
}
