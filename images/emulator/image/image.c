#include "image/image.h"

/* Bits of the descriptor, counted through all its words. A generation lacks the fields that have no width. */
typedef struct {
  u8 low, width;
} Field;
#define AT(word, low, width) {32 * (word) + (low), width}

typedef struct {
  Field format, number_kind, width, height, first_level, last_level, top_level;
  Field depth, pitch, first_layer, last_layer, is_slice_range;
} Fields;

static const Fields gfx8_fields = {
    .format = AT(1, 20, 6), .number_kind = AT(1, 26, 4), .width = AT(2, 0, 14), .height = AT(2, 14, 14),
    .first_level = AT(3, 12, 4), .last_level = AT(3, 16, 4),
    .depth = AT(4, 0, 13), .pitch = AT(4, 13, 14), .first_layer = AT(5, 0, 13), .last_layer = AT(5, 13, 13),
};
static const Fields gfx9_fields = {
    .format = AT(1, 20, 6), .number_kind = AT(1, 26, 4), .width = AT(2, 0, 14), .height = AT(2, 14, 14),
    .first_level = AT(3, 12, 4), .last_level = AT(3, 16, 4), .top_level = AT(5, 28, 4),
    .depth = AT(4, 0, 13), .pitch = AT(4, 13, 16), .first_layer = AT(5, 0, 13), .last_layer = AT(4, 0, 13),
};
static const Fields gfx10_fields = {
    .format = AT(1, 20, 9), .width = AT(1, 30, 14), .height = AT(2, 14, 14),
    .first_level = AT(3, 12, 4), .last_level = AT(3, 16, 4), .top_level = AT(5, 4, 4),
    .depth = AT(4, 0, 13), .pitch = AT(4, 0, 14), .first_layer = AT(4, 16, 13), .last_layer = AT(4, 0, 13),
    .is_slice_range = AT(5, 0, 1),
};
static const Fields gfx11_fields = {
    .format = AT(1, 20, 8), .width = AT(1, 30, 14), .height = AT(2, 14, 14),
    .first_level = AT(3, 12, 4), .last_level = AT(3, 16, 4), .top_level = AT(1, 16, 4),
    .depth = AT(4, 0, 13), .pitch = AT(4, 0, 14), .first_layer = AT(4, 16, 13), .last_layer = AT(4, 0, 13),
    .is_slice_range = AT(5, 0, 1),
};
static const Fields gfx12_fields = {
    .format = AT(1, 17, 8), .width = AT(1, 30, 16), .height = AT(2, 14, 16),
    .first_level = AT(1, 25, 5), .last_level = AT(3, 15, 5), .top_level = AT(1, 12, 5),
    .depth = AT(4, 0, 14), .pitch = AT(4, 0, 16), .first_layer = AT(4, 16, 14), .last_layer = AT(4, 0, 14),
    .is_slice_range = AT(5, 4, 1),
};
static const Fields *const generation_fields[] = {
    [8] = &gfx8_fields, &gfx9_fields, &gfx10_fields, &gfx11_fields, &gfx12_fields};

static u32 read_field(const u32 words[8], Field field) {
  return BITS(join_words(words[field.low / 32], words[field.low / 32 + 1]), field.low % 32, field.width);
}
#define FIELD(name) read_field(words, generation_fields[target.generation]->name)

/* On gfx8 the tiling is an index into a table that the kernel driver fills, alike for all chips in these respects. */
enum { GFX8_LINEAR = 1 << 8 | 1u << 31, GFX8_SMALL_TILES = 1 << 5 | 1 << 9 | 1 << 13 | 1 << 18 | 1 << 19 | 1 << 27 };

static bool is_linear(u32 tiling) { return target.generation == 8 ? GFX8_LINEAR >> tiling & 1 : !tiling; }

/* Drivers spread large tiles over the memory's banks through the base's low bits, which are no part of the address. */
static u64 base_alignment(u32 tiling) {
  static const u8 gfx12_bits[32] = {[2] = 12, 16, 18, 12, 16, 18};
  static const u8 gfx9_bits_by_four[8] = {[4] = 16, 12, 16, 18};
  if (target.generation >= 12) return 1 << gfx12_bits[tiling];
  if (target.generation >= 9) return 1 << gfx9_bits_by_four[tiling / 4];
  if ((GFX8_LINEAR | GFX8_SMALL_TILES) >> tiling & 1) return 1;
  return target.minor ? 1 << 12 : 1 << 15; /* Stoney has 2 pipes of 8 banks, and Polaris 10 has 8 of 16 */
}

static u64 aligned(u64 bytes, u64 unit) { return (bytes + unit - 1) / unit * unit; }
static u32 shrunk(u32 size, u32 level) { return MAX(size >> level, 1); }
static u64 rounded_up(u32 size, u32 level) { return aligned(size, 1ULL << level) >> level; }

/* gfx12 packs rows more tightly, but still makes room for them as its elders do. */
static u64 linear_row_bytes(const Image *image, u32 level) {
  if (image->pitch) return (u64)image->pitch * image->format.bytes;
  return aligned(rounded_up(image->size[0], level) * image->format.bytes, target.generation >= 12 ? 128 : 256);
}

/* The room that a slice gives to the levels from `first` to `end` - 1. */
static u64 bytes_of_levels(const Image *image, u32 first, u32 end) {
  u64 bytes = 0;
  for (u32 level = first; level < end; level++) {
    if (!image->is_linear)
      bytes += (u64)shrunk(image->size[0], level) * shrunk(image->size[1], level) * image->format.bytes;
    else
      bytes += aligned(linear_row_bytes(image, level), target.generation >= 10 ? 256 : 1) *
               rounded_up(image->size[1], level);
  }
  return bytes;
}

/* gfx10 has no pitch. From gfx10.3 on, an image of one slice may keep a wider one in place of its depth. */
static u32 read_pitch(const Image *image, const u32 words[8]) {
  u32 pitch = FIELD(pitch) + 1;
  bool may_have_pitch = (target.generation > 10 || target.minor >= 3) && image->type <= IMAGE_2D;
  return target.generation < 10 || (may_have_pitch && pitch > image->size[0] && !FIELD(top_level)) ? pitch : 0;
}

static void read_slices(Image *image, const u32 words[8]) {
  image->depth_shrinks = image->type == IMAGE_3D && !FIELD(is_slice_range);
  image->first_slice = image->depth_shrinks ? 0 : FIELD(first_layer);
  if (image->depth_shrinks) image->size[2] = FIELD(depth) + 1;
  else if (image->type <= IMAGE_2D) image->size[2] = 1;
  else image->size[2] = MAX(FIELD(last_layer), image->first_slice) - image->first_slice + 1;
}

Image read_image(const u32 words[8]) {
  Image image = {.type = words[3] >> 28};
  if (image.type < IMAGE_1D) return (Image){NO_IMAGE};
  if (image.type > IMAGE_2D_ARRAY) stop_at_gap("a multisampled image");
  image.format = target.generation < 10 ? split_format(FIELD(format), FIELD(number_kind), words[3])
                                        : numbered_format(FIELD(format), words[3]);
  u32 tiling = BITS(words[3], 20, 5);
  image.base = join_words(words[0], (u8)words[1]) << 8 & -base_alignment(tiling);
  image.size[0] = FIELD(width) + 1;
  image.size[1] = spatial_axes(image.type) > 1 ? FIELD(height) + 1 : 1;
  read_slices(&image, words);
  image.first_level = FIELD(first_level);
  image.levels = image.format.bytes ? MAX(FIELD(last_level), image.first_level) - image.first_level + 1 : 0;
  image.stored_levels = FIELD(top_level) + 1;
  image.is_linear = is_linear(tiling);
  image.pitch = read_pitch(&image, words);
  image.finest = find_level(&image, 0);
  return image;
}

u32 level_size(const Image *image, u32 level, u32 axis) {
  if (level >= image->levels) return 0;
  return shrunk(image->size[axis], axis < 2 || image->depth_shrinks ? image->first_level + level : 0);
}

/*
 * Each slice holds all its levels, the smallest first. That is the card's own layout for linear images from gfx10 on,
 * and takes no more room than its tiled ones. Older linear layouts are a gap. So are gfx8's tiled levels, which drivers
 * also name by address, so that they would have to lie exactly as on the card.
 */
Level find_level(const Image *image, u32 level) {
  Level found = {.texel_bytes = image->format.bytes};
  if (level >= image->levels) return found;
  for (u32 axis = 0; axis < 3; axis++) found.size[axis] = level_size(image, level, axis);
  level += image->first_level;
  if (target.generation == 8 ? level > 0 : target.generation == 9 && image->is_linear && image->stored_levels > 1)
    stop_at_gap("%s image with several levels", image->is_linear ? "a linear" : "an");
  found.row_bytes = image->is_linear ? linear_row_bytes(image, level) : (u64)found.size[0] * found.texel_bytes;
  found.slice_bytes = bytes_of_levels(image, 0, image->stored_levels);
  found.base = image->base + image->first_slice * found.slice_bytes;
  found.base += bytes_of_levels(image, level + 1, image->stored_levels);
  return found;
}
