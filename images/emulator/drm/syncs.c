/* Sync objects, which are Vulkan's fences and semaphores, and the files that carry them within this process. */
#include "drm/driver.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* A point's fence includes those of the points before it. A binary object has at most one, numbered 0. */
typedef struct Point {
  u64 number;
  Fence fence;
  struct Point *earlier;
} Point;

typedef struct {
  Point *latest;
  u32 users;
} Sync;

static Handles syncs;

static void free_points(Point **points) {
  for (Point *point; (point = *points); free(point)) *points = point->earlier;
}

static void put_fence(Sync *sync, u64 number, const Fence *fence) {
  if (!number) free_points(&sync->latest);
  Point *point = allocate(sizeof *point);
  *point = (Point){number, *fence, sync->latest};
  if (point->earlier) {
    point->number = MAX(number, point->earlier->number);
    merge_fence(&point->fence, &point->earlier->fence);
  }
  sync->latest = point;
  /* The latest signalled point answers for all before it. */
  while (point && !is_signalled(&point->fence)) point = point->earlier;
  if (point) free_points(&point->earlier);
  announce_change();
}

/* NULL if nothing that signals this point has been submitted yet. */
static const Fence *find_fence(const Sync *sync, u64 number) {
  const Point *point = sync->latest;
  if (!point || point->number < number) return NULL;
  while (number && point->earlier && point->earlier->number >= number) point = point->earlier;
  return &point->fence;
}

int set_point(u32 handle, u64 point, const Fence *fence) {
  Sync *sync = find_handle(&syncs, handle);
  if (sync) put_fence(sync, point, fence);
  return sync ? 0 : ENOENT;
}

int merge_point(Fence *into, u32 handle, u64 point, u32 flags) {
  for (const Sync *sync; (sync = find_handle(&syncs, handle)); await_change(FOREVER)) {
    const Fence *fence = find_fence(sync, point);
    if (fence) merge_fence(into, fence);
    if (fence || !(flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT)) return fence ? 0 : EINVAL;
  }
  return ENOENT;
}

int create_sync(struct drm_syncobj_create *request) {
  Sync *sync = allocate(sizeof *sync);
  sync->users = 1;
  if (request->flags & DRM_SYNCOBJ_CREATE_SIGNALED) put_fence(sync, 0, &(Fence){0});
  request->handle = add_handle(&syncs, sync);
  return 0;
}

int destroy_sync(struct drm_syncobj_destroy *request) {
  Sync *sync = take_handle(&syncs, request->handle);
  if (!sync) return EINVAL;
  if (--sync->users) return 0;
  free_points(&sync->latest);
  free(sync);
  return 0;
}

static u32 nth_handle(u64 handles, u32 index) { return ((const u32 *)handles)[index]; }
static u64 nth_point(u64 points, u32 index) { return points ? ((const u64 *)points)[index] : 0; }

int reset_syncs(struct drm_syncobj_array *request) {
  for (u32 i = 0; i < request->count_handles; i++) {
    Sync *sync = find_handle(&syncs, nth_handle(request->handles, i));
    if (!sync) return ENOENT;
    free_points(&sync->latest);
  }
  return 0;
}

int signal_points(struct drm_syncobj_timeline_array *request) {
  int error = 0;
  for (u32 i = 0; i < request->count_handles && !error; i++)
    error = set_point(nth_handle(request->handles, i), nth_point(request->points, i), &(Fence){0});
  return error;
}

int signal_syncs(struct drm_syncobj_array *request) {
  return signal_points(&(struct drm_syncobj_timeline_array){request->handles, 0, request->count_handles});
}

int query_points(struct drm_syncobj_timeline_array *request) {
  for (u32 i = 0; i < request->count_handles; i++) {
    const Sync *sync = find_handle(&syncs, nth_handle(request->handles, i));
    if (!sync) return ENOENT;
    const Point *point = sync->latest;
    if (!(request->flags & DRM_SYNCOBJ_QUERY_FLAGS_LAST_SUBMITTED))
      while (point && !is_signalled(&point->fence)) point = point->earlier;
    ((u64 *)request->points)[i] = point ? point->number : 0;
  }
  return 0;
}

/* One look at the objects. ETIME means "not yet". */
static int poll_points(struct drm_syncobj_timeline_wait *request) {
  bool wants_submission = request->flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_AVAILABLE;
  bool allows_absence = wants_submission || request->flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT;
  u32 ready = 0;
  for (u32 i = 0; i < request->count_handles; i++) {
    const Sync *sync = find_handle(&syncs, nth_handle(request->handles, i));
    if (!sync) return ENOENT;
    const Fence *fence = find_fence(sync, nth_point(request->points, i));
    if (!fence && !allows_absence) return EINVAL;
    if (fence && (wants_submission || is_signalled(fence)) && !ready++) request->first_signaled = i;
  }
  bool wants_all = request->flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_ALL;
  return ready == request->count_handles || (ready && !wants_all) ? 0 : ETIME;
}

int wait_for_points(struct drm_syncobj_timeline_wait *request) {
  int error;
  while ((error = poll_points(request)) == ETIME && await_change(MAX(request->timeout_nsec, 0))) continue;
  return error;
}

int wait_for_syncs(struct drm_syncobj_wait *request) {
  struct drm_syncobj_timeline_wait points = {.handles = request->handles,
                                             .timeout_nsec = request->timeout_nsec,
                                             .count_handles = request->count_handles,
                                             .flags = request->flags};
  int error = wait_for_points(&points);
  request->first_signaled = points.first_signaled;
  return error;
}

int transfer_sync(struct drm_syncobj_transfer *request) {
  Fence fence = {0};
  return merge_point(&fence, request->src_handle, request->src_point, request->flags)
             ?: set_point(request->dst_handle, request->dst_point, &fence);
}

/* What an exported file holds: a whole object, or else one fence. Neither means anything to another process. */
typedef struct {
  const Handles *origin;
  pid_t process;
  Sync *sync;
  Fence fence;
} Export;

static int write_export(int *file, Sync *sync, const Fence *fence) {
  Export contents = {&syncs, getpid(), sync, *fence};
  *file = memfd_create("sync", MFD_CLOEXEC);
  return *file >= 0 && write(*file, &contents, sizeof contents) == sizeof contents ? 0 : errno;
}

static bool read_export(int file, Export *contents) {
  return pread(file, contents, sizeof *contents, 0) == sizeof *contents && contents->origin == &syncs &&
         contents->process == getpid();
}

int export_sync(struct drm_syncobj_handle *request) {
  Fence fence = {0};
  if (request->flags == DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE)
    return merge_point(&fence, request->handle, 0, 0) ?: write_export(&request->fd, NULL, &fence);
  Sync *sync = find_handle(&syncs, request->handle);
  if (!sync || request->flags) return EINVAL;
  sync->users++; /* for good, since nothing tells when the file is closed */
  return write_export(&request->fd, sync, &fence);
}

int import_sync(struct drm_syncobj_handle *request) {
  Export contents;
  if (!read_export(request->fd, &contents)) return EINVAL;
  if (request->flags == DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE && !contents.sync)
    return set_point(request->handle, 0, &contents.fence);
  if (request->flags || !contents.sync) return EINVAL;
  contents.sync->users++;
  request->handle = add_handle(&syncs, contents.sync);
  return 0;
}

int merge_sync_files(int file, struct sync_merge_data *request) {
  Export first, second;
  if (!read_export(file, &first) || !read_export(request->fd2, &second)) return ENOENT;
  merge_fence(&first.fence, &second.fence);
  return write_export(&request->fence, NULL, &first.fence);
}
