#include "card/device.h"
#include "text/word-list.h"
#include "worker/verdict.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_loaded(const char *library) {
  FILE *maps = fopen("/proc/self/maps", "r");
  if (!maps) return false;
  bool found = false;
  for (char line[WORD_SIZE]; !found && fgets(line, sizeof line, maps);) found = strstr(line, library) != NULL;
  fclose(maps);
  return found;
}

static void refuse_library(const char *name) {
  if (is_loaded(name)) fail("a simulator (%s) is loaded, so no device here is hardware", name);
}

bool is_emulator_loaded(void) { return is_loaded("/kfd-emulator.so") || is_loaded("/drm-emulator.so"); }

void refuse_simulators(void) {
  // With one of these, Mesa poses as another chip and submits nothing.
  static const char *const switches[] = {"AMD_FORCE_FAMILY", "RADV_FORCE_FAMILY", "SI_FORCE_FAMILY", NULL};
  for (const char *const *name = switches; *name; name++)
    if (getenv(*name)) fail("%s is set, so no device here is hardware", *name);

  if (is_emulator_loaded()) fail("the emulator is loaded, so no device here is hardware");
  refuse_library("noop_drm_shim");
  static const char preload[] = "LD_PRELOAD=";
  char assignment[WORD_SIZE], library[WORD_SIZE];
  for (const char *rest = request.level_env[SIMULATED]; next_word(&rest, ' ', assignment);) {
    if (strncmp(assignment, preload, strlen(preload)) != 0) continue;
    for (const char *libraries = assignment + strlen(preload); next_word(&libraries, ':', library);)
      refuse_library(basename(library));
  }
}
