/* Filtered reads of an image, as a descriptor of four SGPRs asks for them. */
#pragma once
#include "image/image.h"

typedef enum {
  WRAP,
  MIRROR,
  CLAMP_TO_EDGE,
  MIRROR_ONCE_TO_EDGE,
  CLAMP_TO_HALF_BORDER,
  MIRROR_ONCE_TO_HALF_BORDER,
  CLAMP_TO_BORDER,
  MIRROR_ONCE_TO_BORDER,
} AddressMode;

typedef enum { FILTER_NONE, FILTER_NEAREST, FILTER_LINEAR } Filter;

typedef struct {
  AddressMode address_modes[3];
  bool counts_texels;    /* else coordinates run from 0 to 1 */
  bool truncates;        /* the nearest texel is found without rounding to 1/256 first */
  bool joins_cube_faces;
  Filter magnifying, minifying, across_slices, across_levels;
  enum { BLEND, TAKE_LEAST, TAKE_GREATEST } reduction;
  u32 comparison; /* bits for less, equal and greater */
  float least_lod, greatest_lod, lod_bias;
  enum { TRANSPARENT_BLACK, OPAQUE_BLACK, OPAQUE_WHITE, CUSTOM_BORDER } border;
} Sampler;

/* One lane's question. */
typedef struct {
  float at[3]; /* the third is a layer, unless the image is a volume */
  i32 texel_offsets[3];
  float lod;
  bool compares;
  float reference;
} Probe;

Sampler read_sampler(const u32 words[4]);
Color sample(const Image *image, const Sampler *sampler, const Probe *probe);

/* One channel of each of the four texels that a linear filter would blend. */
Color gather(const Image *image, const Sampler *sampler, const Probe *probe, u32 channel);
