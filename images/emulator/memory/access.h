/*
 * A vector memory instruction is an action (load, store, atomic, formatted) on a space (flat, global, scratch, buffer,
 * local). Any action works on any space. Each is finished at once, so the counters that s_waitcnt watches stay at 0.
 */
#pragma once
#include "core/instruction.h"
#include "memory/address-space.h"
#include "memory/atomics.h"

enum { MOST_ACCESS_WORDS = 4 };

typedef struct Space Space;

/* The plan of one instruction. Registers are rows of Wave.vgpr. */
typedef struct {
  const Space *space;
  Operand address;       /* VGPRs, or off */
  Operand base;          /* SGPRs: an address or a buffer's descriptor; or off */
  Operand scalar_offset; /* of a buffer */
  i32 offset;
  bool has_index, has_offset; /* what a buffer's address registers hold */
  bool adds_lane;             /* the addtid forms: the lane's number, in words, stands for the address register */

  u8 words;                           /* registers that a lane moves */
  u8 word_bytes;                      /* what each takes in memory: 1, 2 or 4 */
  u32 word_starts[MOST_ACCESS_WORDS]; /* from the lane's address */
  u32 reach;                          /* the end of the furthest word */
  bool sign_extends;
  RegisterHalf half; /* the d16 forms use one half of a register, and leave the other */
  u16 result, data[MOST_ACCESS_WORDS];

  const Atomic *atomic;
  FloatMode float_mode;
  bool returns;
  u16 second_data;

  bool reports_residency; /* tfe: one more register says whether the pages were there */
  bool formatted;         /* then `words` counts channels */
  bool halves, typed;     /* the channels are 16 bits wide in the registers; the instruction names the format */
  u8 format;
} Access;

/* The common case, in which every lane finds all its bytes in one stretch of this process's memory. */
typedef struct {
  Row offsets; /* an idle lane repeats an active one's */
  u32 lowest, highest;
  /* What holds for each run of RUN_LANES lanes. */
  enum { LANES_SCATTERED, LANES_EQUAL, LANES_CONSECUTIVE } pattern;
  u32 low_bits; /* the offsets' bits 0 and 1, combined */
  u8 *start;
  u32 spread; /* multiplies word_starts: in private memory the words of a lane lie a wave's width apart */
} Window;

enum { RUN_LANES = 8 };

struct Space {
  /*
   * The meaning of the space: where a lane finds the byte `at` past its address, or NULL if that is out of range, which
   * reads as 0 and drops writes. It lowers `bytes` to as many as lie side by side.
   */
  u8 *(*locate)(const Wave *wave, const Access *access, u32 lane, u32 at, u32 *bytes, enum card_access wanted);
  /* A shortcut to the same places, for all active lanes at once. It may decline, and never faults. */
  bool (*find_window)(const Wave *wave, const Access *access, enum card_access wanted, Window *window);
};

extern const Space flat_space, global_space, scratch_space, buffer_space, local_space;

/* These return false if any of the bytes is out of range. */
bool read_lane(const Wave *wave, const Access *access, u32 lane, u32 at, void *to, u32 bytes);
bool write_lane(const Wave *wave, const Access *access, u32 lane, u32 at, const void *from, u32 bytes);

/* Local memory without an instruction's addressing: NULL beyond the group's share. */
INLINE u8 *local_bytes(const Wave *wave, u32 address, u32 bytes) {
  return (u64)address + bytes <= wave->lds_bytes ? wave->lds + address : NULL;
}

/* The card's memory, up to the end of the page. */
INLINE u8 *card_piece(u64 address, u32 *bytes, enum card_access wanted) {
  *bytes = MIN(*bytes, CARD_PAGE_BYTES - address % CARD_PAGE_BYTES);
  return card_memory(address, *bytes, wanted);
}

void load_first_channels(Wave *wave, const Access *access, Row loaded);

void execute_load(Wave *wave, const Instruction *instruction);
void execute_store(Wave *wave, const Instruction *instruction);
void execute_load_to_local(Wave *wave, const Instruction *instruction);
void execute_store_from_local(Wave *wave, const Instruction *instruction);
void execute_atomic(Wave *wave, const Instruction *instruction);
void execute_local_atomic(Wave *wave, const Instruction *instruction);
void execute_formatted_load(Wave *wave, const Instruction *instruction);
void execute_formatted_store(Wave *wave, const Instruction *instruction);
