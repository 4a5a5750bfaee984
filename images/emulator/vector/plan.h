/*
 * A vector instruction is one step, or two for packed and dual ones. A step shapes its sources (DPP, parts of
 * registers, signs, widening), maps the lanes with a kernel, and shapes the result. Since 16-bit numbers are widened
 * on the way in and narrowed on the way out, most share the kernel of their 32-bit kin.
 */
#pragma once
#include "core/decode.h"

/* A 64-bit value is two rows. `mask` is the instruction's mask of lanes, or a setting. Returns a flag for each lane. */
typedef u64 Kernel(u32 *result, const u32 *first, const u32 *second, const u32 *third, u64 mask, const Wave *wave);

/*
 * `types` is the result's type (core/decode.h), c if there is a flag for each lane, a colon and the sources' types.
 * More results:  -  none    F  f32, whose instruction never has denormals    S  an SGPR
 * More sources:  +  the destination's old value    K  a literal word    m  a mask of lanes    v  VCC as that mask
 * Either:        a  an AGPR    B  a byte    Q  128 bits
 */
typedef struct {
  const char *name, *types;
  Kernel *kernel;
  void (*execute)(Wave *wave, const Instruction *instruction); /* in place of a kernel, for moves between lanes */
} VectorOperation;

const VectorOperation *find_vector_operation(const char *name);

typedef struct {
  Operand operand;
  char type;
  u8 shift, bits; /* the part of the register that is meant; 0 bits is all */
  u8 high_shift;  /* for a pair of halves, the part that becomes the high one */
  bool sign_extends, negated, high_negated, absolute;
  bool shaped;         /* whether any of that changes the value */
  u8 relative;         /* a Relative */
  const u32 *constant; /* rows that hold the constant, if it is one */
} Source;

typedef enum __attribute__((packed)) { REST_ZEROED, REST_SIGNED, REST_KEPT } Rest; /* as SDWA numbers them */

/* How M0 moves a register. */
typedef enum { NOT_RELATIVE, BY_M0, BY_LOW_M0, BY_HIGH_M0 } Relative;

typedef struct {
  Operand operand; /* an SGPR takes lane 0 */
  char type;
  u8 shift, bits;
  Rest rest;
  u8 scale; /* OMOD */
  bool clamped;
  u8 relative;
} Result;

typedef struct {
  i8 from[MOST_LANES]; /* the lane that each reads, or -1 */
  u64 enabled;
  bool zero_if_missing, reads_inactive;
} Shuffle;

enum { NO_MASK = DISCARDED, FLAG_TO_SCC = DISCARDED + 2 };

typedef struct {
  /* All that a plain step needs comes first. A source's rows lie at `offset`, plus the wave's address if in_wave. */
  Kernel *kernel;
  uintptr_t offset[3];
  i8 in_wave[3];      /* all ones or 0 */
  u8 uniform_sources; /* a bit for each that is in SGPRs */
  u8 float_mode;      /* a FloatMode; FLOATS_EXACT if it has no floats */
  u8 mask_sgpr, flag_sgpr;
  bool has_flag, flag_to_exec;
  bool plain; /* nothing needs shaping */
  u8 source_count;
  u16 result_row, result_rows;
  u64 setting; /* the kernel's mask, with NO_MASK */
  Source sources[3];
  Result result;
} Step;

typedef struct {
  u32 step_count;
  bool shuffles; /* the first source */
  Step steps[2]; /* a plan that needs neither the second nor a shuffle ends after the first */
  Shuffle shuffle;
} VectorPlan;

/* What an encoding says of one step. */
typedef struct {
  u32 destination, sources[3], flag; /* codes of operands */
  u32 negated, absolute, high_halves; /* a bit for each source; in high_halves, bit 3 is the destination's */
  u32 scale;
  bool clamped;
  bool halves_in_numbers; /* bit 7 of a 16-bit VGPR's number picks its half */
  bool zeroes_high_half;
  bool scalar_result;
  u32 literal_word;
} Fields;

/* Fills in a step, and lengthens the instruction if it has a literal. Callers may then adjust the step. */
bool build_step(Step *step, const char *name, const char *types, const Fields *fields, Instruction *instruction);
/* Works out the rest from the steps, and gives the instruction its plan. */
bool finish_plan(const VectorPlan *plan, const char *name, Instruction *instruction);

bool is_shuffle(u32 source_code);
/* Reads the DPP word that a first source's code announces, and replaces the code. */
bool decode_shuffle(VectorPlan *plan, u32 *source_code, u32 word);

bool prepare_packed(const char *name, Instruction *instruction);
bool add_packed_steps(VectorPlan *plan, const char *name, Fields low, Fields high, Instruction *instruction);
bool prepare_matrix(const char *name, Instruction *instruction, bool wave32);
bool prepare_scalar_float(const char *name, Instruction *instruction);

void execute_plain(Wave *wave, const Instruction *instruction);
void execute_plain_pair(Wave *wave, const Instruction *instruction);
void execute_shaped(Wave *wave, const Instruction *instruction);

/* The row of a VGPR operand, after M0 has moved it. `place` is 0 to 2 for a source, and 3 for the result. */
u32 moved_row(const Wave *wave, const Operand *operand, Relative relative, u32 place);
