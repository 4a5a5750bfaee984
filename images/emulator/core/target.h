/* The card that is emulated. */
#pragma once
#include "core/numbers.h"

/* What sets a target apart within its generation. */
typedef enum {
  ACCUMULATORS = 1 << 0,        /* AGPRs and matrix instructions */
  PACKED_ITEM_IDS = 1 << 1,     /* v0 holds all three IDs of a work-item */
  ARCHITECTED_SCRATCH = 1 << 2, /* the card sets FLAT_SCRATCH, and gives no wave offset in an SGPR */
  ARCHITECTED_SGPRS = 1 << 3,   /* the IDs of the group and the wave are in TTMP registers */
  UNIFIED_ACCUMULATORS = 1 << 4, /* AGPRs and VGPRs share one file, and matrix instructions take either */
} Feature;

typedef struct {
  const char *name;
  int generation; /* 8 for gfx803, 10 for gfx1030 */
  int minor;      /* 3 for gfx1030, 5 for gfx1150 */
  u32 features;
} Target;

extern Target target; /* all zero until choose_target */

INLINE bool target_has(Feature feature) { return target.features & feature; }
