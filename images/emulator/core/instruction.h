/*
 * From machine code to something that runs. LLVM disassembles a memory or image instruction once, its text becomes a
 * Statement, and the unit that knows the name turns that into an Instruction. For the others, see core/decode.h.
 */
#pragma once
#include "core/operand.h"

enum { MOST_OPERANDS = 8, MOST_MODIFIERS = 12, MOST_LISTED_VGPRS = 16, MOST_INSTRUCTION_WORDS = 5 };

/* `glc` has an empty value, `offset:16` has "16", and `hwreg(HW_REG_MODE, 0, 4)` has "(HW_REG_MODE, 0, 4)". */
typedef struct {
  char name[24], value[72];
  bool taken;
} Modifier;

/* It lives only while a unit prepares it. */
typedef struct {
  char name[48];    /* as LLVM prints it */
  const u32 *words; /* the machine code */
  bool wave32;
  int operand_count, modifier_count;
  Operand operands[MOST_OPERANDS];
  Modifier modifiers[MOST_MODIFIERS];
  /* An image address such as [v4, v9, v[2:3]] is one VGPR operand with a count of 4, whose registers stand here. */
  int listed_count;
  u16 listed_vgprs[MOST_LISTED_VGPRS];
} Statement;

/* Threads share it, so running it must not change it or its plan. */
struct Instruction {
  void (*execute)(Wave *wave, const Instruction *instruction);
  void *plan; /* what the unit worked out beforehand */
  Instruction *_Atomic next, *_Atomic last_jump;
  u64 address;
  u32 size, words[MOST_INSTRUCTION_WORDS];
};

/* Gives the instruction a plan of zeros, aligned to 64 bytes, that lives as long as it does. */
void *new_plan(Instruction *instruction, size_t bytes);

/* A modifier that no unit takes is a gap, so none is ignored by accident. */
const char *take_modifier(Statement *statement, const char *name); /* its value, or NULL */
bool take_flag(Statement *statement, const char *name);
i64 take_number(Statement *statement, const char *name, i64 absent);

/* Steps over a prefix, if the text has it. */
bool skip_prefix(const char **text, const char *prefix);

/*
 * The units. Each sets `execute` and returns true, or returns false for an instruction or a form that it lacks.
 * They do not stop the process, since the list of missing instructions comes from them too. One runs at a time.
 */
bool prepare_memory(Statement *statement, Instruction *instruction);
bool prepare_image(Statement *statement, Instruction *instruction);
