/* Between a texel's bits and a colour. */
#include "image/formats.h"
#include <math.h>

enum { FIRST_STORED = 4, ALPHA = 3, SHARED_MANTISSA_BITS = 9, SHARED_BIAS = 15 + SHARED_MANTISSA_BITS };

static u32 selector(const Format *format, u32 channel) { return BITS(format->selectors, 3 * channel, 3); }

Color with_constants(const Format *format, Color color) {
  for (u32 i = 0; i < 4; i++)
    if (selector(format, i) < FIRST_STORED) color[i] = selector(format, i) == 1 ? one_in(format) : 0;
  return color;
}

static double linear_of_srgb(double x) { return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4); }
static double srgb_of_linear(double x) { return x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055; }

static NumberKind kind_of_channel(const Format *format, u32 stored) {
  return format->kind == SRGB && stored == ALPHA ? UNORM : format->kind;
}

/* Floats of 10 and 11 bits are halves without the sign and the last digits. */
INLINE u32 decode_channel(NumberKind kind, u32 width, u32 bits) {
  float highest = BITS(~0u, 0, width), highest_signed = BITS(~0u, 0, width - 1);
  switch (kind) {
  case UNORM: return float_bits(bits / highest);
  case SNORM: return float_bits(MAX(sign_extend(bits, width) / highest_signed, -1));
  case USCALED: return float_bits(bits);
  case SSCALED: return float_bits(sign_extend(bits, width));
  case UINT: return bits;
  case SINT: return sign_extend(bits, width);
  case SRGB: return float_bits(linear_of_srgb((double)bits / highest));
  default: return width == 32 ? bits : float_bits(half_of(width == 16 ? bits : bits << (15 - width)));
  }
}

static u32 encode_float(u32 width, u32 value) {
  float real = float_of(value);
  if (width >= 16) return width == 32 ? value : half_bits(real);
  return isnan(real) ? ~0u : signbit(real) ? 0 : rounded_half_bits(real, ROUND_TO_ZERO) >> (15 - width);
}

INLINE u32 encode_channel(NumberKind kind, u32 width, u32 value) {
  double highest = BITS(~0u, 0, width), highest_signed = BITS(~0u, 0, width - 1);
  double real = isnan(float_of(value)) ? 0 : float_of(value);
  switch (kind) {
  case UNORM: return lrint(clamped(real, 0, 1) * highest);
  case SNORM: return lrint(clamped(real, -1, 1) * highest_signed);
  case USCALED: return clamped(real, 0, highest);
  case SSCALED: return (i32)clamped(real, -highest_signed - 1, highest_signed);
  case UINT: return MIN(value, highest);
  case SINT: return (i32)clamped((i32)value, -highest_signed - 1, highest_signed);
  case SRGB: return lrint(srgb_of_linear(clamped(real, 0, 1)) * highest);
  default: return encode_float(width, value);
  }
}

static void split_shared_exponent(u32 fields[4]) {
  for (u32 i = 0; i < 3; i++) fields[i] = float_bits(ldexpf(fields[i], (int)fields[3] - SHARED_BIAS));
  fields[3] = float_bits(1);
}

static void share_exponent(u32 fields[4]) {
  double values[3], largest = 0, limit = 1 << SHARED_MANTISSA_BITS;
  for (u32 i = 0; i < 3; i++)
    largest = fmax(largest, values[i] = clamped(float_of(fields[i]), 0, ldexp(limit - 1, 31 - SHARED_BIAS)));
  int exponent = 0;
  while (round(ldexp(largest, SHARED_BIAS - exponent)) >= limit) exponent++;
  for (u32 i = 0; i < 3; i++) fields[i] = round(ldexp(values[i], SHARED_BIAS - exponent));
  fields[3] = exponent;
}

/* No channel lies in two words. */
INLINE u32 read_bits(const u8 *texel, u32 texel_bytes, u32 at, u32 width) {
  u32 word = texel_bytes >= 4 ? *(u32 *)(texel + at / 32 * 4) : texel_bytes == 2 ? *(u16 *)texel : *texel;
  return BITS(word, at % 32, width);
}

Color decode_texel(const Format *format, const u8 *texel) {
  u32 choices[FIRST_STORED + 4] = {0, one_in(format)}, *stored = choices + FIRST_STORED;
#pragma GCC unroll 4
  for (u32 i = 0, at = 0; i < 4; at += format->widths[i++]) {
    u32 width = format->widths[i];
    if (!width) break;
    stored[i] = read_bits(texel, format->bytes, at, width);
    if (!format->shares_exponent) stored[i] = decode_channel(kind_of_channel(format, i), width, stored[i]);
  }
  if (format->shares_exponent) split_shared_exponent(stored);
  return (Color){choices[selector(format, 0)], choices[selector(format, 1)], choices[selector(format, 2)],
                 choices[selector(format, 3)]};
}

/* A stored channel takes the first of the colour's that would be read from it. */
void encode_texel(const Format *format, Color color, u8 *texel) {
  u32 stored[4] = {0};
  for (int i = 3; i >= 0; i--)
    if (selector(format, i) >= FIRST_STORED) stored[selector(format, i) - FIRST_STORED] = color[i];
  if (format->shares_exponent) share_exponent(stored);
  u32 words[4] = {0};
  for (u32 i = 0, at = 0; i < 4 && format->widths[i]; at += format->widths[i++]) {
    if (!format->shares_exponent) stored[i] = encode_channel(kind_of_channel(format, i), format->widths[i], stored[i]);
    words[at / 32] |= BITS(stored[i], 0, format->widths[i]) << at % 32;
  }
  if (format->bytes == 1) *texel = words[0];
  else if (format->bytes == 2) *(u16 *)texel = words[0];
  for (u32 i = 0; i < format->bytes / 4u; i++) __atomic_store_n((u32 *)texel + i, words[i], __ATOMIC_RELAXED);
}

/* gfx80x gives each half a register of its own. */
static bool packs_halves(ChannelRegisters registers) {
  return registers.halves && (target.generation > 8 || target.minor > 0);
}

static u32 widened(const Format *format, u16 half) {
  return format->kind == UINT ? half : format->kind == SINT ? (u32)(i16)half : float_bits(half_of(half));
}

static u16 narrowed(const Format *format, u32 value) { return is_integer(format) ? value : half_bits(float_of(value)); }

Color read_channels(const Wave *wave, u32 lane, ChannelRegisters registers, const Format *format) {
  Color color = {0};
  u32 packed = packs_halves(registers), place = registers.half == HIGH_HALF;
  for (u32 i = 0; i < 4; i++) {
    /* A channel that is left out is 0, or on gfx12 a copy of the first. */
    bool is_given = registers.mask >> i & 1;
    u32 from = is_given ? place++ : registers.half == HIGH_HALF;
    u32 value = wave->vgpr[registers.first + (from >> packed)][lane] >> (from & packed) * 16;
    color[i] = !is_given && target.generation < 12 ? 0 : registers.halves ? widened(format, value) : value;
  }
  return color;
}

void write_channels(Wave *wave, u32 lane, ChannelRegisters registers, const Format *format, Color color) {
  u32 packed = packs_halves(registers), place = registers.half == HIGH_HALF;
#pragma GCC unroll 4
  for (u32 i = 0; i < 4; i++) {
    if (!(registers.mask >> i & 1)) continue;
    u32 *word = &wave->vgpr[registers.first + (place >> packed)][lane], shift = (place++ & packed) * 16;
    u32 value = registers.halves ? narrowed(format, color[i]) : color[i];
    *word = packed ? (*word & ~(0xffffu << shift)) | value << shift : value;
  }
  if (registers.reports_residency) wave->vgpr[registers.first + ((place + packed) >> packed)][lane] = 0;
}
