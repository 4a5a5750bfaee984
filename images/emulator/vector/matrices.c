/*
 * Products of matrices that are spread over a wave: MFMA on CDNA, and WMMA from gfx11 on. They use every lane,
 * whatever EXEC says. The manuals leave the rounding open; here a sum is formed in f64 and rounded once.
 */
#include "core/bits.h"
#include "vector/plan.h"
#include "vector/small-floats.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { F32, F64, F16, BF16, FP8, BF8, I32, I8, I4, KIND_COUNT } Kind;

static const struct {
  const char *name, *wmma_name;
  u8 bits;
  char constant_type;
} kinds[KIND_COUNT] = {
    [F32] = {"f32", "f32", 32, 'f'},    [F64] = {"f64", "f64", 64, 'd'}, [F16] = {"f16", "f16", 16, 'h'},
    [BF16] = {"bf16", "bf16", 16, 'b'}, [FP8] = {"fp8", "fp8", 8, 'u'},  [BF8] = {"bf8", "bf8", 8, 'u'},
    [I32] = {"i32", "i32", 32, 'u'},    [I8] = {"i8", "iu8", 8, 'u'},    [I4] = {"i4", "iu4", 4, 'u'},
};

typedef struct {
  Operand operand;
  Kind kind;
  bool is_unsigned;
  u8 negated; /* a bit for even items, and one for odd ones */
  bool absolute;
} Matrix;

typedef struct {
  Matrix a, b, c, d;
  u32 size, depth, blocks; /* each block multiplies size x depth by depth x size */
  u32 items;               /* of A or B, in one lane */
  bool is_wmma, high_half, clamped;
  u32 shared_blocks, shared_block, lane_pattern; /* MFMA's CBSZ, ABID and BLGP */
} Product;

typedef struct {
  u32 lane, item;
} Place;

static Place source_place(const Product *product, u32 block, u32 line, u32 k) {
  return (Place){line + product->size * (block + product->blocks * (k / product->items)), k % product->items};
}

static Place result_place(const Product *product, u32 lanes, u32 block, u32 i, u32 j) {
  if (product->is_wmma && target.generation == 11) {
    u32 rows_at_once = lanes / 16, item = i / rows_at_once;
    return (Place){i % rows_at_once * 16 + j, kinds[product->d.kind].bits == 16 ? 2 * item + product->high_half : item};
  }
  if (product->is_wmma)
    return lanes == 32 ? (Place){i / 8 * 16 + j, i % 8} : (Place){i / 4 % 2 * 32 + i / 8 * 16 + j, i % 4};
  if (product->d.kind == F64) return (Place){i % 4 * 16 + block * 4 + j, i / 4};
  /* Four rows at a time lie in four registers. Such groups fill the lanes, block after block. */
  u32 group = block * product->size / 4 + i / 4, groups_at_once = 64 / product->size;
  return (Place){group % groups_at_once * product->size + j, group / groups_at_once * 4 + i % 4};
}

static double read_item(const Wave *wave, const Matrix *matrix, Place place) {
  u32 bits = kinds[matrix->kind].bits, first = place.item * bits;
  u64 raw;
  if (matrix->operand.kind == OPERAND_VGPR) {
    const Row *rows = &wave->vgpr[matrix->operand.index + first / 32];
    raw = bits == 64 ? join_words(rows[0][place.lane], rows[1][place.lane]) : rows[0][place.lane] >> first % 32;
  } else raw = read_scalar(wave, &matrix->operand);
  double value;
  switch (matrix->kind) {
  case F64: value = double_of(raw); break;
  case F32: value = float_of(raw); break;
  case F16: value = half_of(raw); break;
  case BF16: value = bf16_of(raw); break;
  case FP8: value = fp8_of(raw); break;
  case BF8: value = bf8_of(raw); break;
  default: return matrix->is_unsigned ? (i64)BITS(raw, 0, bits) : sign_extend(raw, bits);
  }
  if (matrix->absolute) value = fabs(value);
  return BITS(matrix->negated, place.item % 2, 1) ? -value : value;
}

static void write_item(Wave *wave, const Product *product, Place place, double value) {
  Kind kind = product->d.kind;
  u32 first = place.item * kinds[kind].bits, *word = &wave->vgpr[product->d.operand.index + first / 32][place.lane];
  if (kind == F64) word[0] = double_bits(value), word[MOST_LANES] = double_bits(value) >> 32;
  else if (kind == F32) *word = float_bits(value);
  else if (kind == I32) *word = (i64)(product->clamped ? CLAMP(value, INT32_MIN, INT32_MAX) : value);
  else *word = (*word & ~(0xffffu << first % 32)) | (kind == F16 ? half_bits(value) : bf16_bits(value)) << first % 32;
}

static u32 patterned_lane(u32 pattern, u32 lane) {
  if (pattern >= 4) return (pattern - 4) * 16 + lane % 16;
  return pattern == 0 ? lane : pattern == 3 ? (lane + 16) % 64 : (pattern - 1) * 32 + lane % 32;
}

static void multiply(Wave *wave, const Instruction *instruction) {
  enum { MOST_SIZE = 32, MOST_DEPTH = 32, MOST_RESULTS = 2048 };
  const Product *product = instruction->plan;
  u32 size = product->size;
  double a[MOST_SIZE][MOST_DEPTH], b[MOST_SIZE][MOST_DEPTH], results[MOST_RESULTS], *next = results;
  use_float_mode(wave, FLOATS_EXACT);
  for (u32 block = 0; block < product->blocks; block++) {
    u32 a_block = product->shared_blocks ? (block & -(1 << product->shared_blocks)) + product->shared_block : block;
    for (u32 line = 0; line < size; line++)
      for (u32 k = 0; k < product->depth; k++) {
        a[line][k] = read_item(wave, &product->a, source_place(product, a_block % product->blocks, line, k));
        Place place = source_place(product, block, line, k);
        place.lane = patterned_lane(product->lane_pattern, place.lane);
        b[line][k] = read_item(wave, &product->b, place);
      }
    for (u32 i = 0; i < size; i++)
      for (u32 j = 0; j < size; j++) {
        double sum = read_item(wave, &product->c, result_place(product, wave->lanes, block, i, j));
        for (u32 k = 0; k < product->depth; k++)
          sum = product->d.kind == F64 ? fma(a[i][k], b[j][k], sum) : sum + a[i][k] * b[j][k];
        *next++ = sum;
      }
  }
  next = results;
  for (u32 block = 0; block < product->blocks; block++)
    for (u32 i = 0; i < size; i++)
      for (u32 j = 0; j < size; j++)
        write_item(wave, product, result_place(product, wave->lanes, block, i, j), *next++);
}

static bool take_kind(const char **name, bool is_wmma, Kind *kind) {
  skip_prefix(name, "_");
  for (*kind = 0; *kind < KIND_COUNT; ++*kind)
    if (skip_prefix(name, is_wmma ? kinds[*kind].wmma_name : kinds[*kind].name)) return true;
  return false;
}

static void read_mfma_fields(Product *product, u32 word, u32 second, bool doubled) {
  Kind kind = product->a.kind;
  product->items = kind == F16 || kind == I8 || doubled ? 4 : kind == BF16 ? 2 : 1;
  product->blocks = 64 * product->items / (product->size * product->depth);
  bool results_in_agprs = !target_has(UNIFIED_ACCUMULATORS) || BITS(word, 15, 1);
  bool in_agprs[] = {BITS(second, 27, 1), BITS(second, 28, 1), results_in_agprs, results_in_agprs};
  Matrix *matrices[] = {&product->a, &product->b, &product->c, &product->d};
  for (int i = 0; i < 4; i++)
    if (in_agprs[i] && matrices[i]->operand.kind == OPERAND_VGPR) matrices[i]->operand.index += FIRST_AGPR;
  if (kind == F64) return;
  product->shared_blocks = BITS(word, 8, 3);
  product->shared_block = BITS(word, 11, 4);
  product->lane_pattern = BITS(second, 29, 3);
}

/* On gfx11 each lane has a whole line. gfx12 spreads it, in an order that is the same for A and B. */
static void read_wmma_fields(Product *product, u32 word, u32 second, bool wave32) {
  u32 spread = MAX(product->depth / (wave32 ? 2 : 4), 32u / kinds[product->a.kind].bits);
  product->items = target.generation == 11 ? product->depth : spread;
  product->blocks = 1;
  product->high_half = BITS(word, 13, 1);
  product->clamped = BITS(word, 15, 1);
  Matrix *sources[] = {&product->a, &product->b};
  for (int i = 0; i < 2; i++) {
    sources[i]->is_unsigned = !BITS(second, 29 + i, 1);
    sources[i]->negated = BITS(second, 29 + i, 1) | BITS(word, 8 + i, 1) << 1;
  }
  product->c.negated = 3 * BITS(second, 31, 1);
  product->c.absolute = BITS(word, 10, 1);
}

/* The name says the rest, as in v_mfma_f32_32x32x8f16 and v_wmma_f32_16x16x16_fp8_bf8. */
bool prepare_matrix(const char *name, Instruction *instruction, bool wave32) {
  Product *product = new_plan(instruction, sizeof *product);
  product->is_wmma = skip_prefix(&name, "v_wmma");
  skip_prefix(&name, "v_mfma");
  int length = 0;
  if (!take_kind(&name, product->is_wmma, &product->d.kind)) return false;
  if (sscanf(name, "_%ux%*ux%u%n", &product->size, &product->depth, &length) != 2) return false;
  name += length;
  if (!take_kind(&name, product->is_wmma, &product->a.kind)) return false;
  if (!take_kind(&name, product->is_wmma, &product->b.kind)) product->b.kind = product->a.kind;
  product->c.kind = product->d.kind;

  u32 word = instruction->words[0], second = instruction->words[1];
  Matrix *sources[] = {&product->a, &product->b, &product->c};
  for (int i = 0; i < 3; i++) {
    u32 code = BITS(second, 9 * i, 9);
    if (code == SOURCE_LITERAL || !decode_operand(code, kinds[sources[i]->kind].constant_type, 0, &sources[i]->operand))
      return false;
  }
  product->d.operand = (Operand){OPERAND_VGPR, 1, BITS(word, 0, 8)};
  if (product->is_wmma) read_wmma_fields(product, word, second, wave32);
  else read_mfma_fields(product, word, second, !strcmp(name, "1k"));
  instruction->size = 8;
  instruction->execute = multiply;
  return true;
}
