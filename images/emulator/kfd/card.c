/* ROCm's way in: the card behind the KFD stand-in, and its memory. */
#include "emulator.h"
#include "kfd/simulator.h"
#include "memory/address-space.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

/* The processor may not touch video memory at its address, so the card has a view of its own of the same pages. */
int card_allocate(struct allocation *allocation) {
  choose_target(getenv("GPUENV_KFD_TARGET"));
  if (allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM && allocation->bytes > video_memory_left()) return ENOMEM;
  if (allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) allocation->view = (void *)allocation->offset;
  else
    allocation->view = mmap(NULL, allocation->bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE,
                            allocation->file, allocation->offset);
  return allocation->view == MAP_FAILED ? ENOMEM : 0;
}

void card_set_mapped(struct allocation *allocation, bool is_mapped) {
  if (!allocation->address) return;
  bool is_writable = allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE;
  if (is_mapped)
    card_map(allocation->address, allocation->bytes, allocation->view, is_writable ? CARD_READ_WRITE : CARD_READ);
  /* A newer allocation may have the address by now. */
  else if (card_find(allocation->address, 1, CARD_READ) == allocation->view)
    card_unmap(allocation->address, allocation->bytes);
}

void card_free(struct allocation *allocation) {
  card_set_mapped(allocation, false);
  if (!(allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR)) munmap(allocation->view, allocation->bytes);
}

/* Kernels write packets too, so an address in one is as little trusted as any other of theirs. */
struct signal *card_signal(uint64_t address) { return card_memory(address, sizeof(struct signal), CARD_READ_WRITE); }
