/*
 * KFD's events, on which ROCm sleeps until the card has finished something.
 * An event's age counts how often it was set. A waiter names the age that it saw last, so none misses a wake-up.
 */
#include "simulator.h"
#include <errno.h>
#include <pthread.h>
#include <time.h>

#define FIRST_AGE 1

static struct event {
  bool exists, set, resets_itself, is_signal;
  uint64_t age;
} events[KFD_SIGNAL_EVENT_LIMIT];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static bool exists(uint32_t id) { return id < KFD_SIGNAL_EVENT_LIMIT && events[id].exists; }

int event_create(struct kfd_ioctl_create_event_args *request) {
  static uint64_t page;
  pthread_mutex_lock(&lock);
  if (!page) page = device_reserve(KFD_SIGNAL_EVENT_LIMIT * sizeof(uint64_t));
  uint32_t id = 1;
  while (exists(id)) id++;
  if (id < KFD_SIGNAL_EVENT_LIMIT)
    events[id] = (struct event){
        .exists = true,
        .resets_itself = request->auto_reset,
        .is_signal = request->event_type == KFD_IOC_EVENT_SIGNAL,
        .age = FIRST_AGE,
    };
  request->event_id = request->event_trigger_data = request->event_slot_index = id;
  request->event_page_offset = page;
  pthread_mutex_unlock(&lock);
  return id < KFD_SIGNAL_EVENT_LIMIT ? 0 : ENOSPC;
}

static int change(uint32_t id, void (*apply)(struct event *)) {
  pthread_mutex_lock(&lock);
  int error = exists(id) ? 0 : EINVAL;
  if (!error) apply(&events[id]);
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
  return error;
}

static void destroy(struct event *event) { event->exists = false; }
static void reset(struct event *event) { event->set = false; }
static void set(struct event *event) {
  event->set = true;
  event->age++;
}

int event_destroy(uint32_t id) { return change(id, destroy); }
int event_reset(uint32_t id) { return change(id, reset); }
int event_set(uint32_t id) { return change(id, set); }

/* ROCm looks at a signal's value whenever it wakes, so to set too many events does no harm. */
void events_interrupt(uint8_t partial_id) {
  pthread_mutex_lock(&lock);
  for (uint32_t id = partial_id; id < KFD_SIGNAL_EVENT_LIMIT; id += 1 << 8)
    if (exists(id) && events[id].is_signal) set(&events[id]);
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
}

static bool has_fired(const struct kfd_event_data *awaited) {
  const struct event *event = &events[awaited->event_id];
  uint64_t seen = event->is_signal ? awaited->signal_event_data.last_event_age : 0;
  return event->set || (seen && seen != event->age);
}

static void acknowledge(struct kfd_event_data *awaited) {
  struct event *event = &events[awaited->event_id];
  if (event->resets_itself) event->set = false;
  if (event->is_signal && awaited->signal_event_data.last_event_age)
    awaited->signal_event_data.last_event_age = event->age;
}

/* One look at the events, with the lock held. TIMEOUT means "not yet". */
static uint32_t poll_events(const struct kfd_ioctl_wait_events_args *request) {
  struct kfd_event_data *awaited = (void *)request->events_ptr;
  uint32_t fired = 0;
  for (uint32_t i = 0; i < request->num_events; i++) {
    if (!exists(awaited[i].event_id)) return KFD_IOC_WAIT_RESULT_FAIL;
    fired += has_fired(&awaited[i]);
  }
  if (fired < (request->wait_for_all ? request->num_events : 1)) return KFD_IOC_WAIT_RESULT_TIMEOUT;
  for (uint32_t i = 0; i < request->num_events; i++) acknowledge(&awaited[i]);
  return KFD_IOC_WAIT_RESULT_COMPLETE;
}

static struct timespec after(uint32_t milliseconds) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  uint64_t nanoseconds = time.tv_nsec + milliseconds * 1000000ULL;
  return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

int events_wait(struct kfd_ioctl_wait_events_args *request) {
  /* The largest timeout means "for ever", and at 49 days it needs no case of its own. */
  struct timespec deadline = after(request->timeout);
  pthread_mutex_lock(&lock);
  do request->wait_result = poll_events(request);
  while (request->wait_result == KFD_IOC_WAIT_RESULT_TIMEOUT &&
         !pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &deadline));
  pthread_mutex_unlock(&lock);
  return request->wait_result == KFD_IOC_WAIT_RESULT_FAIL ? EIO : 0;
}
