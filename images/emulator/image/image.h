/*
 * An image, as its descriptor of eight SGPRs gives it.
 *
 * A linear image lies as on the card, since programs map it and share it with buffers. A tiled one lies row by row as
 * well, within the memory that the driver set aside for it. Drivers reach its texels only through image instructions,
 * so they cannot tell. For the same reason its compression metadata is ignored.
 */
#pragma once
#include "image/formats.h"
#include "memory/address-space.h"

typedef enum { NO_IMAGE, IMAGE_1D = 8, IMAGE_2D, IMAGE_3D, IMAGE_CUBE, IMAGE_1D_ARRAY, IMAGE_2D_ARRAY } ImageType;

/* One level of an image. Those that it lacks have a size of 0. */
typedef struct {
  u64 base, row_bytes, slice_bytes;
  u32 size[3], texel_bytes;
} Level;

typedef struct {
  ImageType type;
  Format format;
  u64 base;
  u32 size[3];             /* of level 0; the third counts layers, or a volume's slices */
  bool depth_shrinks;      /* from level to level, as a whole volume's does */
  u32 first_slice;         /* of those in memory */
  u32 first_level, levels; /* of the stored ones */
  u32 stored_levels;
  bool is_linear;
  u32 pitch;    /* of a linear image, in texels; 0 where the width decides it */
  Level finest; /* the descriptor's first level, which most accesses are to */
} Image;

Image read_image(const u32 words[8]);

/* Levels count from the descriptor's first. */
u32 level_size(const Image *image, u32 level, u32 axis);
Level find_level(const Image *image, u32 level);

INLINE u32 spatial_axes(ImageType type) {
  return type == IMAGE_3D ? 3 : type == IMAGE_1D || type == IMAGE_1D_ARRAY ? 1 : 2;
}

INLINE bool has_layers(ImageType type) { return type >= IMAGE_CUBE; }

/* NULL outside the level. */
INLINE u8 *find_texel(const Level *level, const i32 at[3], enum card_access wanted) {
  if ((u32)at[0] >= level->size[0] || (u32)at[1] >= level->size[1] || (u32)at[2] >= level->size[2]) return NULL;
  u64 offset = at[2] * level->slice_bytes + at[1] * level->row_bytes + (u64)at[0] * level->texel_bytes;
  return card_memory(level->base + offset, level->texel_bytes, wanted);
}
