/*
 * The instructions that a card only approximates. Its bits are not published, so these give the true value, computed
 * in f64 and rounded. That lies within the manuals' bounds, and special values and denormals are as they say.
 */
#include "vector/table.h"
#include <math.h>

#define APPROXIMATION(kind, name, value) \
  kind(name##_f32, "F:f", ({ double x = fa; value; })) SAME(name##_f16, "h:h", name##_f32)

APPROXIMATION(COMMON, rcp, 1 / x)
APPROXIMATION(COMMON, sqrt, sqrt(x))
APPROXIMATION(COMMON, rsq, 1 / sqrt(x))
APPROXIMATION(RARE, exp, exp2(x))
APPROXIMATION(RARE, log, x < 0 ? -NAN : log2(x))
SAME(rcp_iflag_f32, "F:f", rcp_f32)
SAME(exp_legacy_f32, "F:f", exp_f32)
SAME(log_legacy_f32, "F:f", log_f32)
COMMON(rcp_f64, "d:d", 1 / da)
RARE(sqrt_f64, "d:d", sqrt(da))
RARE(rsq_f64, "d:d", 1 / sqrt(da))

/* Angles are in turns. gfx8 takes one beyond 256 turns as 0. */
static double sine(double turns, int more_quarters, int generation) {
  if (!isfinite(turns)) return turns - turns;
  if (generation == 8 && fabs(turns) > 256) turns = 0;
  if (turns == 0 && !more_quarters) return turns;
  double quarters = roundeven(4 * turns), angle = (4 * turns - quarters) * M_PI_2;
  int quadrant = (fabs(quarters) < 0x1p31 ? (i32)quarters : 0) + more_quarters;
  double value = quadrant & 1 ? cos(angle) : sin(angle);
  return quadrant & 2 ? 0 - value : value;
}

RARE(sin_f32, "f:f", sine(fa, 0, generation))
RARE(cos_f32, "f:f", sine(fa, 1, generation))
SAME(sin_f16, "h:h", sin_f32)
SAME(cos_f16, "h:h", cos_f32)

/* The first 1216 bits of 2 / pi, of which the card has 1201. */
static const u64 two_over_pi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

/* 53 of those bits, from where they start to matter to an angle of this size. */
static double segment_of_two_over_pi(u64 angle, u32 segment) {
  int exponent = BITS(angle, 52, 11), first = 53 * segment + MAX(exponent - 1077, 0);
  u64 bits = 0;
  for (int i = first; i < first + 53; i++) bits = bits << 1 | (i < 1201 && BITS(two_over_pi[i / 64], 63 - i % 64, 1));
  return scalbn(bits, -53 - first + (exponent >= 1968 ? 128 : 0));
}

RARE(trig_preop_f64, "d:du", segment_of_two_over_pi(A, b & 31))
