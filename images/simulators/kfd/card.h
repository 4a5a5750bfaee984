/*
 * What the card does with its memory and with the packets in its queues. idle-card.c does nothing with either, and
 * the emulator's library is built with its own functions in that file's place.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct allocation {
  uint64_t address, bytes; /* in the card's address space */
  uint32_t flags;          /* KFD_IOC_ALLOC_MEM_FLAGS_* */
  int file;
  uint64_t offset; /* in the file; for the program's own pages (USERPTR), their address */
  void *view;      /* the card's to set */
};

/* The start of ROCm's amd_signal_t. */
struct signal {
  int64_t kind;
  _Atomic int64_t value;
  uint64_t event_mailbox;
  uint32_t event_id;
  uint64_t started, ended;
};

/* What all packets of the Architected Queuing Language have in common. */
struct packet {
  _Atomic uint8_t type;
  uint8_t contents[55];
  uint64_t completion; /* a signal's address, or 0 */
};

/* Returns 0 or an errno value. */
int card_allocate(struct allocation *allocation);
void card_free(struct allocation *allocation);
void card_set_mapped(struct allocation *allocation, bool is_mapped);

struct signal *card_signal(uint64_t address);

/* Returns false if the packet has to wait, and is then called again. `read_index` lies in ROCm's amd_queue_t. */
bool card_run_packet(const struct packet *packet, const _Atomic uint64_t *read_index);
