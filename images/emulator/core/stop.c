#include "core/stop.h"
#include "core/disassembler.h"
#include "core/group.h"
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

_Thread_local const Wave *running_wave;

void label_kernel(const Dispatch *dispatch, char label[KERNEL_LABEL_BYTES]) {
  if (dispatch->kernel_name) snprintf(label, KERNEL_LABEL_BYTES, "kernel %s", dispatch->kernel_name);
  else snprintf(label, KERNEL_LABEL_BYTES, "the kernel at 0x%lx", dispatch->entry);
}

/* With no `what`, the wave's instruction itself is what is wrong. */
static _Noreturn void stop(int status, const char *what) {
  static atomic_flag stopping = ATOMIC_FLAG_INIT;
  while (atomic_flag_test_and_set(&stopping)) pause();
  char place[1024] = "", text[MOST_TEXT_BYTES] = "", kernel[KERNEL_LABEL_BYTES];
  const Wave *wave = running_wave;
  if (wave) {
    const Instruction *instruction = wave->instruction;
    u64 address = instruction ? instruction->address : wave->dispatch->entry;
    i64 offset = address - wave->dispatch->entry;
    if (instruction && what) describe_instruction(instruction, wave->lanes == 32, text);
    label_kernel(wave->dispatch, kernel);
    const u32 *id = wave->group->id;
    snprintf(place, sizeof place, "%s%s at 0x%lx (byte %ld of %s, work-group %u,%u,%u, %s)", *text ? ", in " : "", text,
             address, offset, kernel, id[0], id[1], id[2], target.name);
    if (!what) describe_instruction(instruction, wave->lanes == 32, text);
  }
  /* The program's exit handlers would wait for the card, so only its output is saved. */
  if (!ftrylockfile(stdout)) fflush(stdout);
  dprintf(STDERR_FILENO, "gpuenv-emulator: %s: %s%s%s\n", status == EXIT_GAP ? "unsupported" : "fault",
          what ?: "instruction ", what ? "" : text, place);
  _exit(status);
}

#define FORMAT_ARGUMENTS(what, format)            \
  char what[512];                                 \
  va_list arguments;                              \
  va_start(arguments, format);                    \
  vsnprintf(what, sizeof what, format, arguments); \
  va_end(arguments)

void stop_at_gap(const char *format, ...) {
  FORMAT_ARGUMENTS(what, format);
  stop(EXIT_GAP, what);
}

void stop_at_fault(const char *format, ...) {
  FORMAT_ARGUMENTS(what, format);
  stop(EXIT_FAULT, what);
}

void stop_at_unknown_instruction(void) { stop(EXIT_GAP, NULL); }
