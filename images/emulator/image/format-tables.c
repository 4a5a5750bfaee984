/* How the generations number their formats. */
#include "image/formats.h"

/* The manuals name the widths from the highest bit down: L_2_10_10_10 has two bits of alpha. */
typedef enum {
  L_8 = 1, L_16, L_8_8, L_32, L_16_16, L_10_11_11, L_11_11_10, L_10_10_10_2, L_2_10_10_10, L_8_8_8_8, L_32_32,
  L_16_16_16_16, L_32_32_32, L_32_32_32_32, L_5_6_5 = 16, L_1_5_5_5, L_5_5_5_1, L_4_4_4_4, L_8_24, L_24_8,
  L_5_9_9_9 = 34, L_4_4 = 57, LAYOUT_COUNT
} Layout;

static const u8 layout_widths[LAYOUT_COUNT][4] = {
    [L_8] = {8},
    [L_16] = {16},
    [L_32] = {32},
    [L_4_4] = {4, 4},
    [L_8_8] = {8, 8},
    [L_16_16] = {16, 16},
    [L_32_32] = {32, 32},
    [L_8_24] = {24, 8},
    [L_24_8] = {8, 24},
    [L_5_6_5] = {5, 6, 5},
    [L_10_11_11] = {11, 11, 10},
    [L_11_11_10] = {10, 11, 11},
    [L_32_32_32] = {32, 32, 32},
    [L_4_4_4_4] = {4, 4, 4, 4},
    [L_1_5_5_5] = {5, 5, 5, 1},
    [L_5_5_5_1] = {1, 5, 5, 5},
    [L_5_9_9_9] = {9, 9, 9, 5},
    [L_8_8_8_8] = {8, 8, 8, 8},
    [L_10_10_10_2] = {2, 10, 10, 10},
    [L_2_10_10_10] = {10, 10, 10, 2},
    [L_16_16_16_16] = {16, 16, 16, 16},
    [L_32_32_32_32] = {32, 32, 32, 32},
};

enum {
  NORMALISED = 1 << UNORM | 1 << SNORM,
  INTEGERS = 1 << UINT | 1 << SINT,
  FIXED = NORMALISED | 1 << USCALED | 1 << SSCALED | INTEGERS,
  FLOATING = 1 << FLOAT,
};

/* From gfx10 on, one number counts through a layout's kinds in their order, from `first`. */
static const struct {
  Layout layout;
  struct {
    u16 first, kinds;
  } gfx10, gfx11;
} numberings[] = {
    {L_8, {1, FIXED}, {1, FIXED}},
    {L_16, {7, FIXED | FLOATING}, {7, FIXED | FLOATING}},
    {L_8_8, {14, FIXED}, {14, FIXED}},
    {L_32, {20, INTEGERS | FLOATING}, {20, INTEGERS | FLOATING}},
    {L_16_16, {23, FIXED | FLOATING}, {23, FIXED | FLOATING}},
    {L_10_11_11, {30, FIXED | FLOATING}, {30, FLOATING}},
    {L_11_11_10, {37, FIXED | FLOATING}, {31, FLOATING}},
    {L_10_10_10_2, {44, FIXED}, {32, NORMALISED | INTEGERS}},
    {L_2_10_10_10, {50, FIXED}, {36, FIXED}},
    {L_8_8_8_8, {56, FIXED}, {42, FIXED}},
    {L_32_32, {62, INTEGERS | FLOATING}, {48, INTEGERS | FLOATING}},
    {L_16_16_16_16, {65, FIXED | FLOATING}, {51, FIXED | FLOATING}},
    {L_32_32_32, {72, INTEGERS | FLOATING}, {58, INTEGERS | FLOATING}},
    {L_32_32_32_32, {75, INTEGERS | FLOATING}, {61, INTEGERS | FLOATING}},
    {L_8, {128, 1 << SRGB}, {64, 1 << SRGB}},
    {L_8_8, {129, 1 << SRGB}, {65, 1 << SRGB}},
    {L_8_8_8_8, {130, 1 << SRGB}, {66, 1 << SRGB}},
    {L_5_9_9_9, {132, FLOATING}, {67, FLOATING}},
    {L_5_6_5, {133, 1 << UNORM}, {68, 1 << UNORM}},
    {L_1_5_5_5, {134, 1 << UNORM}, {69, 1 << UNORM}},
    {L_5_5_5_1, {135, 1 << UNORM}, {70, 1 << UNORM}},
    {L_4_4_4_4, {136, 1 << UNORM}, {71, 1 << UNORM}},
    {L_4_4, {137, 1 << UNORM}, {72, 1 << UNORM}},
    {L_32, {140, FLOATING}, {75, FLOATING}},
    {L_8_24, {141, 1 << UNORM | 1 << UINT}, {76, 1 << UNORM | 1 << UINT}},
    {L_24_8, {143, 1 << UNORM | 1 << UINT}, {78, 1 << UNORM | 1 << UINT}},
};

Format split_format(u32 layout, u32 kind, u32 selectors) {
  Format format = {.kind = kind, .shares_exponent = layout == L_5_9_9_9, .selectors = BITS(selectors, 0, 12)};
  if (!layout) return format;
  u32 bits = 0;
  for (int i = 0; i < 4 && layout < LAYOUT_COUNT; i++) bits += format.widths[i] = layout_widths[layout][i];
  bool has_floats = format.widths[0] >= 10 && format.widths[0] != 24 && format.widths[3] != 2;
  u32 kinds = format.shares_exponent ? FLOATING : FIXED | 1 << SRGB | (has_floats ? FLOATING : 0);
  if (!bits || !(kinds >> kind & 1)) stop_at_gap("the texel format with layout %u and number kind %u", layout, kind);
  format.bytes = bits / 8;
  return format;
}

Format numbered_format(u32 number, u32 selectors) {
  if (!number) return split_format(0, UNORM, selectors);
  for (size_t i = 0; i < COUNT(numberings); i++) {
    __auto_type numbering = target.generation == 10 ? numberings[i].gfx10 : numberings[i].gfx11;
    u32 skipped = number - numbering.first, kinds = numbering.kinds;
    if (skipped >= (u32)__builtin_popcount(kinds)) continue;
    while (skipped--) kinds &= kinds - 1;
    return split_format(numberings[i].layout, __builtin_ctz(kinds), selectors);
  }
  stop_at_gap("the texel format %u", number);
}

Format buffer_format(u32 word) {
  if (target.generation < 10) return split_format(BITS(word, 15, 4), BITS(word, 12, 3), word);
  return numbered_format(BITS(word, 12, target.generation == 10 ? 7 : 6), word);
}

/* The channels keep their order, and those that the format lacks read as 0, 0, 0, 1. */
Format typed_buffer_format(u32 field) {
  Format format = target.generation < 10 ? split_format(field % 16, field / 16, 0) : numbered_format(field, 0);
  for (u32 i = 0; i < 4; i++) format.selectors |= (format.widths[i] ? 4 + i : i == 3) << 3 * i;
  return format;
}
