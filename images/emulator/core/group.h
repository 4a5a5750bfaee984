/* A work-group. Its waves take turns on one thread. */
#pragma once
#include "core/program.h"

enum { MOST_GROUP_ITEMS = 1024, MOST_GROUP_WAVES = 32, MOST_LDS_BYTES = 65536 };

struct Group {
  Wave waves[MOST_GROUP_WAVES];
  u8 lds[MOST_LDS_BYTES + 64] __attribute__((aligned(64)));
  Instruction *resume_at[MOST_GROUP_WAVES];
  const Dispatch *dispatch;
  Program *program;
  u32 id[3], size[3];
  u32 wave_count, first_slot;
  u32 host_mode; /* the thread's MXCSR */
  u64 executed;  /* wave instructions */
};

/* Gives the waves and local memory of the group with this `id` the state in which the card would start them. */
void start_group(Group *group);

typedef enum { GROUP_BUSY, GROUP_POLLING, GROUP_ENDED } Progress;

/* Gives each wave that can run one turn. */
Progress run_round(Group *group);
