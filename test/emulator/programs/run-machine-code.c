/*
 * run-machine-code TARGET LANES ITEMS GROUPS FILE: runs the kernels in FILE, which start every 1024 bytes. At each
 * s_sendmsg(MSG_INTERRUPT) it prints the wave's first registers as a line of JSON.
 *
 * A kernel has the address of 1 MiB of zeros in s[8:9], its group's ID in s10 (gfx12: ttmp9), 64 KiB of local memory,
 * and the default mode of OpenCL: rounding to nearest, with denormals.
 */
#include "core/stop.h"
#include "memory/address-space.h"
#include <stdio.h>
#include <stdlib.h>

enum { KERNEL_BYTES = 1024, AREA_BYTES = 1 << 20, SHOWN_REGISTERS = 8 };
static const u64 code_address = 0x100000000, data_address = 0x200000000;

static void print_words(const char *name, u32 index, const u32 *words, u32 count) {
  printf("\"");
  printf(name, index);
  printf("\":");
  for (u32 i = 0; i < count; i++) printf("%c%u", i ? ',' : '[', words[i]);
  printf("],");
}

static void print_registers(void *context, u32 payload) {
  const Wave *wave = running_wave;
  flockfile(stdout);
  printf("{");
  for (u32 i = 0; i < SHOWN_REGISTERS; i++) {
    print_words("v%u", i, wave->vgpr[i], wave->lanes);
    print_words("s%u", i, &wave->sgpr[i], 1);
  }
  for (u32 i = 0; i < 2; i++) {
    print_words(i ? "vcc_hi" : "vcc_lo", 0, &wave->sgpr[VCC + i], 1);
    print_words(i ? "exec_hi" : "exec_lo", 0, &wave->sgpr[EXEC + i], 1);
  }
  printf("\"m0\":[%u],\"scc\":[%d]}\n", payload, wave->scc);
  funlockfile(stdout);
}

int main(int count, char **arguments) {
  static u8 code[AREA_BYTES] __attribute__((aligned(4096))), data[AREA_BYTES] __attribute__((aligned(4096)));
  FILE *file = count == 6 ? fopen(arguments[5], "r") : NULL;
  if (!file) return 2;
  size_t bytes = fread(code, 1, sizeof code, file);
  choose_target(arguments[1]);
  card_map(code_address, sizeof code, code, CARD_READ);
  card_map(data_address, sizeof data, data, CARD_READ_WRITE);
  Dispatch dispatch = {
      .kernel_name = "snippet",
      .rsrc1 = 15 | 0xf0 << 12 | 1 << 21 | 1 << 23,
      .rsrc2 = 10 << 1 | 1 << 7,
      .user_sgprs = {[8] = (u32)data_address, data_address >> 32},
      .wave32 = atoi(arguments[2]) == 32,
      .group_size = {atoi(arguments[3]), 1, 1},
      .end_group = {atoi(arguments[4]), 1, 1},
      .lds_bytes = 65536,
      .shared_aperture = 1ULL << 48,
      .private_aperture = 2ULL << 48,
      .interrupt = print_registers,
  };
  for (dispatch.entry = code_address; dispatch.entry < code_address + bytes; dispatch.entry += KERNEL_BYTES)
    run_dispatch(&dispatch);
}
