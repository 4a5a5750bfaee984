/* The libc calls through which libdrm reaches the kernel. What is not named here goes on to Mesa's shim. */
#include "drm/driver.h"
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

/* The look-up is kept, since an allocator calls mmap and dlsym may allocate. */
#define NEXT(function)                                                                                                 \
  ({                                                                                                                   \
    static __typeof__(&function) next;                                                                                 \
    next ? next : (next = dlsym(RTLD_NEXT, #function));                                                                \
  })

enum { NOT_OURS = -1 };

/* Only the number is compared: the size in a request differs between versions of the kernel's headers. */
#define DRM(name) _IOC_NR(DRM_IOCTL_##name)

static int drm_ioctl(unsigned number, void *argument) {
  switch (number) {
  /* The shim's answer too, but it complains on standard error. */
  case DRM(GET_CAP):
    return ((struct drm_get_cap *)argument)->capability == DRM_CAP_ADDFB2_MODIFIERS ? EINVAL : NOT_OURS;

  case DRM(AMDGPU_GEM_CREATE): return create_buffer(argument);
  case DRM(AMDGPU_GEM_USERPTR): return adopt_pages(argument);
  case DRM(AMDGPU_GEM_MMAP): return tell_file_offset(argument);
  case DRM(AMDGPU_GEM_VA): return change_mapping(argument);
  case DRM(GEM_CLOSE): return close_buffer(argument);

  case DRM(AMDGPU_CTX): return manage_context(argument);
  case DRM(AMDGPU_CS): return submit(argument);
  case DRM(AMDGPU_WAIT_CS): return wait_for_submission(argument);
  case DRM(AMDGPU_GEM_WAIT_IDLE): return wait_for_buffer(argument);
  /* The shim would report success with nothing done. Mesa uses neither. */
  case DRM(AMDGPU_WAIT_FENCES):
  case DRM(AMDGPU_FENCE_TO_HANDLE): stop_at_gap("the amdgpu ioctl 0x%x at %p", number, argument);

  case DRM(SYNCOBJ_CREATE): return create_sync(argument);
  case DRM(SYNCOBJ_DESTROY): return destroy_sync(argument);
  case DRM(SYNCOBJ_RESET): return reset_syncs(argument);
  case DRM(SYNCOBJ_SIGNAL): return signal_syncs(argument);
  case DRM(SYNCOBJ_TIMELINE_SIGNAL): return signal_points(argument);
  case DRM(SYNCOBJ_QUERY): return query_points(argument);
  case DRM(SYNCOBJ_WAIT): return wait_for_syncs(argument);
  case DRM(SYNCOBJ_TIMELINE_WAIT): return wait_for_points(argument);
  case DRM(SYNCOBJ_TRANSFER): return transfer_sync(argument);
  case DRM(SYNCOBJ_HANDLE_TO_FD): return export_sync(argument);
  case DRM(SYNCOBJ_FD_TO_HANDLE): return import_sync(argument);
  default: return NOT_OURS;
  }
}

EXPORT int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);

  int error = NOT_OURS;
  bool is_merge = (u32)request == SYNC_IOC_MERGE;
  if (is_merge || _IOC_TYPE(request) == DRM_IOCTL_BASE) {
    choose_target(getenv("GPUENV_GFX") ?: "a card that GPUENV_GFX does not name");
    lock_driver();
    error = is_merge ? merge_sync_files(descriptor, argument) : drm_ioctl(_IOC_NR(request), argument);
    unlock_driver();
  }
  if (error == NOT_OURS) return NEXT(ioctl)(descriptor, request, argument);
  if (!error) return 0;
  errno = error;
  return -1;
}

EXPORT void *mmap(void *address, size_t bytes, int protection, int flags, int descriptor, off_t offset) {
  int file = buffers_file(offset);
  return NEXT(mmap)(address, bytes, protection, flags, file >= 0 ? file : descriptor, offset);
}
EXPORT void *mmap64(void *address, size_t bytes, int protection, int flags, int descriptor, off64_t offset)
    __attribute__((alias("mmap")));
