/* The scalar unit: its table's rows, and the plan that they share. */
#pragma once
#include "core/decode.h"
#include "core/table.h"

typedef struct {
  Operand result, a, b;
  u32 constant; /* the 16 bits of SOPK and SOPP, sign-extended */
} ScalarPlan;

/*
 * `types` is the result's type (core/decode.h), a colon and the sources' types, with - for no result. As a source,
 * + is the destination's old value, k and K the 16-bit constant (signed, unsigned), L a literal word, and # the
 * field's own number.
 */
typedef struct {
  const char *name, *types;
  void (*execute)(Wave *wave, const Instruction *instruction);
} ScalarOperation;

const ScalarOperation *find_scalar_operation(const char *name);

/* Its statements see the sources as a and b (32 bits), ia and ib (signed), and A and B (64 bits). */
#define SCALAR_ACTION(name, types, ...)                                                        \
  static void execute_s_##name(Wave *wave, const Instruction *instruction) {                   \
    const ScalarPlan *plan __attribute__((unused)) = instruction->plan;                        \
    const u64 A = sizeof types > 3 ? read_scalar(wave, &plan->a) : 0;                          \
    const u64 B = sizeof types > 4 ? read_scalar(wave, &plan->b) : 0;                          \
    __attribute__((unused)) const u32 a = A, b = B;                                            \
    __attribute__((unused)) const i32 ia = A, ib = B;                                          \
    __VA_ARGS__;                                                                               \
  }                                                                                            \
  SCALAR_ALIAS(name, types, name)

#define SCALAR_ALIAS(name, types, other) \
  TABLE_ROW(scalar_operations, ScalarOperation, name) = {"s_" #name, types, execute_s_##other};

#define SET_RESULT(value) write_scalar(wave, &plan->result, value)

/* An instruction with a result, and a new SCC that may depend on `result`. */
#define SCALAR(name, types, value, new_scc)                                       \
  SCALAR_ACTION(name, types, u64 result = (value);                                \
                if (!is_wide(types[0])) result = (u32)result;                     \
                wave->scc = (new_scc); SET_RESULT(result))
#define SCC wave->scc
#define NONZERO (result != 0)
