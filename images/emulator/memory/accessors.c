#include "memory/accessors.h"
#include "emulator.h"
#include "memory/address-space.h"
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Records are never freed, so the list can be walked without a lock. A new thread takes over that of an ended one. */
struct accessor {
  _Alignas(64) _Atomic uint64_t spells; /* odd during one */
  atomic_bool taken;
  struct accessor *next;
};

static struct accessor *_Atomic accessors;
static __thread struct accessor *self __attribute__((tls_model("initial-exec")));
static pthread_key_t on_thread_end;
static struct sigaction earlier_segv, earlier_bus;

/*
 * A program can unmap or protect memory that it has lent to the card. The kernel driver turns the card's next access
 * into a fault, and so does this. Any other signal goes where it would have gone without the emulator.
 */
static void on_bad_access(int number, siginfo_t *details, void *context) {
  if (self && self->spells % 2 && details->si_code > 0)
    stop_at_fault("an access to %p, which the program has freed or protected while the card had it", details->si_addr);
  const struct sigaction *earlier = number == SIGSEGV ? &earlier_segv : &earlier_bus;
  if (earlier->sa_handler == SIG_DFL || earlier->sa_handler == SIG_IGN) {
    sigaction(number, earlier, NULL);
    if (details->si_code <= 0) raise(number); /* else the access itself is repeated */
  } else if (earlier->sa_flags & SA_SIGINFO) earlier->sa_sigaction(number, details, context);
  else earlier->sa_handler(number);
}

static void release_record(void *record) { ((struct accessor *)record)->taken = false; }

static void forget_other_threads(void) {
  for (struct accessor *other = accessors; other; other = other->next) {
    if (other == self) continue;
    other->spells = 0;
    other->taken = false;
  }
}

static void set_up(void) {
  pthread_key_create(&on_thread_end, release_record);
  pthread_atfork(NULL, NULL, forget_other_threads);
  struct sigaction action = {.sa_sigaction = on_bad_access, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigaction(SIGSEGV, &action, &earlier_segv);
  sigaction(SIGBUS, &action, &earlier_bus);
}

static struct accessor *take_record(void) {
  for (struct accessor *record = accessors; record; record = record->next)
    if (!atomic_exchange(&record->taken, true)) return record;
  struct accessor *record = aligned_alloc(_Alignof(struct accessor), sizeof *record);
  if (!record) stop_at_fault("no memory for another thread");
  *record = (struct accessor){.taken = true, .next = accessors};
  while (!atomic_compare_exchange_weak(&accessors, &record->next, record)) {}
  return record;
}

static void enrol(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, set_up);
  self = take_record();
  pthread_setspecific(on_thread_end, self);
  /* Drivers start their threads with signals blocked, and a blocked SIGSEGV ends the process. */
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGSEGV);
  sigaddset(&signals, SIGBUS);
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void card_begin_accesses(void) {
  if (!self) enrol();
  self->spells++;
}

void card_end_accesses(void) { atomic_store_explicit(&self->spells, self->spells + 1, memory_order_release); }

void wait_for_accessors(void) {
  atomic_thread_fence(memory_order_seq_cst);
  for (struct accessor *other = accessors; other; other = other->next) {
    uint64_t seen = other->spells;
    while (other != self && seen % 2 && other->spells == seen) sched_yield();
  }
}
