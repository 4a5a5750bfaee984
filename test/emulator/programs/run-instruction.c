// Usage: run-instruction TARGET < CASES. It is linked with the emulator's objects, by one-instruction.ts.
// A case is a line: LANES BY_LANE, five words of code, then PLACE=VALUE for each word of state that it sets.
// Each gives a line with what changed, or with how it stopped.
#include "core/decode.h"
#include "memory/access.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define MEMORY_ADDRESS 0x1fffff000ULL
enum { PAGE_WORDS = 1024, LDS_WORDS = 1024, MAIN_WORDS = 128 * PAGE_WORDS, MEMORY_WORDS = MAIN_WORDS + 3 * PAGE_WORDS };

static Wave wave;
static _Alignas(4096) u32 lds[LDS_WORDS + 16], memory[MEMORY_WORDS + PAGE_WORDS];
static u32 before[4][MEMORY_WORDS];
static const char kinds[] = "svlm";
static const u32 counts[] = {SGPR_COUNT, 32 * MOST_LANES, LDS_WORDS + 16, MEMORY_WORDS - PAGE_WORDS};

// The pages after the main buffer follow it on the card, but not in this process.
static u32 *word_at(int kind, u32 index) {
  u32 *const starts[] = {wave.sgpr, wave.vgpr[0], lds, memory + (index < MAIN_WORDS ? 0 : PAGE_WORDS)};
  return starts[kind] + index;
}

static void map_memory(void) {
  card_map(MEMORY_ADDRESS, 4 * MAIN_WORDS, memory, CARD_READ_WRITE);
  for (u32 page = 0; page < 3; page++) {
    u32 index = MAIN_WORDS + page * PAGE_WORDS;
    card_map(MEMORY_ADDRESS + 4 * index, 4096, word_at(3, index), page == 1 ? CARD_READ : CARD_READ_WRITE);
  }
  mprotect(word_at(3, MAIN_WORDS + 2 * PAGE_WORDS), 4096, PROT_NONE);
}

static bool find_no_window(const Wave *wave, const Access *access, enum card_access wanted, Window *window) {
  return false;
}

static void take_shortcuts_away(Instruction *instruction) {
  static Space space;
  void *execute = instruction->execute;
  if (execute != execute_load && execute != execute_store && execute != execute_atomic) return;
  Access *access = instruction->plan;
  space = (Space){access->space->locate, find_no_window};
  access->space = &space;
}

static void run_case(char *line) {
  static const Dispatch dispatch = {
      .scratch_base = MEMORY_ADDRESS, .shared_aperture = 1ULL << 48, .private_aperture = 2ULL << 48};
  Instruction instruction = {0};
  u32 host_mode = 0;
  wave.lanes = strtoul(line, &line, 0);
  bool by_lane = strtoul(line, &line, 0);
  for (int i = 0; i < MOST_INSTRUCTION_WORDS; i++) instruction.words[i] = strtoul(line, &line, 0);
  for (char letter; (letter = *++line) && letter != '\n';) {
    int kind = letter == 's' ? 0 : letter == 'v' ? 1 : letter == 'l' ? 2 : 3;
    u32 index = strtoul(line + 1, &line, 0);
    before[kind][index] = *word_at(kind, index) = strtoul(line + 1, &line, 0);
  }
  wave.all_lanes = ~0ULL >> (64 - wave.lanes);
  wave.lds = (u8 *)lds;
  wave.lds_bytes = 4 * LDS_WORDS;
  wave.dispatch = &dispatch;
  wave.host_mode = &host_mode;
  set_wave_mode(&wave, 0xf0);
  if (!decode_instruction(&instruction, wave.lanes == 32)) stop_at_gap("this instruction");
  if (by_lane) take_shortcuts_away(&instruction);
  card_begin_accesses();
  instruction.execute(&wave, &instruction);
  card_end_accesses();
  for (int kind = 0; kind < 4; kind++)
    for (u32 i = 0; i < counts[kind]; i++)
      if (*word_at(kind, i) != before[kind][i]) printf("%c%u=%u ", kinds[kind], i, *word_at(kind, i));
  printf("\n");
  fflush(stdout);
}

int main(int count, char **arguments) {
  choose_target(arguments[1]);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  for (int kind = 1; kind < 4; kind++)
    for (u32 i = 0; i < counts[kind]; i++) before[kind][i] = *word_at(kind, i) = ((0xdu - kind) << 28) + 4 * i;
  map_memory();
  for (int wave32 = 0; wave32 <= (target.generation >= 10); wave32++) // loads LLVM once for all cases
    disassemble((u32[MOST_INSTRUCTION_WORDS]){0}, wave32, (char[MOST_TEXT_BYTES]){0});
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, stdin) > 0; fflush(stdout)) {
    if (!fork()) run_case(line), _exit(0);
    int status;
    wait(&status);
    if (WIFSIGNALED(status)) printf("signal %d\n", WTERMSIG(status));
  }
}
