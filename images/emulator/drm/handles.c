#include "drm/driver.h"
#include <stdlib.h>
#include <string.h>

void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) stop_at_gap("%zu more bytes of memory, which this machine refuses", bytes);
  return memory;
}

u32 add_handle(Handles *handles, void *object) {
  u32 handle = MAX(handles->lowest_free, 1);
  while (find_handle(handles, handle)) handle++;
  if (handle >= handles->room) {
    void **objects = allocate(2 * handle * sizeof *objects);
    if (handles->room) memcpy(objects, handles->objects, handles->room * sizeof *objects);
    free(handles->objects);
    handles->objects = objects;
    handles->room = 2 * handle;
  }
  handles->objects[handle] = object;
  handles->lowest_free = handle + 1;
  return handle;
}

void *find_handle(const Handles *handles, u32 handle) {
  return handle < handles->room ? handles->objects[handle] : NULL;
}

void *take_handle(Handles *handles, u32 handle) {
  void *object = find_handle(handles, handle);
  if (!object) return NULL;
  handles->objects[handle] = NULL;
  handles->lowest_free = MIN(handles->lowest_free, handle);
  return object;
}
