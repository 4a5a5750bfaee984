/* Texel formats, which images and formatted buffers share. All of this expects the host in FLOATS_EXACT. */
#pragma once
#include "core/floats.h"
#include "core/operand.h"

enum { MOST_TEXEL_BYTES = 16 };

/* As gfx8 and gfx9 number them. */
typedef enum { UNORM, SNORM, USCALED, SSCALED, UINT, SINT, FLOAT = 7, SRGB = 9 } NumberKind;

typedef struct {
  u8 bytes;     /* 0 for the invalid format, which holds nothing */
  u8 widths[4]; /* of the stored channels, from the lowest bit up */
  NumberKind kind;
  bool shares_exponent;
  u16 selectors; /* three bits for each of red, green, blue and alpha: 0, 1, or from 4 on a stored channel */
} Format;

/* Red, green, blue and alpha, as registers hold them: integers for UINT and SINT, else floats. */
typedef u32 Color __attribute__((vector_size(16)));
typedef float Reals __attribute__((vector_size(16)));

/* From descriptors' fields. An unknown format is a gap. */
Format split_format(u32 layout, u32 kind, u32 selectors); /* before gfx10 */
Format numbered_format(u32 number, u32 selectors);
Format buffer_format(u32 last_word);
Format typed_buffer_format(u32 field);

INLINE bool is_integer(const Format *format) { return format->kind == UINT || format->kind == SINT; }
INLINE u32 one_in(const Format *format) { return is_integer(format) ? 1 : float_bits(1); }

/* A NaN becomes the lowest. */
INLINE double clamped(double x, double lowest, double highest) { return MIN(MAX(x, lowest), highest); }

/* Replaces the channels that the format fixes at 0 or 1. */
Color with_constants(const Format *format, Color color);
Color decode_texel(const Format *format, const u8 *texel);
void encode_texel(const Format *format, Color color, u8 *texel);

/* Where an instruction keeps a colour. The channels of the mask follow each other without gaps. */
typedef struct {
  u32 first, mask;
  bool halves;
  RegisterHalf half;      /* HIGH_HALF moves a single half there */
  bool reports_residency; /* one more register then says that the pages were there */
} ChannelRegisters;

Color read_channels(const Wave *wave, u32 lane, ChannelRegisters registers, const Format *format);
void write_channels(Wave *wave, u32 lane, ChannelRegisters registers, const Format *format, Color color);
