/* The image instructions that take a sampler. */
#include "image/instructions.h"
#include "image/sampler.h"
#include <math.h>

/* All lanes' probes are read before any result is written, since a lane's gradients come from its neighbours. */
typedef struct {
  const ImageAccess *access;
  Image image;
  Sampler sampler;
  Probe probes[MOST_LANES];
} Sampling;

/* What an address says of the level of detail, beside a Probe's. */
typedef struct {
  float bias, least, gradients[2][3];
} Detail;

INLINE float next_real(AddressReader *reader, bool is_half) {
  u32 bits = next_part(reader, is_half);
  return is_half ? half_of(bits) : float_of(bits);
}

static void read_address(AddressReader reader, Shape shape, Probe *probe, Detail *detail) {
  u32 variants = reader.access->variants;
  bool halves = reader.access->half_addresses;
  *probe = (Probe){.compares = variants & WITH_REFERENCE};
  *detail = (Detail){.least = -INFINITY};
  u32 offsets = variants & WITH_OFFSETS ? next_part(&reader, false) : 0;
  for (u32 axis = 0; axis < 3; axis++) probe->texel_offsets[axis] = sign_extend(offsets >> 8 * axis, 6);
  if (variants & WITH_BIAS) detail->bias = next_real(&reader, halves);
  align(&reader);
  if (probe->compares) probe->reference = next_real(&reader, false);
  for (u32 direction = 0; variants & WITH_GRADIENTS && direction < 2; direction++, align(&reader))
    for (u32 axis = 0; axis < shape.axes; axis++)
      detail->gradients[direction][axis] = next_real(&reader, variants & WITH_HALF_GRADIENTS);
  for (u32 axis = 0; axis < shape.axes; axis++) probe->at[axis] = next_real(&reader, halves);
  if (shape.has_layer) probe->at[2] = next_real(&reader, halves);
  if (variants & WITH_LEVEL) probe->lod = next_real(&reader, halves);
  if (variants & WITH_LEAST_LOD) detail->least = next_real(&reader, halves);
}

/* Each four lanes stand for a square of pixels. */
static void take_gradients_from_quad(const Probe quad[4], Detail *detail) {
  for (u32 direction = 0; direction < 2; direction++)
    for (u32 axis = 0; axis < 3; axis++)
      detail->gradients[direction][axis] = quad[1 + direction].at[axis] - quad[0].at[axis];
}

static float lod_of(const Sampling *sampling, const Detail *detail) {
  double squares[2] = {0};
  for (u32 axis = 0; axis < spatial_axes(sampling->image.type); axis++) {
    double texels = sampling->sampler.counts_texels ? 1 : level_size(&sampling->image, 0, axis);
    for (u32 direction = 0; direction < 2; direction++)
      squares[direction] += pow(detail->gradients[direction][axis] * texels, 2);
  }
  return fmax(log2(fmax(squares[0], squares[1])) / 2 + detail->bias, detail->least);
}

static bool begin_sampling(Wave *wave, const Instruction *instruction, Sampling *sampling) {
  if (!active_lanes(wave)) return false;
  use_float_mode(wave, FLOATS_EXACT);
  const ImageAccess *access = sampling->access = instruction->plan;
  sampling->image = image_of(wave, access);
  sampling->sampler = read_sampler(&wave->sgpr[access->sampler]);
  sampling->sampler.counts_texels |= access->counts_texels;
  Shape shape = shape_of(access, &sampling->image);
  Detail details[MOST_LANES];
  for (u32 lane = 0; lane < wave->lanes; lane++)
    read_address((AddressReader){wave, access, lane}, shape, &sampling->probes[lane], &details[lane]);
  if (access->variants & (WITH_LEVEL | AT_LEVEL_ZERO)) return true;
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    if (!(access->variants & WITH_GRADIENTS)) take_gradients_from_quad(&sampling->probes[lane & ~3], &details[lane]);
    sampling->probes[lane].lod = lod_of(sampling, &details[lane]);
  }
  return true;
}

void execute_image_sample(Wave *wave, const Instruction *instruction) {
  Sampling sampling;
  if (!begin_sampling(wave, instruction, &sampling)) return;
  FOR_EACH_LANE(lane, active_lanes(wave))
    write_channels(wave, lane, sampling.access->data, &sampling.image.format,
                   sample(&sampling.image, &sampling.sampler, &sampling.probes[lane]));
}

/* Here the mask picks one channel, and all four results are written. */
void execute_image_gather(Wave *wave, const Instruction *instruction) {
  Sampling sampling;
  if (!begin_sampling(wave, instruction, &sampling)) return;
  ChannelRegisters registers = sampling.access->data;
  u32 channel = __builtin_ctz(registers.mask | 8);
  registers.mask = 15;
  FOR_EACH_LANE(lane, active_lanes(wave))
    write_channels(wave, lane, registers, &sampling.image.format,
                   gather(&sampling.image, &sampling.sampler, &sampling.probes[lane], channel));
}

/* Gives the level of detail with the limits applied, and without. */
void execute_image_lod(Wave *wave, const Instruction *instruction) {
  Sampling sampling;
  if (!begin_sampling(wave, instruction, &sampling)) return;
  const Sampler *sampler = &sampling.sampler;
  float greatest = fminf(sampler->greatest_lod, MAX(sampling.image.levels, 1) - 1);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    float lod = sampling.probes[lane].lod + sampler->lod_bias;
    Color lods = {float_bits(fminf(fmaxf(lod, sampler->least_lod), greatest)), float_bits(lod)};
    write_channels(wave, lane, sampling.access->data, &(Format){.kind = FLOAT}, lods);
  }
}
