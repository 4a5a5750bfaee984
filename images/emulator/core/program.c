#include "core/program.h"
#include "core/decode.h"
#include "core/stop.h"
#include "memory/address-space.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { INSTRUCTION_BUCKETS = 4096, PROGRAM_BUCKETS = 1024 };

typedef struct Entry {
  Instruction instruction;
  struct Entry *same_bucket, *older;
} Entry;

struct Program {
  u64 entry;
  bool wave32;
  u32 users; /* the dispatches, and the list of programs */
  Program *same_bucket;
  Entry *newest;
  Entry *_Atomic buckets[INSTRUCTION_BUCKETS]; /* read without the lock */
};

static Program *programs[PROGRAM_BUCKETS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) stop_at_fault("the host has no memory left for decoded instructions");
  return memory;
}

static bool code_is_unchanged(const Program *program) {
  for (const Entry *entry = program->newest; entry; entry = entry->older) {
    const Instruction *instruction = &entry->instruction;
    const void *code = card_find(instruction->address, instruction->size, CARD_READ);
    if (!code || memcmp(code, instruction->words, instruction->size)) return false;
  }
  return true;
}

static void drop_user(Program *program) {
  if (--program->users) return;
  for (Entry *entry = program->newest, *older; entry; entry = older) {
    older = entry->older;
    free(entry->instruction.plan);
    free(entry);
  }
  free(program);
}

Program *acquire_program(u64 entry, bool wave32) {
  card_begin_accesses();
  pthread_mutex_lock(&lock);
  Program **link = &programs[(entry >> 8 ^ entry >> 18) % PROGRAM_BUCKETS];
  while (*link && (*link)->entry != entry) link = &(*link)->same_bucket;
  Program *program = *link;
  if (!program || program->wave32 != wave32 || !code_is_unchanged(program)) {
    Program *stale = program;
    *link = program = allocate(sizeof *program);
    program->entry = entry;
    program->wave32 = wave32;
    program->users = 1;
    program->same_bucket = stale ? stale->same_bucket : NULL;
    if (stale) drop_user(stale);
  }
  program->users++;
  pthread_mutex_unlock(&lock);
  card_end_accesses();
  return program;
}

void release_program(Program *program) {
  pthread_mutex_lock(&lock);
  drop_user(program);
  pthread_mutex_unlock(&lock);
}

static Entry *search(Entry *entry, u64 address) {
  while (entry && entry->instruction.address != address) entry = entry->same_bucket;
  return entry;
}

static void read_and_decode(Wave *wave, Instruction *instruction) {
  u64 address = instruction->address;
  if (address % 4 || !card_find(address, 4, CARD_READ)) stop_at_fault("no code lies at 0x%lx", address);
  /* The size is not known yet, and a short instruction may be the last thing that is mapped. */
  u32 words = 0;
  for (const u32 *word; words < MOST_INSTRUCTION_WORDS && (word = card_find(address + 4 * words, 4, CARD_READ));)
    instruction->words[words++] = *word;
  wave->instruction = instruction;
  use_float_mode(wave, FLOATS_EXACT);
  if (!decode_instruction(instruction, wave->lanes == 32)) stop_at_unknown_instruction();
  if (instruction->size > 4 * words) stop_at_fault("the code ends within an instruction");
}

Instruction *find_instruction(Program *program, Wave *wave, u64 address) {
  Entry *_Atomic *bucket = &program->buckets[address / 4 % INSTRUCTION_BUCKETS];
  Entry *entry = search(*bucket, address);
  if (entry) return &entry->instruction;
  pthread_mutex_lock(&lock);
  entry = search(*bucket, address);
  if (!entry) {
    entry = allocate(sizeof *entry);
    entry->instruction.address = address;
    read_and_decode(wave, &entry->instruction);
    entry->same_bucket = *bucket;
    entry->older = program->newest;
    *bucket = program->newest = entry;
  }
  pthread_mutex_unlock(&lock);
  return &entry->instruction;
}
