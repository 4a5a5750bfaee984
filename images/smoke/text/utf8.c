#include "text/utf8.h"

// Unicode's table of well-formed sequences. The second byte's range rules out overlong forms, surrogates and all
// beyond U+10FFFF. libc's decoder would need a locale, and lets the last through.
static const struct {
  unsigned char first_low, first_high, second_low, second_high, length;
} forms[] = {
    {0xc2, 0xdf, 0x80, 0xbf, 2}, {0xe0, 0xe0, 0xa0, 0xbf, 3}, {0xe1, 0xec, 0x80, 0xbf, 3}, {0xed, 0xed, 0x80, 0x9f, 3},
    {0xee, 0xef, 0x80, 0xbf, 3}, {0xf0, 0xf0, 0x90, 0xbf, 4}, {0xf1, 0xf3, 0x80, 0xbf, 4}, {0xf4, 0xf4, 0x80, 0x8f, 4},
};

int utf8_length(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  if (bytes[0] < 0x80) return 1;
  for (unsigned i = 0; i < sizeof forms / sizeof *forms; i++) {
    if (bytes[0] < forms[i].first_low || bytes[0] > forms[i].first_high) continue;
    if (bytes[1] < forms[i].second_low || bytes[1] > forms[i].second_high) return 0;
    for (int later = 2; later < forms[i].length; later++)
      if ((bytes[later] & 0xc0) != 0x80) return 0;
    return forms[i].length;
  }
  return 0;
}
