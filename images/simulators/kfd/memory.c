/* Both device nodes are one sparse file in memory, so ROCm's mmap calls need no help: each gets a range of it. */
#include "simulator.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEVICE_BYTES (1ULL << 56)
#define ALIGNMENT (1ULL << 16)

static atomic_int device = -1;
static struct stat identity;
static _Atomic uint64_t video_memory_used;

static void create_device(void) {
  int file = memfd_create("kfd-device", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, DEVICE_BYTES) || fstat(file, &identity)) {
    perror("KFD simulator: cannot create the card's memory");
    _exit(1);
  }
  device = file;
}

int device_open(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, create_device);
  return fcntl(device, F_DUPFD_CLOEXEC, 0);
}

/* By inode, because libdrm works on a duplicate of the descriptor that it is given. */
bool is_device(int descriptor) {
  struct stat file;
  return device >= 0 && !fstat(descriptor, &file) && file.st_dev == identity.st_dev && file.st_ino == identity.st_ino;
}

uint64_t device_reserve(uint64_t bytes) {
  static _Atomic uint64_t next = ALIGNMENT;
  return atomic_fetch_add(&next, (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

static uint64_t video_bytes(const struct allocation *allocation) {
  return allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM ? allocation->bytes : 0;
}

uint64_t video_memory_left(void) {
  uint64_t used = video_memory_used;
  return used < VIDEO_MEMORY_BYTES ? VIDEO_MEMORY_BYTES - used : 0;
}

int memory_allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *request) {
  struct allocation *allocation = malloc(sizeof *allocation);
  if (!allocation) return ENOMEM;
  if (!(request->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR)) request->mmap_offset = device_reserve(request->size);
  *allocation = (struct allocation){request->va_addr, request->size, request->flags, device, request->mmap_offset};
  int error = card_allocate(allocation);
  if (error) {
    free(allocation);
    return error;
  }
  video_memory_used += video_bytes(allocation);
  request->handle = (uintptr_t)allocation;
  return 0;
}

int memory_free(const struct kfd_ioctl_free_memory_of_gpu_args *request) {
  struct allocation *allocation = (void *)request->handle;
  card_free(allocation);
  video_memory_used -= video_bytes(allocation);
  if (!(allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR))
    fallocate(device, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, allocation->offset, allocation->bytes);
  free(allocation);
  return 0;
}

/* The request to unmap has the same fields. */
int memory_set_mapped(struct kfd_ioctl_map_memory_to_gpu_args *request, bool is_mapped) {
  card_set_mapped((void *)request->handle, is_mapped);
  request->n_success = request->n_devices;
  return 0;
}
