/* LLVM's disassembler, from the library that the image's driver compiles with. Any thread may call it. */
#pragma once
#include "core/instruction.h"

enum { MOST_TEXT_BYTES = 320 };

/* Returns the instruction's size in bytes, or 0 if LLVM knows none with this code. */
u32 disassemble(const u32 words[MOST_INSTRUCTION_WORDS], bool wave32, char text[MOST_TEXT_BYTES]);

/* For messages: the instruction as text, or its first words where LLVM has none. */
void describe_instruction(const Instruction *instruction, bool wave32, char text[MOST_TEXT_BYTES]);
