#include "memory/address-space.h"
#include "emulator.h"
#include "memory/accessors.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

uint64_t *card_page_tables[CARD_TABLE_ENTRIES];

static uint64_t *table_for(uint64_t address, bool creates) {
  uint64_t **slot = &card_page_tables[address >> 30 & (CARD_TABLE_ENTRIES - 1)];
  uint64_t *table = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
  if (table || !creates) return table;
  size_t bytes = CARD_TABLE_ENTRIES * sizeof *table;
  uint64_t *fresh = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (fresh == MAP_FAILED) stop_at_fault("no memory for the card's page tables: %s", strerror(errno));
  if (__atomic_compare_exchange_n(slot, &table, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) return fresh;
  munmap(fresh, bytes);
  return table;
}

/* Returns whether a page was mapped before. Entries that do not change are not written, and so cost no memory. */
static bool set_entries(uint64_t address, uint64_t bytes, uint64_t entry) {
  bool replaced = false;
  for (uint64_t pages = (bytes + CARD_PAGE_BYTES - 1) / CARD_PAGE_BYTES; pages;) {
    uint64_t first = address / CARD_PAGE_BYTES % CARD_TABLE_ENTRIES, *table = table_for(address, entry);
    uint64_t count = pages < CARD_TABLE_ENTRIES - first ? pages : CARD_TABLE_ENTRIES - first;
    for (uint64_t i = first; table && i < first + count; i++) {
      uint64_t old = __atomic_load_n(&table[i], __ATOMIC_RELAXED);
      if (old == entry) continue;
      replaced |= old != 0;
      __atomic_store_n(&table[i], entry, __ATOMIC_RELAXED);
    }
    pages -= count;
    address += count * CARD_PAGE_BYTES;
  }
  return replaced;
}

void card_map(uint64_t address, uint64_t bytes, void *host, enum card_access allowed) {
  uint64_t distance = (uintptr_t)host - (address & CARD_ADDRESS_MASK);
  if (distance % CARD_PAGE_BYTES) stop_at_fault("a mapping at 0x%" PRIx64 " is not aligned to pages", address);
  if (set_entries(address, bytes, distance | allowed)) wait_for_accessors();
}

void card_unmap(uint64_t address, uint64_t bytes) {
  if (set_entries(address, bytes, 0)) wait_for_accessors();
}

static uint64_t next_page(uint64_t address) { return (address | (CARD_PAGE_BYTES - 1)) + 1; }

bool card_pages_match(uint64_t address, uint64_t bytes, uint64_t entry) {
  address &= CARD_ADDRESS_MASK;
  if (bytes > CARD_ADDRESS_MASK + 1 - address) return false;
  for (uint64_t page = next_page(address); page < address + bytes; page += CARD_PAGE_BYTES)
    if (card_page_entry(page) != entry) return false;
  return true;
}

void card_fault(uint64_t address, uint64_t bytes, enum card_access wanted) {
  uint64_t page = address;
  while (page - address < bytes && (card_page_entry(page) & wanted) == wanted) page = next_page(page);
  const char *reason = "where the card has no memory";
  if (page - address >= bytes) reason = "across the end of a buffer";
  else if (card_page_entry(page) & CARD_READ) reason = "where the card may only read";
  stop_at_fault("%s of %" PRIu64 " bytes at 0x%" PRIx64 ", %s", wanted & CARD_WRITE ? "a write" : "a read", bytes,
                address, reason);
}

/* How many of the bytes lie side by side in this process; a page's worth at least. */
static uint64_t piece_at(uint64_t address, uint64_t bytes) {
  uint64_t entry = card_page_entry(address), length = CARD_PAGE_BYTES - address % CARD_PAGE_BYTES;
  while (entry && length < bytes && card_page_entry(address + length) == entry) length += CARD_PAGE_BYTES;
  return length < bytes ? length : bytes;
}

void card_read(uint64_t address, void *to, uint64_t bytes) {
  for (uint64_t done = 0, piece; done < bytes; done += piece) {
    piece = piece_at(address + done, bytes - done);
    memmove((char *)to + done, card_memory(address + done, piece, CARD_READ), piece);
  }
}

void card_write(uint64_t address, const void *from, uint64_t bytes) {
  for (uint64_t done = 0, piece; done < bytes; done += piece) {
    piece = piece_at(address + done, bytes - done);
    memmove(card_memory(address + done, piece, CARD_WRITE), (const char *)from + done, piece);
  }
}
