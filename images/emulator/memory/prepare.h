/* From a memory instruction's text to its plan. Each takes what follows the family's prefix in the name. */
#pragma once
#include "memory/access.h"

bool prepare_scalar_memory(const char *name, Statement *statement, Instruction *instruction);
bool prepare_local(const char *name, Statement *statement, Instruction *instruction);
bool prepare_lane_exchange(const char *name, Statement *statement, Instruction *instruction);

/* Reads all of a size such as dwordx2, b64, sbyte_d16_hi or d16_hi_i8. */
typedef struct {
  u8 bytes;
  bool sign_extends;
  RegisterHalf half;
} Size;
bool parse_size(const char *text, Size *size);

/* Says that each lane moves this many bytes, in registers from `first_data` on if it writes them. */
void add_words(Access *access, u32 start, u32 bytes, u32 first_data);

/* Takes the modifiers that steer caches. Returns whether they ask an atomic for the old value. */
bool take_cache_policy(Statement *statement);
