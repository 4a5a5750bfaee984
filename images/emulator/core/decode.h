/*
 * The scalar and vector units read their own fields, and ask LLVM only for an opcode's name: it refuses some
 * modifiers that the cards accept, and its releases print constants and halves of registers differently.
 */
#pragma once
#include "core/disassembler.h"

typedef enum { SOP1, SOP2, SOPK, SOPC, SOPP, VOP1, VOP2, VOPC, VOP3, VOP3P, VOPD, MEMORY_ENCODING } Encoding;

Encoding encoding_of(u32 word);

/* The name that the tables use, which is gfx9's where it has the operation. Empty if there is no such opcode. */
const char *opcode_name(Encoding encoding, u32 word);

/* Codes of a source field. */
enum { SOURCE_DPP8 = 233, SOURCE_DPP8_INACTIVE, SOURCE_SDWA = 249, SOURCE_DPP, SOURCE_LITERAL = 255, SOURCE_VGPR };

/*
 * Types are letters:  u  32 bits      U  64 bits      I  64 bits, signed    w  16 bits      s  16 bits, signed
 *                     f  f32          d  f64          h  f16                H  f16's bits   p  two f16
 *                     b  bf16's bits  q  two bf16     P  two 16-bit integers
 */
INLINE bool is_wide(char type) { return type == 'U' || type == 'I' || type == 'd'; }
INLINE bool is_short(char type) { return type == 'w' || type == 's' || type == 'h' || type == 'H' || type == 'b'; }

/* Turns a source or destination field into an operand. A constant gets the bits that its type gives it. */
bool decode_operand(u32 code, char type, u32 literal, Operand *operand);

bool parse_statement(const char *text, Statement *statement);

/* Each sets `execute` and `size`, or returns false. */
bool prepare_scalar(Encoding encoding, Instruction *instruction);
bool prepare_vector(Encoding encoding, Instruction *instruction, bool wave32);
bool prepare_clock(Statement *statement, Instruction *instruction); /* s_memtime, which is encoded as a load */

/* Takes an instruction with its words, and returns false if no unit can run it. One thread may call it at a time. */
bool decode_instruction(Instruction *instruction, bool wave32);
