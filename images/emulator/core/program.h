/* The instructions that a kernel has reached so far, decoded once and kept between dispatches. */
#pragma once
#include "core/instruction.h"

typedef struct Program Program;

/* Starts afresh if the code has changed since the last dispatch. */
Program *acquire_program(u64 entry, bool wave32);
void release_program(Program *program);

/* Stops with a fault or a gap if the wave cannot run what is there. */
Instruction *find_instruction(Program *program, Wave *wave, u64 address);
