/*
 * Buffer objects are ranges of one sparse file in memory, so they cost nothing until they are written. The shim's own
 * file ends at 4 GiB. As in the kernel, a buffer and its mappings outlive the work that was submitted while it lived.
 */
#include "drm/driver.h"
#include "memory/address-space.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* No real file is this long, so the offset alone tells an mmap of a buffer from any other. */
#define FIRST_OFFSET (1ULL << 60)
#define FILE_BYTES (1ULL << 61)

typedef struct {
  Job release;
  u8 *memory;
  u64 bytes;
  u64 offset; /* 0 for the program's own pages */
  u32 mappings;
} Buffer;

typedef struct {
  Job job;
  u64 address, bytes;
  u8 *memory; /* NULL to unmap */
  enum card_access allowed;
} MappingJob;

static Handles buffers;
static int file = -1;

int buffers_file(u64 offset) { return offset >= FIRST_OFFSET && offset < FILE_BYTES ? file : -1; }

static u32 add_buffer(Buffer contents) {
  Buffer *buffer = allocate(sizeof *buffer);
  *buffer = contents;
  return add_handle(&buffers, buffer);
}

int create_buffer(union drm_amdgpu_gem_create *request) {
  static u64 next_offset = FIRST_OFFSET;
  if (file < 0 && ((file = memfd_create("card-memory", MFD_CLOEXEC)) < 0 || ftruncate(file, FILE_BYTES))) return errno;
  u64 bytes = (request->in.bo_size + CARD_PAGE_BYTES - 1) & -(u64)CARD_PAGE_BYTES;
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, file, next_offset);
  if (memory == MAP_FAILED) return ENOMEM;
  *request = (union drm_amdgpu_gem_create){
      .out.handle = add_buffer((Buffer){.memory = memory, .bytes = bytes, .offset = next_offset})};
  next_offset += bytes;
  return 0;
}

int adopt_pages(struct drm_amdgpu_gem_userptr *request) {
  if ((request->addr | request->size) % CARD_PAGE_BYTES) return EINVAL;
  request->handle = add_buffer((Buffer){.memory = (u8 *)request->addr, .bytes = request->size});
  return 0;
}

static void release(Job *job) {
  Buffer *buffer = (Buffer *)job;
  if (!buffer->offset) return;
  if (!buffer->mappings) munmap(buffer->memory, buffer->bytes);
  /* A mapping that the driver left in place must not come to name other memory of the program's. */
  else mmap(buffer->memory, buffer->bytes, PROT_NONE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, buffer->offset, buffer->bytes);
}

int close_buffer(struct drm_gem_close *request) {
  Buffer *buffer = take_handle(&buffers, request->handle);
  if (!buffer) return EINVAL;
  buffer->release = (Job){release, all_jobs_so_far()};
  add_job(MAPPING_RING, &buffer->release);
  return 0;
}

int tell_file_offset(union drm_amdgpu_gem_mmap *request) {
  Buffer *buffer = find_handle(&buffers, request->in.handle);
  if (!buffer) return ENOENT;
  if (!buffer->offset) return EPERM;
  request->out.addr_ptr = buffer->offset;
  return 0;
}

void *buffer_bytes(u32 handle, u64 offset, u64 bytes) {
  Buffer *buffer = find_handle(&buffers, handle);
  return buffer && offset <= buffer->bytes && bytes <= buffer->bytes - offset ? buffer->memory + offset : NULL;
}

static void apply_mapping(Job *job) {
  const MappingJob *mapping = (MappingJob *)job;
  if (mapping->memory) card_map(mapping->address, mapping->bytes, mapping->memory, mapping->allowed);
  else card_unmap(mapping->address, mapping->bytes);
}

/* The unbound parts of a sparse buffer (PRT) stay unmapped, so an access to one is a fault. */
int change_mapping(struct drm_amdgpu_gem_va *request) {
  bool maps = request->operation == AMDGPU_VA_OP_MAP || request->operation == AMDGPU_VA_OP_REPLACE;
  u8 *memory = NULL;
  if (maps && !(request->flags & AMDGPU_VM_PAGE_PRT) &&
      !(memory = buffer_bytes(request->handle, request->offset_in_bo, request->map_size)))
    return EINVAL;

  Buffer *buffer = find_handle(&buffers, request->handle);
  if (buffer) buffer->mappings += (memory != NULL) - (request->operation == AMDGPU_VA_OP_UNMAP);

  MappingJob *mapping = allocate(sizeof *mapping);
  *mapping = (MappingJob){{apply_mapping}, request->va_address, request->map_size, memory,
                          request->flags & AMDGPU_VM_PAGE_WRITEABLE ? CARD_READ_WRITE : CARD_READ};
  if (request->operation != AMDGPU_VA_OP_MAP) mapping->job.after = all_jobs_so_far();
  add_job(MAPPING_RING, &mapping->job);
  return 0;
}
