/* The simulated card. Each generation's values are in profiles/simulators/kfd.yaml. */
#include "simulator.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct card card;
static bool present;

static _Noreturn void reject(const char *name, const char *example) {
  fprintf(stderr, "KFD simulator: %s must be set to a value such as %s\n", name, example);
  _exit(2);
}

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

static void read_card(void) {
  const char *target = variable("GPUENV_KFD_TARGET");
  if (!*target) return;

  /* In a target's name the last two characters are hexadecimal digits, and what precedes them is decimal. */
  const char *format = strlen(target) == strlen("gfx803") ? "gfx%1u%1x%1x%c" : "gfx%2u%1x%1x%c";
  char excess;
  if (sscanf(target, format, &card.major, &card.minor, &card.stepping, &excess) != 3)
    reject("GPUENV_KFD_TARGET", "gfx803");
  if (sscanf(variable("GPUENV_KFD_PCI"), "%4x:%2x%c", &card.pci_device, &card.pci_revision, &excess) != 2)
    reject("GPUENV_KFD_PCI", "67df:e7 (the device ID and revision)");
  if (sscanf(variable("GPUENV_KFD_FAMILY"), "%u%c", &card.family, &excess) != 1) reject("GPUENV_KFD_FAMILY", "130");
  const char *revision = variable("GPUENV_KFD_CHIP_REVISION");
  if (*revision && (sscanf(revision, "%u%c", &card.chip_revision, &excess) != 1 || card.chip_revision > 15))
    reject("GPUENV_KFD_CHIP_REVISION", "2");
  present = true;
}

const struct card *simulated_card(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_card);
  return present ? &card : NULL;
}
