/* The plan of an image instruction, and how its address registers are read. */
#pragma once
#include "core/instruction.h"
#include "image/image.h"
#include "memory/atomics.h"

/* The parts of a name, such as image_sample_c_lz_o. */
typedef enum {
  WITH_OFFSETS = 1 << 0,
  WITH_BIAS = 1 << 1,
  WITH_REFERENCE = 1 << 2,
  WITH_GRADIENTS = 1 << 3,
  WITH_HALF_GRADIENTS = 1 << 4,
  WITH_LEVEL = 1 << 5,
  WITH_LEAST_LOD = 1 << 6,
  AT_LEVEL_ZERO = 1 << 7,
  UNCONVERTED = 1 << 8,
  SIGN_EXTENDED = 1 << 9,
} Variant;

typedef struct {
  u32 variants;
  u16 address[MOST_LISTED_VGPRS], descriptor, sampler;
  ChannelRegisters data;
  ImageType shape; /* what the address is for; before gfx10 NO_IMAGE, and the descriptor says */
  bool has_layer;  /* before gfx10 */
  bool half_addresses, counts_texels, short_descriptor;
  const Atomic *atomic;
  bool returns;
} ImageAccess;

Image image_of(const Wave *wave, const ImageAccess *access);

/* What an address holds: its coordinates, and perhaps a layer after them. */
typedef struct {
  u32 axes;
  bool has_layer;
} Shape;

Shape shape_of(const ImageAccess *access, const Image *image);

/* Steps through a lane's address. Halves share registers, until `align` starts a new one. */
typedef struct {
  const Wave *wave;
  const ImageAccess *access;
  u32 lane, halves_read;
} AddressReader;

INLINE void align(AddressReader *reader) { reader->halves_read += reader->halves_read % 2; }

INLINE u32 next_part(AddressReader *reader, bool is_half) {
  u32 place = reader->halves_read, word = reader->wave->vgpr[reader->access->address[place / 2]][reader->lane];
  reader->halves_read += is_half ? 1 : 2;
  return is_half ? (u16)(word >> place % 2 * 16) : word;
}

void execute_image_load(Wave *wave, const Instruction *instruction);
void execute_image_store(Wave *wave, const Instruction *instruction);
void execute_image_atomic(Wave *wave, const Instruction *instruction);
void execute_image_size(Wave *wave, const Instruction *instruction);
void execute_image_sample(Wave *wave, const Instruction *instruction);
void execute_image_gather(Wave *wave, const Instruction *instruction);
void execute_image_lod(Wave *wave, const Instruction *instruction);
