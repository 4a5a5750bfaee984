// Mesa has no device-side enqueue. With FAKE_DEVICE_ENQUEUE, each parent does its children's work itself.
// If its value is "refuse", enqueue_kernel seems to fail.
#include "layer.h"

static const char stand_in[] =
    "kernel void enqueue_children(global uint *a, global uint *b, global uint *out, uint parents, uint items, uint z) {"
    "  uint parent = get_global_id(0);"
    "  for (uint i = parent * items; parent < parents && i < (parent + 1) * items; i++) out[i] = a[i] * 3 + parent;"
    "  if (parent < parents) out[parents * items + parent] = STATUS;"
    "}";

static cl_program create_program(cl_context context, cl_uint count, const char **sources, const size_t *sizes,
                                 cl_int *status) {
  bool refuses = strcmp(setting("FAKE_DEVICE_ENQUEUE"), "refuse") == 0;
  const char *replacement[] = {refuses ? "#define STATUS -101\n" : "#define STATUS 0\n", stand_in};
  if (memmem(sources[0], sizes[0], "enqueue_kernel", strlen("enqueue_kernel")))
    return real->clCreateProgramWithSource(context, 2, replacement, NULL, status);
  return real->clCreateProgramWithSource(context, count, sources, sizes, status);
}

static cl_command_queue create_device_queue(cl_context context, cl_device_id id, const cl_queue_properties *properties,
                                            cl_int *status) {
  // The check has to ask for the smallest queue.
  *status = properties[2] == CL_QUEUE_SIZE && properties[3] == 16384 ? CL_SUCCESS : CL_INVALID_VALUE;
  return NULL;
}

void install_device_enqueue(cl_icd_dispatch *table) {
  table->clCreateProgramWithSource = create_program;
  table->clCreateCommandQueueWithProperties = create_device_queue;
}
