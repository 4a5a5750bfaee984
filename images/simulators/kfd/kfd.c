/* The ioctls of /dev/kfd. One that is not named here fails, as on a kernel that is too old for it. */
#include "simulator.h"
#include <errno.h>
#include <time.h>

static int get_version(struct kfd_ioctl_get_version_args *version) {
  version->major_version = 1;
  version->minor_version = 14; /* the first with event ages; see events.c */
  return 0;
}

/* Where local, scratch and ordinary memory lie in the card's address space. The layout changed with gfx9. */
static int get_apertures(struct kfd_ioctl_get_process_apertures_new_args *request) {
  const uint64_t window = 1ULL << 32;
  bool gfx8 = simulated_card()->major < 9;
  uint64_t local = gfx8 ? 1ULL << 61 : 1ULL << 48;
  uint64_t scratch = gfx8 ? local + window : 2ULL << 48;
  struct kfd_process_device_apertures *apertures = (void *)request->kfd_process_device_apertures_ptr;
  if (request->num_of_nodes > 0)
    *apertures = (struct kfd_process_device_apertures){
        .gpu_id = GPU_ID,
        .lds_base = local,
        .lds_limit = local + window - 1,
        .scratch_base = scratch,
        .scratch_limit = scratch + window - 1,
        .gpuvm_base = 1 << 24,
        .gpuvm_limit = (1ULL << (gfx8 ? 40 : 47)) - 1,
    };
  request->num_of_nodes = 1;
  return 0;
}

uint64_t card_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * CLOCK_HERTZ + now.tv_nsec / (1000000000 / CLOCK_HERTZ);
}

static int get_clocks(struct kfd_ioctl_get_clock_counters_args *clocks) {
  clocks->system_clock_freq = CLOCK_HERTZ;
  clocks->system_clock_counter = clocks->cpu_clock_counter = clocks->gpu_clock_counter = card_clock();
  return 0;
}

/* The card cannot retry after a page fault. A negative value only asks. */
static int set_xnack_mode(struct kfd_ioctl_set_xnack_mode_args *mode) {
  if (mode->xnack_enabled > 0) return EPERM;
  mode->xnack_enabled = 0;
  return 0;
}

static int get_available_memory(struct kfd_ioctl_get_available_memory_args *memory) {
  memory->available = video_memory_left();
  return 0;
}

#define KFD(name) _IOC_NR(AMDKFD_IOC_##name)

int kfd_ioctl(unsigned number, void *argument) {
  const uint32_t *id = argument; /* the first field of each request about one event or queue */
  switch (number) {
  case KFD(GET_VERSION): return get_version(argument);
  case KFD(GET_PROCESS_APERTURES_NEW): return get_apertures(argument);
  case KFD(GET_CLOCK_COUNTERS): return get_clocks(argument);
  case KFD(GET_TILE_CONFIG): return tiling_describe(argument);
  case KFD(SET_XNACK_MODE): return set_xnack_mode(argument);

  case KFD(AVAILABLE_MEMORY): return get_available_memory(argument);
  case KFD(ALLOC_MEMORY_OF_GPU): return memory_allocate(argument);
  case KFD(FREE_MEMORY_OF_GPU): return memory_free(argument);
  case KFD(MAP_MEMORY_TO_GPU): return memory_set_mapped(argument, true);
  case KFD(UNMAP_MEMORY_FROM_GPU): return memory_set_mapped(argument, false);

  case KFD(CREATE_EVENT): return event_create(argument);
  case KFD(DESTROY_EVENT): return event_destroy(*id);
  case KFD(SET_EVENT): return event_set(*id);
  case KFD(RESET_EVENT): return event_reset(*id);
  case KFD(WAIT_EVENTS): return events_wait(argument);

  case KFD(CREATE_QUEUE): return queue_create(argument);
  case KFD(DESTROY_QUEUE): return queue_destroy(*id);

  /* Settings that matter only to real silicon. */
  case KFD(ACQUIRE_VM):
  case KFD(RUNTIME_ENABLE):
  case KFD(SET_CU_MASK):
  case KFD(SET_MEMORY_POLICY):
  case KFD(SET_SCRATCH_BACKING_VA):
  case KFD(SET_TRAP_HANDLER):
  case KFD(UPDATE_QUEUE): return 0;

  default: return EINVAL;
  }
}
