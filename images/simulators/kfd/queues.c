/*
 * The card's command processor. ROCm writes packets into rings in its own memory; each ring has a thread here, which
 * hands them to the card in order. Ringing a doorbell is a plain store, so the thread has to poll.
 */
#include "simulator.h"
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#define MAX_QUEUES 512
#define DOORBELL_BYTES 8
#define LONGEST_PAUSE_MICROSECONDS 1000
#define PACKET_EMPTY 1

static struct queue {
  struct packet *ring; /* NULL in a free slot */
  uint32_t length;
  _Atomic uint64_t *read_index, *write_index;
  pthread_t thread;
  atomic_bool is_ending;
} queues[MAX_QUEUES];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void complete(struct signal *signal, uint64_t started) {
  /* The owner may free the signal as soon as its value drops. */
  bool has_event = signal->event_mailbox;
  uint32_t event_id = signal->event_id;
  signal->started = started;
  signal->ended = card_clock() + 1;
  signal->value--;
  if (has_event) event_set(event_id);
}

/* The host raises the write index first and writes the type last. A kernel that enqueues does the reverse. */
static bool take_packet(struct queue *queue) {
  struct packet *packet = &queue->ring[*queue->read_index % queue->length];
  if (*queue->read_index >= *queue->write_index || packet->type == PACKET_EMPTY) return false;
  uint64_t started = card_clock(), completion = packet->completion;
  if (!card_run_packet(packet, queue->read_index)) return false;
  packet->type = PACKET_EMPTY;
  ++*queue->read_index;
  if (completion) complete(card_signal(completion), started);
  return true;
}

/* The pauses grow, so that a busy queue answers soon and an idle one costs little. */
static void *process_commands(void *argument) {
  struct queue *queue = argument;
  for (unsigned pause = 0; !queue->is_ending;) {
    if (take_packet(queue)) pause = 0;
    else usleep(pause < LONGEST_PAUSE_MICROSECONDS ? pause += 1 + pause / 8 : pause);
  }
  return NULL;
}

/* The program's signals are for its own threads. Faults stay open, for the emulator to catch. */
static int start_thread(struct queue *queue) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  int error = pthread_create(&queue->thread, NULL, process_commands, queue);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error) queue->ring = NULL;
  return error;
}

int queue_create(struct kfd_ioctl_create_queue_args *request) {
  /* The copy engines have a language of their own. HSA_ENABLE_SDMA=0 keeps ROCm away from them. */
  if (request->queue_type != KFD_IOC_QUEUE_TYPE_COMPUTE_AQL) return EINVAL;

  /* On gfx8 the ring's size counts two mappings of the same memory, and ROCm places the doorbell itself. */
  bool gfx8 = simulated_card()->major < 9;
  static uint64_t doorbell_page;
  pthread_mutex_lock(&lock);
  if (!doorbell_page) doorbell_page = device_reserve(2 * MAX_QUEUES * DOORBELL_BYTES);
  uint32_t id = 0;
  while (id < MAX_QUEUES && queues[id].ring) id++;
  int error = ENOMEM;
  if (id < MAX_QUEUES) {
    queues[id] = (struct queue){
        .ring = (void *)request->ring_base_address,
        .length = request->ring_size / sizeof(struct packet) / (gfx8 ? 2 : 1),
        .read_index = (void *)request->read_pointer_address,
        .write_index = (void *)request->write_pointer_address,
    };
    error = start_thread(&queues[id]);
  }
  request->queue_id = id;
  request->doorbell_offset = doorbell_page + (gfx8 ? 0 : id * DOORBELL_BYTES);
  pthread_mutex_unlock(&lock);
  return error;
}

int queue_destroy(uint32_t id) {
  if (id >= MAX_QUEUES || !queues[id].ring || atomic_exchange(&queues[id].is_ending, true)) return EINVAL;
  pthread_join(queues[id].thread, NULL);
  pthread_mutex_lock(&lock);
  queues[id].ring = NULL;
  pthread_mutex_unlock(&lock);
  return 0;
}
