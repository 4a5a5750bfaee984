/* Shares the work-groups of a dispatch among threads. */
#include "core/group.h"
#include "core/settings.h"
#include "core/stop.h"
#include "core/threads.h"
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>

/* A group that has polled memory for this many rounds may be waiting for one that has not started. */
enum { PATIENT_ROUNDS = 1000 };

typedef struct {
  Job job;
  const Dispatch *dispatch;
  Program *program;
  u32 counts[3], waves_per_group;
  u64 groups;
  _Atomic u64 executed, nanoseconds;
  _Atomic u64 next_group __attribute__((aligned(64)));
} Launch;

static pthread_key_t group_key;

static void free_group(void *group) { munmap(group, sizeof(Group)); }
__attribute__((constructor)) static void create_group_key(void) { pthread_key_create(&group_key, free_group); }

static Group *group_of_thread(void) {
  Group *group = pthread_getspecific(group_key);
  if (group) return group;
  group = mmap(NULL, sizeof *group, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (group == MAP_FAILED) stop_at_fault("the host has no memory left for a work-group's registers");
  pthread_setspecific(group_key, group);
  return group;
}

static u64 thread_nanoseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static void run_group(Launch *launch, Group *group, u64 number) {
  for (int axis = 0; axis < 3; axis++) {
    group->id[axis] = launch->dispatch->first_group[axis] + number % launch->counts[axis];
    number /= launch->counts[axis];
  }
  start_group(group);
  u32 polls = 0;
  for (Progress progress; (progress = run_round(group)) != GROUP_ENDED;) {
    if (progress != GROUP_POLLING || ++polls < PATIENT_ROUNDS) continue;
    /* The card runs many groups at once, and barriers across a grid count on that. */
    if (polls == PATIENT_ROUNDS && launch->next_group < launch->groups) call_helpers(&launch->job, 1);
    if (polls % 16 == 0) sched_yield();
  }
}

static void run_groups(Job *job, u32 seat) {
  Launch *launch = (Launch *)job;
  u64 started = settings()->trace ? thread_nanoseconds() : 0;
  u32 own_mode = _mm_getcsr();
  Group *group = group_of_thread();
  group->dispatch = launch->dispatch;
  group->program = launch->program;
  group->first_slot = seat * launch->waves_per_group;
  group->host_mode = own_mode;
  group->executed = 0;
  for (u64 number; (number = launch->next_group++) < launch->groups;) run_group(launch, group, number);
  _mm_setcsr(own_mode);
  launch->executed += group->executed;
  if (settings()->trace) launch->nanoseconds += thread_nanoseconds() - started;
}

u32 most_scratch_waves(void) { return settings()->threads * MOST_GROUP_WAVES; }

static void measure(Launch *launch) {
  const Dispatch *dispatch = launch->dispatch;
  const u32 *size = dispatch->group_size;
  char kernel[KERNEL_LABEL_BYTES];
  label_kernel(dispatch, kernel);
  u64 items = 1, lanes = dispatch->wave32 ? 32 : 64;
  launch->groups = 1;
  for (int axis = 0; axis < 3; axis++) {
    u32 first = dispatch->first_group[axis], end = dispatch->end_group[axis];
    launch->counts[axis] = end > first ? end - first : 0;
    if (__builtin_mul_overflow(launch->groups, launch->counts[axis], &launch->groups))
      stop_at_fault("%s has more than 2^64 work-groups", kernel);
    items *= MIN(size[axis] ? MAX(size[axis], dispatch->last_group_size[axis]) : 0, MOST_GROUP_ITEMS + 1);
  }
  if (!launch->groups) return;
  if (!items || items > MOST_GROUP_ITEMS)
    stop_at_fault("%s has work-groups of %ux%ux%u items, and the card takes 1 to %d", kernel, size[0], size[1], size[2],
                  MOST_GROUP_ITEMS);
  if (dispatch->lds_bytes > MOST_LDS_BYTES)
    stop_at_fault("%s asks for %u bytes of local memory, and the card has %d", kernel, dispatch->lds_bytes,
                  MOST_LDS_BYTES);
  launch->waves_per_group = (items + lanes - 1) / lanes;
  u32 seats = dispatch->scratch_wave_bytes ? dispatch->scratch_waves / launch->waves_per_group : MOST_THREADS;
  launch->job.most_seats = MIN(MIN(seats, MOST_THREADS), launch->groups);
}

static void report(const Launch *launch) {
  char kernel[KERNEL_LABEL_BYTES];
  label_kernel(launch->dispatch, kernel);
  const u32 *counts = launch->counts, *size = launch->dispatch->group_size;
  u64 microseconds = launch->nanoseconds / 1000;
  fprintf(stderr,
          "gpuenv-emulator: ran %s: %ux%ux%u groups of %ux%ux%u, %lu wave instructions, %lu processor microseconds\n",
          kernel, counts[0], counts[1], counts[2], size[0], size[1], size[2], launch->executed, microseconds);
}

void run_dispatch(const Dispatch *dispatch) {
  Launch launch = {.job.work = run_groups, .dispatch = dispatch};
  measure(&launch);
  if (!launch.groups) return;
  launch.program = acquire_program(dispatch->entry, dispatch->wave32);
  call_helpers(&launch.job, settings()->threads - 1);
  run_groups(&launch.job, 0);
  finish_job(&launch.job);
  release_program(launch.program);
  if (settings()->trace) report(&launch);
}
