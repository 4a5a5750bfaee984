#include "emulator.h"
#include <pthread.h>
#include <string.h>

enum {
  GFX11 = PACKED_ITEM_IDS | ARCHITECTED_SCRATCH,
  GFX12 = GFX11 | ARCHITECTED_SGPRS,
};

static const Target targets[] = {
    {"gfx801", 8, 0, 0},
    {"gfx802", 8, 0, 0},
    {"gfx803", 8, 0, 0},
    {"gfx805", 8, 0, 0},
    {"gfx810", 8, 1, 0},
    {"gfx900", 9, 0, 0},
    {"gfx902", 9, 0, 0},
    {"gfx904", 9, 0, 0},
    {"gfx906", 9, 0, 0},
    {"gfx908", 9, 0, ACCUMULATORS},
    {"gfx909", 9, 0, 0},
    {"gfx90a", 9, 0, ACCUMULATORS | PACKED_ITEM_IDS | UNIFIED_ACCUMULATORS},
    {"gfx90c", 9, 0, 0},
    {"gfx1010", 10, 1, 0},
    {"gfx1011", 10, 1, 0},
    {"gfx1012", 10, 1, 0},
    {"gfx1013", 10, 1, 0},
    {"gfx1030", 10, 3, 0},
    {"gfx1031", 10, 3, 0},
    {"gfx1032", 10, 3, 0},
    {"gfx1033", 10, 3, 0},
    {"gfx1034", 10, 3, 0},
    {"gfx1035", 10, 3, 0},
    {"gfx1036", 10, 3, 0},
    {"gfx1100", 11, 0, GFX11},
    {"gfx1101", 11, 0, GFX11},
    {"gfx1102", 11, 0, GFX11},
    {"gfx1103", 11, 0, GFX11},
    {"gfx1150", 11, 5, GFX11},
    {"gfx1151", 11, 5, GFX11},
    {"gfx1152", 11, 5, GFX11},
    {"gfx1153", 11, 5, GFX11},
    {"gfx1200", 12, 0, GFX12},
    {"gfx1201", 12, 0, GFX12},
};

Target target;

static const Target *find_target(const char *name) {
  if (!name || !*name) stop_at_gap("a card whose target is not set");
  for (size_t i = 0; i < COUNT(targets); i++)
    if (!strcmp(name, targets[i].name)) return &targets[i];
  bool old = !strncmp(name, "gfx6", 4) || !strncmp(name, "gfx7", 4);
  stop_at_gap("the instruction set of %s%s", name, old ? " (GCN 1 and 2 are not emulated)" : "");
}

void choose_target(const char *name) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (!target.name) target = *find_target(name);
  pthread_mutex_unlock(&lock);
}
