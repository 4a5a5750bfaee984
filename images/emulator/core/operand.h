/* What an instruction reads and writes. */
#pragma once
#include "core/wave.h"

typedef enum __attribute__((packed)) {
  OPERAND_OFF,     /* `off` or `null`: reads as 0, and its index is DISCARDED */
  OPERAND_SGPR,    /* also VCC, EXEC, M0 and the like */
  OPERAND_VGPR,    /* also AGPRs */
  OPERAND_INTEGER, /* a constant, whose bits are `value` */
  OPERAND_STATE,   /* `index` is a StateOperand */
} OperandKind;

typedef enum {
  STATE_VCCZ,
  STATE_EXECZ,
  STATE_SCC,
  STATE_SHARED_BASE,
  STATE_SHARED_LIMIT,
  STATE_PRIVATE_BASE,
  STATE_PRIVATE_LIMIT,
} StateOperand;

typedef enum __attribute__((packed)) { WHOLE_REGISTER, LOW_HALF, HIGH_HALF } RegisterHalf;

typedef struct {
  OperandKind kind;
  u8 count;  /* of registers */
  u16 index; /* of the first, in Wave.sgpr or Wave.vgpr */
  RegisterHalf half; /* v1.l and v1.h */
  u64 value;
} Operand;

u64 read_state(const Wave *wave, const Operand *operand);

/* Any operand but a VGPR: 64 bits of a pair of registers, else 32. */
INLINE u64 read_scalar(const Wave *wave, const Operand *operand) {
  if (operand->kind == OPERAND_SGPR)
    return operand->count > 1 ? read_sgpr_pair(wave, operand->index) : wave->sgpr[operand->index];
  return operand->kind == OPERAND_INTEGER ? operand->value : read_state(wave, operand);
}

INLINE void write_scalar(Wave *wave, const Operand *operand, u64 value) {
  wave->sgpr[operand->index] = value;
  if (operand->count > 1) wave->sgpr[operand->index + 1] = value >> 32;
}
