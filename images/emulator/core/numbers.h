/* The integer types of the ISA manuals, and bit fields. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;

#define INLINE static inline __attribute__((always_inline))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define BITS(value, low, count) ((value) >> (low) & ((1ULL << (count)) - 1))
#ifndef MIN
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))
#endif

INLINE u64 join_words(u32 low, u32 high) { return low | (u64)high << 32; }
INLINE i32 sign_extend(u32 value, u32 bits) { return (i32)(value << (32 - bits)) >> (32 - bits); }
