/*
 * Mesa's way in. Mesa's own DRM shim shows the driver a card and runs nothing. This is loaded ahead of it, and takes
 * over the parts of the amdgpu kernel driver that hold memory and run work:
 *
 *   intercept.c  the libc calls, and which ioctl goes where
 *   buffers.c    buffer objects, and their place in the card's address space
 *   submit.c     submissions, which become jobs
 *   rings.c      the threads that run jobs in order, and fences
 *   syncs.c      sync objects and sync files
 *   pm4/         the commands in a submission
 *
 * A function that stands for an ioctl is called with the driver's lock held, and returns 0 or an errno value.
 */
#pragma once
#include "emulator.h"
#include <drm/amdgpu_drm.h>
#include <linux/sync_file.h>

#define EXPORT __attribute__((visibility("default")))

void lock_driver(void);
void unlock_driver(void);
void announce_change(void);
/* Sleeps until announce_change. Returns false once CLOCK_MONOTONIC has reached the deadline, in nanoseconds. */
bool await_change(u64 deadline);
#define FOREVER UINT64_MAX

/* Zeroed memory. Ends the process if there is none. */
void *allocate(size_t bytes);

/* Numbers the objects of one kind, from 1. */
typedef struct {
  void **objects;
  u32 room, lowest_free;
} Handles;
u32 add_handle(Handles *handles, void *object);
void *find_handle(const Handles *handles, u32 handle); /* NULL if there is none */
void *take_handle(Handles *handles, u32 handle);

/* Ring 0 changes the address space. Queues share the others, which a program with very many makes slower, no more. */
enum { MAPPING_RING = 0, RINGS = 32 };

/* Signalled once each ring has finished so many jobs. All zero is a fence that has always been signalled. */
typedef struct {
  u64 jobs[RINGS];
} Fence;

bool is_signalled(const Fence *fence);
void merge_fence(Fence *into, const Fence *fence);
Fence all_jobs_so_far(void);

/* The start of a block from allocate, which is freed after `run`. That is called without the lock. */
typedef struct Job {
  void (*run)(struct Job *job);
  Fence after;
  u64 number; /* on its ring */
  struct Job *next;
} Job;

/* Returns the job's number. */
u64 add_job(u32 ring, Job *job);

/* Writes the names of the OpenCL kernels that a dispatch of so many work-items may be. False if there is none. */
bool find_kernel_names(u64 items, char *names, size_t room);

int create_buffer(union drm_amdgpu_gem_create *request);
int adopt_pages(struct drm_amdgpu_gem_userptr *request);
int close_buffer(struct drm_gem_close *request);
int tell_file_offset(union drm_amdgpu_gem_mmap *request);
int change_mapping(struct drm_amdgpu_gem_va *request);
/* NULL unless the buffer has these bytes. They stay until the jobs that were added before it is closed have run. */
void *buffer_bytes(u32 handle, u64 offset, u64 bytes);
/* The file for an mmap at an offset from tell_file_offset, or -1 for any other offset. */
int buffers_file(u64 offset);

int manage_context(union drm_amdgpu_ctx *request);
int submit(union drm_amdgpu_cs *request);
int wait_for_submission(union drm_amdgpu_wait_cs *request);
int wait_for_buffer(union drm_amdgpu_gem_wait_idle *request);

int create_sync(struct drm_syncobj_create *request);
int destroy_sync(struct drm_syncobj_destroy *request);
int reset_syncs(struct drm_syncobj_array *request);
int signal_syncs(struct drm_syncobj_array *request);
int signal_points(struct drm_syncobj_timeline_array *request);
int query_points(struct drm_syncobj_timeline_array *request);
int wait_for_syncs(struct drm_syncobj_wait *request);
int wait_for_points(struct drm_syncobj_timeline_wait *request);
int transfer_sync(struct drm_syncobj_transfer *request);
int export_sync(struct drm_syncobj_handle *request);
int import_sync(struct drm_syncobj_handle *request);
int merge_sync_files(int file, struct sync_merge_data *request);

/* Point 0 is a binary sync object's one fence. `flags` may hold DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT. */
int merge_point(Fence *into, u32 handle, u64 point, u32 flags);
int set_point(u32 handle, u64 point, const Fence *fence);
