/* The variables that a user may set. */
#pragma once
#include "core/numbers.h"

enum { MOST_THREADS = 256 };

typedef struct {
  u32 threads; /* GPUENV_EMULATOR_THREADS: how many run work-groups; by default, one for each core */
  u32 trace;   /* GPUENV_EMULATOR_TRACE: 1 reports each dispatch, and 2 also the steps of its first wave */
  u32 fill;    /* GPUENV_EMULATOR_FILL: what registers and local memory hold at first; by default, a NaN */
} Settings;

const Settings *settings(void);
