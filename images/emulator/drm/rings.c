/* Each ring has a thread, so a submission returns at once and may wait for the host or for another queue. */
#include "drm/driver.h"
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static struct ring {
  Job *first, *last;
  u64 added, finished;
} rings[RINGS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

void lock_driver(void) { pthread_mutex_lock(&lock); }
void unlock_driver(void) { pthread_mutex_unlock(&lock); }
void announce_change(void) { pthread_cond_broadcast(&changed); }

bool await_change(u64 deadline) {
  struct timespec time = {deadline / 1000000000, deadline % 1000000000};
  return pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &time) == 0;
}

bool is_signalled(const Fence *fence) {
  for (u32 ring = 0; ring < RINGS; ring++)
    if (rings[ring].finished < fence->jobs[ring]) return false;
  return true;
}

void merge_fence(Fence *into, const Fence *fence) {
  for (u32 ring = 0; ring < RINGS; ring++) into->jobs[ring] = MAX(into->jobs[ring], fence->jobs[ring]);
}

Fence all_jobs_so_far(void) {
  Fence fence;
  for (u32 ring = 0; ring < RINGS; ring++) fence.jobs[ring] = rings[ring].added;
  return fence;
}

static void *run_jobs(void *argument) {
  struct ring *ring = argument;
  lock_driver();
  for (;;) {
    while (!ring->first || !is_signalled(&ring->first->after)) await_change(FOREVER);
    Job *job = ring->first;
    ring->first = job->next;
    unlock_driver();
    job->run(job);
    free(job);
    lock_driver();
    ring->finished++;
    announce_change();
  }
  return NULL;
}

/* The program's signals are for its own threads. Faults stay open, for the emulator to catch. */
static void start_thread(struct ring *ring) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setsigmask_np(&attributes, &blocked);
  pthread_t thread;
  int error = pthread_create(&thread, &attributes, run_jobs, ring);
  if (error) stop_at_gap("a thread, which this machine refuses: %s", strerror(error));
  pthread_attr_destroy(&attributes);
}

u64 add_job(u32 index, Job *job) {
  struct ring *ring = &rings[index];
  if (!ring->added) start_thread(ring);
  *(ring->first ? &ring->last->next : &ring->first) = job;
  ring->last = job;
  announce_change();
  return job->number = ++ring->added;
}
