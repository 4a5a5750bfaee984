#include "core/settings.h"
#include "emulator.h"
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static Settings chosen;

static u32 read_number(const char *variable, u32 least, u32 most, u32 unset) {
  const char *text = getenv(variable);
  if (!text || !*text) return unset;
  char *end;
  long long number = strtoll(text, &end, 0);
  if (*end || number < least || number > most)
    stop_at_gap("%s=%.40s; set it to a number from %u to %u", variable, text, least, most);
  return number;
}

static void read_settings(void) {
  cpu_set_t allowed;
  long cores = sched_getaffinity(0, sizeof allowed, &allowed) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&allowed);
  chosen.threads = read_number("GPUENV_EMULATOR_THREADS", 1, MOST_THREADS, MIN(MAX(cores, 1), MOST_THREADS));
  chosen.trace = read_number("GPUENV_EMULATOR_TRACE", 0, 2, 0);
  chosen.fill = read_number("GPUENV_EMULATOR_FILL", 0, UINT32_MAX, 0x7ff8dead);
}

const Settings *settings(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_settings);
  return &chosen;
}
