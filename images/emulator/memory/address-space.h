/*
 * The card's address space: 48 bits in pages of 4 KiB, each of which names a page of this process. A kernel reaches
 * nothing else, so a stray address cannot touch the program's own memory. Any thread may call anything here.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CARD_PAGE_BYTES = 4096 };
enum card_access { CARD_READ = 1, CARD_WRITE = 2, CARD_READ_WRITE = 3 };

/* Address and host are aligned to pages, and bytes is rounded up. What was mapped there before is replaced. */
void card_map(uint64_t address, uint64_t bytes, void *host, enum card_access allowed);
/* Returns once no wave can still be using the pages, so the caller may then free them. */
void card_unmap(uint64_t address, uint64_t bytes);

/* These copy across any pages, and stop with a fault where one is missing or forbids the access. */
void card_read(uint64_t address, void *to, uint64_t bytes);
void card_write(uint64_t address, const void *from, uint64_t bytes);

/*
 * A thread brackets each short spell of running waves with these. Within one, card_unmap waits, and a page that the
 * program has taken away from under the card gives a fault, not a crash. They cost a few nanoseconds and do not nest.
 */
void card_begin_accesses(void);
void card_end_accesses(void);

_Noreturn void card_fault(uint64_t address, uint64_t bytes, enum card_access wanted);

/* An entry is the host's address less the card's, plus the access allowed. Each table covers 1 GiB. */
enum { CARD_TABLE_ENTRIES = 1 << 18 };
extern uint64_t *card_page_tables[CARD_TABLE_ENTRIES] __attribute__((visibility("hidden")));

/* The card ignores an address's top 16 bits, which the drivers fill with copies of bit 47. */
#define CARD_ADDRESS_MASK ((1ULL << 48) - 1)

static inline uint64_t card_page_entry(uint64_t address) {
  uint64_t *table = __atomic_load_n(&card_page_tables[address >> 30 & (CARD_TABLE_ENTRIES - 1)], __ATOMIC_ACQUIRE);
  return table ? __atomic_load_n(&table[address >> 12 & (CARD_TABLE_ENTRIES - 1)], __ATOMIC_RELAXED) : 0;
}

bool card_pages_match(uint64_t address, uint64_t bytes, uint64_t entry);

/* NULL unless all the bytes allow the access and lie side by side in this process, as those of one card_map do. */
static inline void *card_find(uint64_t address, uint64_t bytes, enum card_access wanted) {
  uint64_t entry = card_page_entry(address);
  if ((entry & wanted) != wanted) return NULL;
  if (bytes > CARD_PAGE_BYTES - address % CARD_PAGE_BYTES && !card_pages_match(address, bytes, entry)) return NULL;
  return (void *)((address & CARD_ADDRESS_MASK) + (entry & ~(uint64_t)CARD_READ_WRITE));
}

/* As card_find, but with a fault in place of NULL. */
static inline void *card_memory(uint64_t address, uint64_t bytes, enum card_access wanted) {
  void *host = card_find(address, bytes, wanted);
  if (!host) card_fault(address, bytes, wanted);
  return host;
}
