// A check runs kernels, compares their results with the CPU's, and ends with pass, skip or fail.
#pragma once
#include "worker/compute.h"
#include "worker/verdict.h"

enum { DEVICE_CHECK = 0, MOST_KERNELS = 3 };

typedef struct {
  Level level;
  bool offline;
  const Device *device;
  Kernel *kernels[MOST_KERNELS]; // The running check's, already built.
} Session;

typedef void CheckFunction(const Session *session);

typedef struct {
  const char *name;
  CheckFunction *run;
  const char *kernels[MOST_KERNELS];
  Features feature; // The claim that it tests, or 0 if every stack gets it.
} Check;

// In the order in which they run, ending with an empty entry.
extern const Check checks[];

CheckFunction check_device, check_claims, check_vector, check_matrix, check_buffers, check_reduction, check_atomics,
    check_math, check_fp64, check_fp16, check_images, check_spirv, check_device_enqueue, check_hip, check_benchmark;
