#include "image/sampler.h"
#include <math.h>

/* The card places a sample, and weighs two levels, to this fraction. */
enum { STEP_BITS = 8, STEPS = 1 << STEP_BITS };

Sampler read_sampler(const u32 words[4]) {
  u32 lod_bits = target.generation >= 12 ? 13 : 12;
  return (Sampler){
      .address_modes = {BITS(words[0], 0, 3), BITS(words[0], 3, 3), BITS(words[0], 6, 3)},
      .comparison = BITS(words[0], 12, 3),
      .counts_texels = BITS(words[0], 15, 1),
      .truncates = BITS(words[0], 27, 1),
      .joins_cube_faces = !BITS(words[0], 28, 1),
      .reduction = BITS(words[0], 29, 2),
      .least_lod = (float)BITS(words[1], 0, lod_bits) / STEPS,
      .greatest_lod = (float)BITS(words[1], lod_bits, lod_bits) / STEPS,
      .lod_bias = (float)sign_extend(words[2], 14) / STEPS,
      /* The bit above each of these two asks for anisotropy, which Vulkan lets a device ignore. */
      .magnifying = BITS(words[2], 20, 1) ? FILTER_LINEAR : FILTER_NEAREST,
      .minifying = BITS(words[2], 22, 1) ? FILTER_LINEAR : FILTER_NEAREST,
      .across_slices = BITS(words[2], 24, 2),
      .across_levels = BITS(words[2], 26, 2),
      .border = words[3] >> 30,
  };
}

/* Along one axis: two neighbouring texels, which may lie outside, and the second one's weight. */
typedef struct {
  i32 texels[2];
  float weight;
} Span;

INLINE i32 addressed(AddressMode mode, i64 texel, i64 size) {
  if (texel >= 0 && texel < size) return texel;
  if (mode == WRAP || mode == MIRROR) {
    i64 folded = (texel % (2 * size) + 2 * size) % (2 * size);
    return folded < size ? folded : mode == WRAP ? folded - size : 2 * size - 1 - folded;
  }
  if (mode % 2 && texel < 0) texel = -1 - texel;
  return mode <= MIRROR_ONCE_TO_EDGE ? MIN(MAX(texel, 0), size - 1) : MIN(MAX(texel, -1), size);
}

INLINE Span span_along(const Image *image, const Sampler *sampler, const Probe *probe, u32 axis, u32 size,
                       Filter filter) {
  bool is_cube = image->type == IMAGE_CUBE; /* a face runs from 1 to 2 */
  AddressMode mode = is_cube && sampler->joins_cube_faces ? CLAMP_TO_EDGE : sampler->address_modes[axis];
  double at = isnan(probe->at[axis]) ? 0 : (double)probe->at[axis] - is_cube;
  at = clamped(at * (sampler->counts_texels ? 1 : size) + probe->texel_offsets[axis], -0x1p40, 0x1p40);
  if (mode == CLAMP_TO_HALF_BORDER || mode == MIRROR_ONCE_TO_HALF_BORDER) {
    at = clamped(mode % 2 ? fabs(at) : at, 0, size - (filter == FILTER_LINEAR ? 0 : 0.5));
    mode = CLAMP_TO_BORDER;
  }
  i64 steps = llrint(at * STEPS);
  if (filter != FILTER_LINEAR) {
    if (sampler->truncates && steps > at * STEPS) steps--;
    return (Span){{addressed(mode, steps >> STEP_BITS, size)}};
  }
  steps -= STEPS / 2;
  if (is_cube && sampler->joins_cube_faces && (steps < 0 || steps > (size - 1) * STEPS))
    stop_at_gap("filtering across the edge of a cube's face");
  i64 first = steps >> STEP_BITS;
  return (Span){{addressed(mode, first, size), addressed(mode, first + 1, size)}, (float)(steps & (STEPS - 1)) / STEPS};
}

/* A cube's layer is 8 times the cube's number, plus the face's. */
static i32 chosen_layer(const Image *image, const Probe *probe) {
  i32 layer = lrint(clamped(probe->at[2], 0, 1 << 20)), last = image->size[2] - 1;
  return MIN(image->type == IMAGE_CUBE ? MIN(layer / 8, last / 6) * 6 + layer % 8 : layer, last);
}

INLINE void find_spans(const Image *image, const Sampler *sampler, const Probe *probe, const Level *level,
                       Filter filter, Span spans[3]) {
  spans[1] = (Span){0};
  spans[2] = (Span){{has_layers(image->type) ? chosen_layer(image, probe) : 0}};
  for (u32 axis = 0; axis < spatial_axes(image->type); axis++)
    spans[axis] = span_along(image, sampler, probe, axis, level->size[axis],
                             axis == 2 && sampler->across_slices ? sampler->across_slices : filter);
}

static Color border_color(const Format *format, const Sampler *sampler) {
  if (sampler->border == CUSTOM_BORDER) stop_at_gap("a custom border colour");
  u32 grey = sampler->border == OPAQUE_WHITE ? one_in(format) : 0;
  return with_constants(format, (Color){grey, grey, grey, sampler->border == TRANSPARENT_BLACK ? 0 : one_in(format)});
}

INLINE Color fetch(const Image *image, const Sampler *sampler, const Probe *probe, const Level *level,
                   const i32 at[3]) {
  const u8 *texel = find_texel(level, at, CARD_READ);
  Color color = texel ? decode_texel(&image->format, texel) : border_color(&image->format, sampler);
  if (!probe->compares) return color;
  float depth = float_of(color[0]);
  float reference = image->format.kind == UNORM ? clamped(probe->reference, 0, 1) : probe->reference;
  u32 passed = float_bits((sampler->comparison & (reference < depth ? 1 : reference == depth ? 2 : 4)) != 0);
  return (Color){passed, passed, passed, passed};
}

static Color mix(const Sampler *sampler, Color first, Color second, float weight) {
  Reals x = (Reals)first, y = (Reals)second;
  if (sampler->reduction == BLEND) return (Color)(x * (1 - weight) + y * weight);
  for (u32 i = 0; i < 4; i++) x[i] = sampler->reduction == TAKE_LEAST ? fminf(x[i], y[i]) : fmaxf(x[i], y[i]);
  return (Color)x;
}

/* A texel with no weight is not read, so a single one keeps its bits. */
#define ALONG(span, texel, color) \
  ({ \
    Color sum = {0}; \
    for (int side = 0; side <= (span.weight != 0); side++) { \
      i32 texel = span.texels[side]; \
      Color next = color; \
      sum = side ? mix(sampler, sum, next, span.weight) : next; \
    } \
    sum; \
  })

static Color sample_level(const Image *image, const Sampler *sampler, const Probe *probe, u32 number, Filter filter) {
  Level coarser;
  const Level *level = number ? (coarser = find_level(image, number), &coarser) : &image->finest;
  Span spans[3];
  find_spans(image, sampler, probe, level, filter, spans);
  return ALONG(spans[2], z,
               ALONG(spans[1], y, ALONG(spans[0], x, fetch(image, sampler, probe, level, (i32[]){x, y, z}))));
}

static float clamped_lod(const Sampler *sampler, const Probe *probe) {
  double lod = clamped(probe->lod + sampler->lod_bias, sampler->least_lod, sampler->greatest_lod);
  return (float)lrint(lod * STEPS) / STEPS;
}

static float level_at(const Image *image, const Sampler *sampler, float lod) {
  return sampler->across_levels == FILTER_NONE ? 0 : MIN(lod, image->levels - 1);
}

Color sample(const Image *image, const Sampler *sampler, const Probe *probe) {
  if (!image->levels) return (Color){0};
  float lod = clamped_lod(sampler, probe), level = level_at(image, sampler, lod), weight = level - (i32)level;
  Filter filter = is_integer(&image->format) ? FILTER_NEAREST : lod > 0 ? sampler->minifying : sampler->magnifying;
  if (sampler->across_levels != FILTER_LINEAR || !weight || is_integer(&image->format))
    return sample_level(image, sampler, probe, level + 0.5f, filter);
  return mix(sampler, sample_level(image, sampler, probe, level, filter),
             sample_level(image, sampler, probe, level + 1, filter), weight);
}

Color gather(const Image *image, const Sampler *sampler, const Probe *probe, u32 channel) {
  static const u8 corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  Color gathered = {0};
  if (!image->levels) return gathered;
  Level level = find_level(image, level_at(image, sampler, clamped_lod(sampler, probe)) + 0.5f);
  Span spans[3];
  find_spans(image, sampler, probe, &level, FILTER_LINEAR, spans);
  for (u32 i = 0; i < 4; i++) {
    i32 at[3] = {spans[0].texels[corners[i][0]], spans[1].texels[corners[i][1]], spans[2].texels[0]};
    gathered[i] = fetch(image, sampler, probe, &level, at)[channel];
  }
  return gathered;
}
