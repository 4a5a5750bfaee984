#include "memory/atomics.h"
#include "core/floats.h"
#include <stdio.h>
#include <string.h>

static u32 add_halves(u32 x, u32 y) { return half_bits(half_of(x) + half_of(y)); }

static u32 add_brain_floats(u32 x, u32 y) {
  float sum = float_of(x << 16) + float_of(y << 16);
  u32 bits = float_bits(sum);
  return sum != sum ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

static u32 exchange_if_marked(u32 old, u32 data) { return data >> 31 ? data & 0x7fffffff : old; }

/* A number wins over a NaN, and -0 is less than +0. */
#define FLOAT_BELOW(x, y) (x < y || (x == y && __builtin_signbit(x)))
#define BOTH_WIDTHS(X, name, kind, type, operands, meaning) \
  X(name##_##kind##32, type##32, operands, meaning) X(name##_##kind##64, type##64, operands, meaning)
typedef float f32;
typedef double f64;

/* The name, the type of `old`, `data` and `second`, how many of the last two it takes, and the new value. */
#define ATOMICS(X) \
  BOTH_WIDTHS(X, swap, b, u, 1, data) \
  BOTH_WIDTHS(X, cmpswap, b, u, 2, old == second ? data : old) \
  BOTH_WIDTHS(X, and, b, u, 1, old & data) \
  BOTH_WIDTHS(X, or, b, u, 1, old | data) \
  BOTH_WIDTHS(X, xor, b, u, 1, old ^ data) \
  BOTH_WIDTHS(X, mskor, b, u, 2, (old & ~data) | second) \
  BOTH_WIDTHS(X, add, u, u, 1, old + data) \
  BOTH_WIDTHS(X, sub, u, u, 1, old - data) \
  BOTH_WIDTHS(X, rsub, u, u, 1, data - old) \
  BOTH_WIDTHS(X, inc, u, u, 1, old >= data ? 0 : old + 1) \
  BOTH_WIDTHS(X, dec, u, u, 1, !old || old > data ? data : old - 1) \
  BOTH_WIDTHS(X, min, u, u, 1, MIN(old, data)) \
  BOTH_WIDTHS(X, max, u, u, 1, MAX(old, data)) \
  BOTH_WIDTHS(X, min, i, i, 1, MIN(old, data)) \
  BOTH_WIDTHS(X, max, i, i, 1, MAX(old, data)) \
  BOTH_WIDTHS(X, add, f, f, 1, old + data) \
  BOTH_WIDTHS(X, min, f, f, 1, old != old || FLOAT_BELOW(data, old) ? data : old) \
  BOTH_WIDTHS(X, max, f, f, 1, old != old || FLOAT_BELOW(old, data) ? data : old) \
  BOTH_WIDTHS(X, cmpswap, f, f, 2, old == second ? data : old) \
  X(wrap_b32, u32, 2, old >= data ? old - data : old + second) \
  X(sub_clamp_u32, u32, 1, old >= data ? old - data : 0) \
  X(cond_sub_u32, u32, 1, old >= data ? old - data : old) \
  X(pk_add_f16, u32, 1, add_halves(old, data) | add_halves(old >> 16, data >> 16) << 16) \
  X(pk_add_bf16, u32, 1, add_brain_floats(old, data) | add_brain_floats(old >> 16, data >> 16) << 16) \
  X(condxchg32_b64, u64, 1, join_words(exchange_if_marked(old, data), exchange_if_marked(old >> 32, data >> 32)))

#define DEFINE(name, type, operands, meaning) \
  static u64 combine_##name(u64 old_bits, u64 data_bits, u64 second_bits) { \
    __attribute__((unused)) type old = *(type *)&old_bits, data = *(type *)&data_bits, second = *(type *)&second_bits; \
    u64 bits = 0; \
    *(type *)&bits = meaning; \
    return bits; \
  }
#define LIST(name, type, operands, meaning) {#name, sizeof(type), operands == 2, combine_##name},

ATOMICS(DEFINE)
static const Atomic atomics[] = {ATOMICS(LIST)};

/* Other spellings of a name, less its width. A name without a width means 32 bits, or with _x2, 64. */
static const char *const spellings[][2] = {
    {"swap", "swap_b"},          {"cmpswap", "cmpswap_b"},    {"and", "and_b"},           {"or", "or_b"},
    {"xor", "xor_b"},            {"add", "add_u"},            {"sub", "sub_u"},           {"inc", "inc_u"},
    {"dec", "dec_u"},            {"smin", "min_i"},           {"smax", "max_i"},          {"umin", "min_u"},
    {"umax", "max_u"},           {"fmin", "min_f"},           {"fmax", "max_f"},          {"fcmpswap", "cmpswap_f"},
    {"csub", "sub_clamp_u"},     {"csub_u", "sub_clamp_u"},   {"min_num_f", "min_f"},     {"max_num_f", "max_f"},
    {"wrxchg_b", "swap_b"},      {"storexchg_b", "swap_b"},   {"write_b", "swap_b"},      {"cmpst_b", "cmpswap_b"},
    {"cmpst_f", "cmpswap_f"},    {"cmpstore_b", "cmpswap_b"}, {"cmpstore_f", "cmpswap_f"}, {"add_uint", "add_u"},
    {"sub_uint", "sub_u"},       {"inc_uint", "inc_u"},       {"dec_uint", "dec_u"},      {"min_int", "min_i"},
    {"max_int", "max_i"},        {"min_uint", "min_u"},       {"max_uint", "max_u"},      {"add_flt", "add_f"},
    {"min_flt", "min_f"},        {"max_flt", "max_f"},
};

static bool cut_suffix(const char *name, size_t *length, const char *suffix) {
  size_t cut = strlen(suffix);
  return *length > cut && !strcmp(name + *length - cut, suffix) && (*length -= cut);
}

const Atomic *find_atomic(const char *name) {
  char respelled[48];
  size_t length = strlen(name);
  bool is_wide = cut_suffix(name, &length, "_x2") || cut_suffix(name, &length, "64");
  if (!is_wide) cut_suffix(name, &length, "32");
  for (size_t i = 0; i < COUNT(spellings); i++) {
    if (strlen(spellings[i][0]) != length || strncmp(name, spellings[i][0], length)) continue;
    snprintf(respelled, sizeof respelled, "%s%d", spellings[i][1], is_wide ? 64 : 32);
    name = respelled;
    break;
  }
  for (size_t i = 0; i < COUNT(atomics); i++)
    if (!strcmp(name, atomics[i].name)) return &atomics[i];
  return NULL;
}

FloatMode atomic_float_mode(const Atomic *atomic, bool is_local) {
  if (atomic->combine != combine_add_f32) return FLOATS_EXACT;
  return is_local ? FLOATS_SINGLE : target.generation < 11 ? FLOATS_FLUSHED : FLOATS_EXACT;
}

#define EXCHANGE_UNTIL_UNDISTURBED(type) \
  type old = __atomic_load_n((type *)place, __ATOMIC_RELAXED); \
  while (!__atomic_compare_exchange_n((type *)place, &old, atomic->combine(old, data, second), false, \
                                      __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {} \
  return old

u64 apply_atomic(const Atomic *atomic, void *place, u64 data, u64 second) {
  if ((uintptr_t)place & (atomic->bytes - 1))
    stop_at_fault("an atomic operation on an address that is not a multiple of %d", atomic->bytes);
  if (atomic->bytes == 8) {
    EXCHANGE_UNTIL_UNDISTURBED(u64);
  }
  EXCHANGE_UNTIL_UNDISTURBED(u32);
}
