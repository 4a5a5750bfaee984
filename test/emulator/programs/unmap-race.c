// Usage: unmap-race race|careless|handler|crash. It is compiled with the address space's two files and nothing else.
#include "emulator.h"
#include "memory/address-space.h"
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ADDRESS = 0x40000000 };
static _Atomic long writes;

void stop_at_fault(const char *format, ...) { _exit(EXIT_FAULT); }
static void on_crash(int number) { _exit(42); }

// Holds on to the page for a moment, as an instruction does between its look-up and its last lane.
static void *write_for_ever(void *unused) {
  for (;;) {
    card_begin_accesses();
    volatile int *word = card_find(ADDRESS, 4, CARD_WRITE);
    if (word) writes++;
    usleep(200);
    if (word) *word = 1;
    card_end_accesses();
  }
}

static void map_and_free(bool tells_the_card) {
  pthread_create(&(pthread_t){0}, NULL, write_for_ever, NULL);
  for (int round = 0; round < 200; round++) {
    void *page = mmap(NULL, CARD_PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    card_map(ADDRESS, CARD_PAGE_BYTES, page, CARD_READ_WRITE);
    for (long seen = writes; writes == seen;) sched_yield();
    if (tells_the_card) card_unmap(ADDRESS, CARD_PAGE_BYTES);
    mprotect(page, CARD_PAGE_BYTES, PROT_NONE);
  }
}

int main(int count, char **arguments) {
  if (!strcmp(arguments[1], "race") || !strcmp(arguments[1], "careless")) return map_and_free(*arguments[1] == 'r'), 0;
  if (!strcmp(arguments[1], "handler")) signal(SIGSEGV, on_crash);
  card_begin_accesses();
  card_end_accesses();
  *(volatile int *)mmap(NULL, CARD_PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}
