/* A submission is a list of chunks: command buffers, what they wait for, and what they signal. */
#include "drm/driver.h"
#include "drm/pm4/processor.h"
#include <errno.h>
#include <stdlib.h>

typedef struct {
  Job job;
  u32 ring;
  u64 *user_fence; /* where the driver reads the number of the last finished job, without an ioctl */
  u32 buffer_count;
  struct drm_amdgpu_cs_chunk_ib buffers[];
} Submission;

int manage_context(union drm_amdgpu_ctx *request) {
  static u32 contexts;
  bool creates = request->in.op == AMDGPU_CTX_OP_ALLOC_CTX;
  /* The other requests ask whether the card was reset, and for its power state. */
  *request = (union drm_amdgpu_ctx){.out.alloc.ctx_id = creates ? ++contexts : 0};
  return 0;
}

static u32 choose_ring(u32 context, u32 engine, u32 queue) {
  enum { QUEUES_OF_CONTEXT = 5 }; /* one for graphics, four for compute */
  return 1 + (context * QUEUES_OF_CONTEXT + engine + queue) % (RINGS - 1);
}

static void run_submission(Job *job) {
  const Submission *submission = (Submission *)job;
  static _Thread_local Processor processor;
  for (u32 i = 0; i < submission->buffer_count; i++)
    run_commands(&processor, submission->buffers[i].va_start, submission->buffers[i].ib_bytes / 4);
  if (submission->user_fence) __atomic_store_n(submission->user_fence, job->number, __ATOMIC_RELEASE);
}

#define EACH(type, item, chunk)                                                                                        \
  for (const struct type *item = (void *)(chunk)->chunk_data, *end = item + 4 * (chunk)->length_dw / sizeof *item;     \
       item < end; item++)

static int read_chunk(Submission *submission, u32 context, const struct drm_amdgpu_cs_chunk *chunk) {
  Fence *after = &submission->job.after;
  int error = 0;
  switch (chunk->chunk_id) {
  case AMDGPU_CHUNK_ID_IB: {
    const struct drm_amdgpu_cs_chunk_ib *buffer = (void *)chunk->chunk_data;
    if (buffer->ip_type > AMDGPU_HW_IP_COMPUTE)
      stop_at_gap("commands for the copy or video engine %u at 0x%llx", buffer->ip_type, buffer->va_start);
    submission->ring = choose_ring(context, buffer->ip_type, buffer->ring);
    submission->buffers[submission->buffer_count++] = *buffer;
    return 0;
  }
  case AMDGPU_CHUNK_ID_FENCE: {
    const struct drm_amdgpu_cs_chunk_fence *fence = (void *)chunk->chunk_data;
    submission->user_fence = buffer_bytes(fence->handle, fence->offset, sizeof(u64));
    return submission->user_fence ? 0 : EINVAL;
  }
  case AMDGPU_CHUNK_ID_DEPENDENCIES:
  case AMDGPU_CHUNK_ID_SCHEDULED_DEPENDENCIES:
    EACH(drm_amdgpu_cs_chunk_dep, other, chunk) {
      u32 ring = choose_ring(other->ctx_id, other->ip_type, other->ring);
      after->jobs[ring] = MAX(after->jobs[ring], other->handle);
    }
    return 0;
  case AMDGPU_CHUNK_ID_SYNCOBJ_IN:
    EACH(drm_amdgpu_cs_chunk_sem, sync, chunk) error = error ?: merge_point(after, sync->handle, 0, 0);
    return error;
  case AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_WAIT:
    EACH(drm_amdgpu_cs_chunk_syncobj, sync, chunk) {
      error = error ?: merge_point(after, sync->handle, sync->point, sync->flags);
    }
    return error;
  /* All buffers are always resident, and signal_chunk sees to the rest. */
  case AMDGPU_CHUNK_ID_BO_HANDLES:
  case AMDGPU_CHUNK_ID_SYNCOBJ_OUT:
  case AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL: return 0;
  default: stop_at_gap("a submission's chunk of type %u at %p", chunk->chunk_id, (void *)chunk);
  }
}

static void signal_chunk(const struct drm_amdgpu_cs_chunk *chunk, const Fence *done) {
  if (chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_OUT)
    EACH(drm_amdgpu_cs_chunk_sem, sync, chunk) set_point(sync->handle, 0, done);
  if (chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL)
    EACH(drm_amdgpu_cs_chunk_syncobj, sync, chunk) set_point(sync->handle, sync->point, done);
}

int submit(union drm_amdgpu_cs *request) {
  const struct drm_amdgpu_cs_chunk *const *chunks = (void *)request->in.chunks;
  u32 count = request->in.num_chunks;
  Submission *submission = allocate(sizeof *submission + count * sizeof *submission->buffers);
  submission->job.run = run_submission;
  int error = 0;
  for (u32 i = 0; i < count && !error; i++) error = read_chunk(submission, request->in.ctx_id, chunks[i]);
  if (error || !submission->buffer_count) {
    free(submission);
    return error ?: EINVAL;
  }

  submission->job.after.jobs[MAPPING_RING] = all_jobs_so_far().jobs[MAPPING_RING];
  Fence done = {0};
  request->out.handle = done.jobs[submission->ring] = add_job(submission->ring, &submission->job);
  for (u32 i = 0; i < count; i++) signal_chunk(chunks[i], &done);
  return 0;
}

static bool is_busy_at(u64 deadline, const Fence *fence) {
  while (!is_signalled(fence) && await_change(deadline)) continue;
  return !is_signalled(fence);
}

int wait_for_submission(union drm_amdgpu_wait_cs *request) {
  u32 ring = choose_ring(request->in.ctx_id, request->in.ip_type, request->in.ring);
  Fence fence = {0};
  /* All ones means the latest. */
  fence.jobs[ring] = MIN(request->in.handle, all_jobs_so_far().jobs[ring]);
  request->out.status = is_busy_at(request->in.timeout, &fence);
  return 0;
}

/* Any job may use any buffer. */
int wait_for_buffer(union drm_amdgpu_gem_wait_idle *request) {
  Fence fence = all_jobs_so_far();
  *request = (union drm_amdgpu_gem_wait_idle){.out.status = is_busy_at(request->in.timeout, &fence)};
  return 0;
}
