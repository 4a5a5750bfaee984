/*
 * list-gaps TARGET 32|64 <CODE: decodes machine code from start to end. Prints a line for each instruction that the
 * emulator lacks, and then how many instructions there were in all.
 */
#include "core/decode.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Libraries repeat themselves, so this remembers instructions that were decoded, by their first word or two. */
static struct {
  u32 size, words[MOST_INSTRUCTION_WORDS];
} known[1 << 22];

static u32 place_of(const u32 *words, u32 size) {
  return join_words(words[0], size > 4 ? words[1] : 0) * 0x9e3779b97f4a7c15 >> 42;
}

/* Returns the instruction's size. */
static u32 check(const u32 *words, bool wave32) {
  for (u32 size = 4; size <= 8; size += 4) {
    u32 place = place_of(words, size);
    if (known[place].size && !memcmp(known[place].words, words, known[place].size)) return known[place].size;
  }
  Instruction instruction = {0};
  memcpy(instruction.words, words, sizeof instruction.words);
  if (decode_instruction(&instruction, wave32)) {
    u32 place = place_of(words, instruction.size);
    known[place].size = instruction.size;
    memcpy(known[place].words, words, instruction.size);
  } else {
    char text[MOST_TEXT_BYTES];
    instruction.size = disassemble(words, wave32, text) ?: 4;
    describe_instruction(&instruction, wave32, text);
    puts(text);
  }
  free(instruction.plan);
  return instruction.size;
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  choose_target(arguments[1]);
  bool wave32 = !strcmp(arguments[2], "32");
  u32 window[MOST_INSTRUCTION_WORDS] = {0};
  u64 instructions = 0;
  for (size_t held = 0; (held += fread_unlocked(window + held, 4, COUNT(window) - held, stdin)); instructions++) {
    size_t words = check(window, wave32) / 4, used = MIN(words, held);
    memmove(window, window + used, 4 * (held -= used));
  }
  printf("%lu\n", instructions);
}
