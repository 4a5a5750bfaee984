/* Scalar loads, stores and atomics: from an address, or from a buffer whose end reads as 0 and drops writes. */
#include "memory/prepare.h"
#include <string.h>

typedef struct {
  u16 data, base;
  Operand added; /* a register or a number */
  i64 offset;
  u8 added_unit; /* s_scratch counts its register in 64 bytes */
  bool is_buffer, returns;
  Size size;
  const Atomic *atomic;
} ScalarAccess;

typedef struct {
  u64 address;
  u32 bytes; /* those in range */
} Extent;

INLINE Extent extent_of(const Wave *wave, const ScalarAccess *access) {
  const u32 *base = &wave->sgpr[access->base];
  u64 offset = access->offset, unit = MIN(access->size.bytes, 4);
  if (access->added.kind == OPERAND_SGPR) offset += (u64)wave->sgpr[access->added.index] * access->added_unit;
  if (!access->is_buffer) return (Extent){(join_words(base[0], base[1]) + offset) & -unit, access->size.bytes};
  u64 end = (u64)base[2] * MAX(BITS(base[1], 16, 14), 1);
  offset &= -unit;
  u64 room = offset < end ? (end - offset) & -unit : 0;
  return (Extent){(join_words(base[0], (u16)base[1]) + offset) & -unit, MIN(room, access->size.bytes)};
}

static void execute_scalar_load(Wave *wave, const Instruction *instruction) {
  const ScalarAccess *access = instruction->plan;
  Extent extent = extent_of(wave, access);
  u32 *result = &wave->sgpr[access->data], bytes = access->size.bytes;
  const u32 *words = extent.bytes == bytes && bytes >= 4 ? card_find(extent.address, bytes, CARD_READ) : NULL;
  if (words) {
    for (u32 word = 0; word < bytes / 4; word++) result[word] = __atomic_load_n(&words[word], __ATOMIC_RELAXED);
    return;
  }
  memset(result, 0, MAX(bytes, 4));
  card_read(extent.address, result, extent.bytes);
  if (access->size.sign_extends) *result = sign_extend(*result, 8 * bytes);
}

static void execute_scalar_store(Wave *wave, const Instruction *instruction) {
  const ScalarAccess *access = instruction->plan;
  Extent extent = extent_of(wave, access);
  card_write(extent.address, &wave->sgpr[access->data], extent.bytes);
}

static void execute_scalar_atomic(Wave *wave, const Instruction *instruction) {
  const ScalarAccess *access = instruction->plan;
  Extent extent = extent_of(wave, access);
  u32 bytes = access->size.bytes;
  u64 data = 0, second = 0, old = 0;
  memcpy(&data, &wave->sgpr[access->data], bytes);
  memcpy(&second, &wave->sgpr[access->data + bytes / 4], bytes);
  if (extent.bytes == bytes)
    old = apply_atomic(access->atomic, card_memory(extent.address, bytes, CARD_READ_WRITE), data, second);
  if (access->returns) memcpy(&wave->sgpr[access->data], &old, bytes);
}

bool prepare_scalar_memory(const char *name, Statement *statement, Instruction *instruction) {
  ScalarAccess access = {.is_buffer = skip_prefix(&name, "buffer_")};
  access.added_unit = skip_prefix(&name, "scratch_") ? 64 : 1;
  if (skip_prefix(&name, "load_")) instruction->execute = execute_scalar_load;
  else if (skip_prefix(&name, "store_")) instruction->execute = execute_scalar_store;
  else if (skip_prefix(&name, "atomic_") && (access.atomic = find_atomic(name))) {
    instruction->execute = execute_scalar_atomic;
    access.size.bytes = access.atomic->bytes;
  } else return false;
  if (!access.atomic && !parse_size(name, &access.size)) return false;

  access.data = statement->operands[0].index;
  access.base = statement->operands[1].index;
  if (statement->operand_count > 2) access.added = statement->operands[2];
  access.offset = take_number(statement, "offset", 0) + (access.added.kind == OPERAND_INTEGER ? access.added.value : 0);
  access.returns = take_cache_policy(statement);
  *(ScalarAccess *)new_plan(instruction, sizeof access) = access;
  return true;
}
