/*
 * A stand-in for the amdgpu kernel driver and its compute interface, KFD, loaded with LD_PRELOAD.
 * ROCm finds one card, compiles for it, loads code and submits work. What becomes of that work is in card.h.
 *
 *   identity.c   which card it is, from the GPUENV_KFD_* variables
 *   intercept.c  the libc calls that lead to the kernel
 *   topology.c   KFD's files in sysfs
 *   drm.c        the ioctls of the render node
 *   kfd.c        the ioctls of /dev/kfd, with memory.c, events.c, queues.c and tiling.c
 *
 * A function that stands for an ioctl returns 0 or an errno value.
 */
#pragma once

#include "card.h"
#include <linux/kfd_ioctl.h>
#include <stdbool.h>
#include <stdint.h>

#define GPU_ID 4660
#define RENDER_MINOR 128
#define VIDEO_MEMORY_BYTES (8ULL << 30)
#define SHADER_ENGINES 4
#define CLOCK_HERTZ 100000000

struct card {
  unsigned major, minor, stepping; /* gfx90c is 9, 0, 12 */
  unsigned pci_device, pci_revision;
  unsigned family; /* AMDGPU_FAMILY_* in the kernel's amdgpu_drm.h */
  unsigned chip_revision;
};

/* NULL when the variables name no card: the library then passes every call on. */
const struct card *simulated_card(void);

/* A descriptor that reads as the file at `path`, or -1 if that is not one of the topology's. */
int topology_open(const char *path);
/* How many numbered folders the topology has in `path`, or -1 if that is not one of its own. */
int topology_count_entries(const char *path);

int drm_ioctl(unsigned number, void *argument);
int kfd_ioctl(unsigned number, void *argument);
uint64_t card_clock(void);
int tiling_describe(struct kfd_ioctl_get_tile_config_args *config);

int device_open(void);
bool is_device(int descriptor);
/* A range of the device file, for the caller to mmap. Returns its offset. */
uint64_t device_reserve(uint64_t bytes);
int memory_allocate(struct kfd_ioctl_alloc_memory_of_gpu_args *request);
int memory_free(const struct kfd_ioctl_free_memory_of_gpu_args *request);
int memory_set_mapped(struct kfd_ioctl_map_memory_to_gpu_args *request, bool is_mapped);
uint64_t video_memory_left(void);

int event_create(struct kfd_ioctl_create_event_args *request);
int event_destroy(uint32_t id);
int event_set(uint32_t id);
int event_reset(uint32_t id);
/* A kernel's interrupt, which tells only the low 8 bits of a signal event's ID. */
void events_interrupt(uint8_t partial_id);
int events_wait(struct kfd_ioctl_wait_events_args *request);

int queue_create(struct kfd_ioctl_create_queue_args *request);
int queue_destroy(uint32_t id);
