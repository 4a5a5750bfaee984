/* From an image instruction's text to its plan. */
#include "image/instructions.h"
#include "memory/prepare.h"
#include <stdio.h>
#include <string.h>

static const struct {
  const char *name;
  void (*execute)(Wave *, const Instruction *);
} actions[] = {
    {"load", execute_image_load},       {"store", execute_image_store},    {"get_resinfo", execute_image_size},
    {"sample", execute_image_sample},   {"gather4", execute_image_gather}, {"get_lod", execute_image_lod},
    {"atomic_", execute_image_atomic},
};

/* A longer name stands before any that it starts with. Coarse gradients count as fine ones. */
static const struct {
  const char *name;
  Variant variant;
} variants[] = {
    {"_mip", WITH_LEVEL},    {"_pck", UNCONVERTED},   {"_sgn", SIGN_EXTENDED}, {"_g16", WITH_HALF_GRADIENTS},
    {"_lz", AT_LEVEL_ZERO},  {"_l", WITH_LEVEL},      {"_cl", WITH_LEAST_LOD}, {"_cd", WITH_GRADIENTS},
    {"_c", WITH_REFERENCE},  {"_d", WITH_GRADIENTS},  {"_b", WITH_BIAS},       {"_o", WITH_OFFSETS},
};

static const char *const shape_names[] = {
    [IMAGE_1D] = "1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY",
};

static bool parse_variants(const char *text, ImageAccess *access) {
  while (*text) {
    size_t i = 0;
    while (i < COUNT(variants) && !skip_prefix(&text, variants[i].name)) i++;
    if (i == COUNT(variants)) return false;
    access->variants |= variants[i].variant;
  }
  return true;
}

static bool parse_shape(const char *text, ImageAccess *access) {
  if (!text) return true;
  skip_prefix(&text, "SQ_RSRC_IMG_");
  for (ImageType shape = IMAGE_1D; shape < COUNT(shape_names); shape++)
    if (!strcmp(text, shape_names[shape])) access->shape = shape;
  return access->shape != NO_IMAGE;
}

/* The mask of channels counts the data's registers, and so gives the width. */
static bool parse_atomic(const char *name, ImageAccess *access) {
  const Atomic *narrow = access->atomic = find_atomic(name);
  if (!narrow || __builtin_popcount(access->data.mask) <= 1 + narrow->takes_second) return narrow;
  char wide_name[48];
  snprintf(wide_name, sizeof wide_name, "%s_x2", name);
  return (access->atomic = find_atomic(wide_name));
}

/* Before gfx10 the machine code does not say how long an address is, so LLVM's count is no guide. */
static void read_operands(Statement *statement, ImageAccess *access) {
  const Operand *operands = statement->operands;
  access->data.first = operands[0].index;
  for (int i = 0; i < MOST_LISTED_VGPRS; i++)
    access->address[i] = i < statement->listed_count ? statement->listed_vgprs[i]
                         : i                         ? access->address[i - 1] + 1
                                                     : operands[1].index;
  access->descriptor = operands[2].index;
  access->sampler = operands[3].index;
}

bool prepare_image(Statement *statement, Instruction *instruction) {
  const char *name = statement->name;
  if (!skip_prefix(&name, "image_")) return false;
  size_t action = 0;
  while (action < COUNT(actions) && !skip_prefix(&name, actions[action].name)) action++;
  if (action == COUNT(actions)) return false;
  instruction->execute = actions[action].execute;

  ImageAccess *access = new_plan(instruction, sizeof *access);
  read_operands(statement, access);
  access->data.mask = take_number(statement, "dmask", 0);
  access->data.halves = take_flag(statement, "d16");
  access->data.reports_residency = take_flag(statement, "tfe") | take_flag(statement, "lwe");
  access->has_layer = take_flag(statement, "da");
  access->half_addresses = take_flag(statement, "a16");
  access->counts_texels = take_flag(statement, "unorm");
  access->short_descriptor = take_flag(statement, "r128");
  access->returns = take_cache_policy(statement);
  if (!parse_shape(take_modifier(statement, "dim"), access)) return false;
  if (access->half_addresses && target.generation == 9) access->variants |= WITH_HALF_GRADIENTS;
  return instruction->execute == execute_image_atomic ? parse_atomic(name, access) : parse_variants(name, access);
}
