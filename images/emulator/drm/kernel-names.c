/*
 * Mesa gives the card machine code with no name. So this library is also a layer for the OpenCL loader, which notes
 * each launch. A dispatch is then one of the kernels that were launched with its size since their queue's clFinish.
 */
#include "drm/driver.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From Khronos's cl.h, cl_icd.h and cl_layer.h. */
enum { GET_KERNEL_INFO = 39, FINISH = 47, ENQUEUE_KERNEL = 59, TABLE_ENTRIES = 60 };
enum { LAYER_API_VERSION = 0x4240, KERNEL_FUNCTION_NAME = 0x1190, INVALID_VALUE = -30 };
typedef i32 GetKernelInfo(void *kernel, u32 what, size_t room, void *value, size_t *bytes);

typedef struct {
  void *queue;
  u64 items;
  char name[128];
} Launch;

static void *const *driver;
static Launch launches[256]; /* the latest first, and no two alike */
static u32 launch_count;

static void note(const Launch *launch) {
  lock_driver();
  u32 place = 0;
  while (place < launch_count && memcmp(&launches[place], launch, sizeof *launch)) place++;
  place = MIN(place, COUNT(launches) - 1);
  launch_count = MAX(launch_count, place + 1);
  memmove(launches + 1, launches, place * sizeof *launch);
  launches[0] = *launch;
  unlock_driver();
}

static i32 enqueue_kernel(void *queue, void *kernel, u32 axes, const size_t *offsets, const size_t *sizes,
                          const size_t *group_sizes, u32 waits, const void *events, void *event) {
  Launch launch = {queue, 1};
  for (u32 axis = 0; sizes && axis < MIN(axes, 3); axis++) launch.items *= sizes[axis];
  if (!((GetKernelInfo *)driver[GET_KERNEL_INFO])(kernel, KERNEL_FUNCTION_NAME, sizeof launch.name, launch.name, NULL))
    note(&launch);
  return ((__typeof__(&enqueue_kernel))driver[ENQUEUE_KERNEL])(queue, kernel, axes, offsets, sizes, group_sizes, waits,
                                                               events, event);
}

static i32 finish(void *queue) {
  i32 status = ((__typeof__(&finish))driver[FINISH])(queue);
  lock_driver();
  u32 kept = 0;
  for (u32 i = 0; i < launch_count; i++)
    if (launches[i].queue != queue) launches[kept++] = launches[i];
  launch_count = kept;
  unlock_driver();
  return status;
}

static bool is_repeat(const Launch *launch) {
  for (const Launch *later = launches; later < launch; later++)
    if (later->items == launch->items && !strcmp(later->name, launch->name)) return true;
  return false;
}

bool find_kernel_names(u64 items, char *names, size_t room) {
  size_t used = 0;
  lock_driver();
  for (u32 i = 0; i < launch_count && used < room; i++)
    if (launches[i].items == items && !is_repeat(&launches[i]))
      used += snprintf(names + used, room - used, "%s%s", used ? " or " : "", launches[i].name);
  unlock_driver();
  return used > 0;
}

EXPORT i32 clGetLayerInfo(u32 what, size_t room, void *value, size_t *bytes) {
  const u32 version = 100;
  if (what != LAYER_API_VERSION || (value && room < sizeof version)) return INVALID_VALUE;
  if (value) memcpy(value, &version, sizeof version);
  if (bytes) *bytes = sizeof version;
  return 0;
}

/* The loader fills the entries that are left empty. */
EXPORT i32 clInitLayer(u32 entries, void *const *next, u32 *own_entries, void *const **own) {
  static void *const table[TABLE_ENTRIES] = {[FINISH] = finish, [ENQUEUE_KERNEL] = enqueue_kernel};
  if (entries < TABLE_ENTRIES) return INVALID_VALUE;
  driver = next;
  *own_entries = TABLE_ENTRIES;
  *own = table;
  return 0;
}

__attribute__((constructor)) static void announce_layer(void) {
  const char *others = getenv("OPENCL_LAYERS") ?: "";
  Dl_info library;
  char *layers;
  if (!dladdr(announce_layer, &library) || strstr(others, library.dli_fname)) return;
  if (asprintf(&layers, "%s%s%s", others, *others ? ":" : "", library.dli_fname) < 0) return;
  setenv("OPENCL_LAYERS", layers, true);
  free(layers);
}
