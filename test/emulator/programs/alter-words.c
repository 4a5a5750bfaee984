// Preloaded ahead of a Mesa driver. Before each submission it changes words in the card's buffers, as
// ALTER="MASK OLD NEW" says in hexadecimal: where the bits of MASK are OLD, they become NEW. Of buffers it takes only
// those with ALTER_NEAR in their first 4 MiB: by default s_endpgm, so that machine code is altered and data is not.
#include <dlfcn.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

// From the kernel's drm.h and amdgpu_drm.h. A request's first 64 bits hold the size, handle or offset.
enum { GEM_CLOSE = 0x09, GEM_CREATE = 0x40, GEM_MMAP = 0x41, SUBMIT = 0x44, MOST_BUFFERS = 4096, MOST_BYTES = 1 << 22 };
static uint64_t sizes[MOST_BUFFERS];
static int (*next_ioctl)(int, unsigned long, ...);

static void alter(int device, uint32_t handle) {
  uint32_t mask, old, new, near = strtoul(getenv("ALTER_NEAR") ?: "bf810000", NULL, 16);
  sscanf(getenv("ALTER"), "%x %x %x", &mask, &old, &new);
  uint64_t offset = handle, bytes = sizes[handle] < MOST_BYTES ? sizes[handle] : MOST_BYTES;
  if (next_ioctl(device, _IOWR('d', GEM_MMAP, uint64_t), &offset) != 0) return;
  uint32_t *words = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, device, offset);
  if (memmem(words, bytes, &near, sizeof near))
    for (uint64_t i = 0; i < bytes / 4; i++)
      if ((words[i] & mask) == old) words[i] ^= old ^ new;
  munmap(words, bytes);
}

int ioctl(int device, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  next_ioctl = dlsym(RTLD_NEXT, "ioctl");
  int number = _IOC_TYPE(request) == 'd' ? _IOC_NR(request) : 0;
  uint64_t size = number == GEM_CREATE ? *(uint64_t *)argument : 0;
  if (number == GEM_CLOSE) sizes[*(uint32_t *)argument] = 0;
  for (uint32_t handle = 0; number == SUBMIT && handle < MOST_BUFFERS; handle++)
    if (sizes[handle]) alter(device, handle);
  int result = next_ioctl(device, request, argument);
  if (size && result == 0) sizes[*(uint32_t *)argument] = size;
  return result;
}
