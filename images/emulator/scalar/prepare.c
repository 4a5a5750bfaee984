/* Reads the fields of SOP1, SOP2, SOPK, SOPC and SOPP. */
#include "scalar/scalar.h"
#include "vector/plan.h"

TABLE_FINDER(scalar_operations, ScalarOperation, find_scalar_operation)

static bool decode_source(Instruction *instruction, char type, u32 code, Operand *operand) {
  u32 word = instruction->words[0], literal = instruction->words[1];
  if (type == 'L' || (code == SOURCE_LITERAL && !strchr("+kK#", type))) instruction->size = 8;
  if (type == '+') return decode_operand(BITS(word, 16, 7), 'u', 0, operand);
  if (!strchr("kKL#", type)) return decode_operand(code, type, literal, operand);
  u32 value = type == 'k' ? (u32)(i16)word : type == 'K' ? (u16)word : type == 'L' ? literal : code;
  *operand = (Operand){OPERAND_INTEGER, 1, .value = value};
  return true;
}

bool prepare_scalar(Encoding encoding, Instruction *instruction) {
  u32 word = instruction->words[0];
  const char *name = opcode_name(encoding, word);
  const ScalarOperation *operation = find_scalar_operation(name);
  if (!operation) return prepare_scalar_float(name, instruction);
  ScalarPlan *plan = new_plan(instruction, sizeof *plan);
  instruction->execute = operation->execute;
  instruction->size = 4;
  plan->constant = (i16)word;
  const char *types = operation->types;
  if (types[0] != '-') decode_operand(BITS(word, 16, 7), types[0], 0, &plan->result);
  /* SOPK has one register, in the destination's field. */
  u32 first = encoding == SOPK ? BITS(word, 16, 7) : BITS(word, 0, 8);
  return !types[2] || (decode_source(instruction, types[2], first, &plan->a) &&
                       (!types[3] || decode_source(instruction, types[3], BITS(word, 8, 8), &plan->b)));
}
