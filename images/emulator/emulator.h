/* What a front end calls. Every function may be called from any thread. */
#pragma once
#include "core/numbers.h"
#include "core/target.h"

/* One launch of a kernel, as the card's command processor would hand it to the compute units. */
typedef struct {
  const char *kernel_name; /* for messages; NULL if the driver gives none */
  u64 entry;
  u32 rsrc1, rsrc2; /* COMPUTE_PGM_RSRC1 and 2 */
  u32 user_sgprs[32];
  bool wave32;

  u32 group_size[3];
  u32 last_group_size[3];           /* of the last group on each axis; 0 if that one is whole */
  u32 first_group[3], end_group[3]; /* the IDs run from first to end - 1 */
  u32 lds_bytes;                    /* of a group, before the card rounds it up */

  /* Each running wave has a slot below scratch_waves, and its private memory lies slot * scratch_wave_bytes in. */
  u32 scratch_wave_bytes, scratch_waves;
  u64 scratch_base; /* needed where the card sets FLAT_SCRATCH itself: from gfx11 on */

  u64 shared_aperture, private_aperture; /* where flat addresses reach local and private memory; 4 GiB each */

  /* For s_sendmsg(MSG_INTERRUPT), with the wave's M0. It is called on any thread, and may be NULL. */
  void (*interrupt)(void *context, u32 payload);
  void *context;
} Dispatch;

/* Takes a name such as "gfx803", and stops with a gap if it is not emulated. Later calls change nothing. */
void choose_target(const char *name);

/* Runs all work-groups, and returns when they have ended. Several dispatches may run at once. */
void run_dispatch(const Dispatch *dispatch);

/* The most slots of scratch that a dispatch can use on this machine. With fewer, it runs on fewer cores. */
u32 most_scratch_waves(void);

/* Each prints one line and ends the process. Inside a wave they add the instruction, its address and the kernel. */
enum { EXIT_GAP = 86, EXIT_FAULT = 87 };
_Noreturn void stop_at_gap(const char *format, ...) __attribute__((format(printf, 1, 2), cold));
_Noreturn void stop_at_fault(const char *format, ...) __attribute__((format(printf, 1, 2), cold));
