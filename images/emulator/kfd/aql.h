/* The packets of the Architected Queuing Language, from the HSA Platform System Architecture Specification. */
#pragma once
#include "emulator.h"

typedef struct {
  u16 header, dimensions, group_size[3], reserved;
  u32 grid_size[3]; /* in work-items */
  u32 private_bytes, lds_bytes;
  u64 kernel, arguments;
} DispatchPacket;

/* Runs the kernel to its end. `queue` is the address of ROCm's amd_queue_t, and `index` the packet's number there. */
void launch_kernel(const DispatchPacket *packet, u64 queue, u64 index);

/* Writes the name of the kernel with this descriptor, and returns false if its code object does not tell. */
bool find_kernel_name(u64 descriptor, char *name, size_t room);
