/* Hands an instruction to the unit that knows it. */
#include "core/decode.h"
#include <stdlib.h>
#include <string.h>

void *new_plan(Instruction *instruction, size_t bytes) {
  size_t rounded = (bytes + 63) & ~63UL;
  instruction->plan = aligned_alloc(64, rounded);
  if (!instruction->plan) stop_at_fault("the host has no memory left for decoded instructions");
  return memset(instruction->plan, 0, rounded);
}

static bool decode_from_text(Instruction *instruction, bool wave32) {
  char text[MOST_TEXT_BYTES];
  Statement statement = {.words = instruction->words, .wave32 = wave32};
  instruction->size = disassemble(instruction->words, wave32, text);
  if (!instruction->size || !parse_statement(text, &statement)) return false;
  if (!prepare_clock(&statement, instruction) && !prepare_memory(&statement, instruction) &&
      !prepare_image(&statement, instruction))
    return false;
  for (int i = 0; i < statement.modifier_count; i++)
    if (!statement.modifiers[i].taken) return false;
  return true;
}

bool decode_instruction(Instruction *instruction, bool wave32) {
  Encoding encoding = encoding_of(instruction->words[0]);
  if (encoding == MEMORY_ENCODING) return decode_from_text(instruction, wave32);
  return encoding <= SOPP ? prepare_scalar(encoding, instruction) : prepare_vector(encoding, instruction, wave32);
}
