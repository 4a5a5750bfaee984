#include "core/threads.h"
#include <pthread.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t seat_offered = PTHREAD_COND_INITIALIZER, helper_finished = PTHREAD_COND_INITIALIZER;
static Job *jobs; /* those that have offered a seat */
static u32 idle_threads, open_seats;

static void *help(void *unused) {
  pthread_setname_np(pthread_self(), "gpuenv-emulator");
  pthread_mutex_lock(&lock);
  for (;;) {
    while (!open_seats) pthread_cond_wait(&seat_offered, &lock);
    Job *job = jobs;
    while (job->seats_taken == job->seats_offered) job = job->next;
    u32 seat = ++job->seats_taken;
    open_seats--;
    idle_threads--;
    job->helpers_working++;
    pthread_mutex_unlock(&lock);
    job->work(job, seat);
    pthread_mutex_lock(&lock);
    idle_threads++;
    if (!--job->helpers_working) pthread_cond_broadcast(&helper_finished);
  }
  return unused;
}

/* The program's signals belong to its own threads. */
static bool start_thread(void) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  bool started = !pthread_create(&thread, NULL, help, NULL);
  if (started) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}

static void forget_threads(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  seat_offered = helper_finished = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  jobs = NULL;
  idle_threads = open_seats = 0;
}

__attribute__((constructor)) static void prepare_for_forks(void) { pthread_atfork(NULL, NULL, forget_threads); }

void call_helpers(Job *job, u32 count) {
  pthread_mutex_lock(&lock);
  for (; count && !job->closed && job->seats_offered + 1 < job->most_seats; count--) {
    if (idle_threads == open_seats) {
      if (!start_thread()) break;
      idle_threads++;
    }
    if (!job->seats_offered++) {
      job->next = jobs;
      jobs = job;
    }
    open_seats++;
    pthread_cond_signal(&seat_offered);
  }
  pthread_mutex_unlock(&lock);
}

void finish_job(Job *job) {
  pthread_mutex_lock(&lock);
  job->closed = true;
  open_seats -= job->seats_offered - job->seats_taken;
  Job **link = &jobs;
  while (*link && *link != job) link = &(*link)->next;
  if (*link) *link = job->next;
  while (job->helpers_working) pthread_cond_wait(&helper_finished, &lock);
  pthread_mutex_unlock(&lock);
}
