/* Threads that help with a dispatch. They are started on first need, and kept. */
#pragma once
#include "core/numbers.h"

typedef struct Job {
  void (*work)(struct Job *job, u32 seat); /* each thread that works on it has another seat; the owner's is 0 */
  u32 most_seats;
  /* The rest starts as zero, and belongs to threads.c. */
  u32 seats_offered, seats_taken, helpers_working;
  bool closed;
  struct Job *next;
} Job;

/* Asks for more helpers, as far as the job has seats. */
void call_helpers(Job *job, u32 count);

/* Lets no more helpers start, and waits for those that did. */
void finish_job(Job *job);
