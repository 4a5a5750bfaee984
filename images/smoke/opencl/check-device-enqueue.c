#include "checks/arrays.h"
#include "opencl/objects.h"

enum { PARENTS = 4, CHILD_ITEMS = 256, COUNT = PARENTS * CHILD_ITEMS };

// The least that OpenCL lets a device prefer. ROCm's default has 2,048 slots, which release 5.7 fills with a copy
// each. Its scheduler then scans them with 64 work-groups, of which the last starts the children without a fence.
enum { QUEUE_BYTES = 16 * 1024 };

void check_device_enqueue(const Session *session) {
  cl_queue_properties properties[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
      CL_QUEUE_SIZE, QUEUE_BYTES, 0};
  cl_int status;
  cl.CreateCommandQueueWithProperties(current.context, current.device, properties, &status);
  require_success("clCreateCommandQueueWithProperties", status);

  Array a = create_array(COUNT, sizeof(uint32_t)), out = create_array(COUNT + PARENTS, sizeof(uint32_t));
  fill_with_words(&a);
  run_kernel(session->kernels[0], &a, NULL, &out, PARENTS, SIZES(PARENTS, CHILD_ITEMS));
  for (int parent = 0; parent < PARENTS; parent++) {
    uint32_t returned = out.words[COUNT + parent];
    if (returned && returned != POISON) fail("enqueue_kernel returned %d in work-item %d", (int)returned, parent);
  }
  for (int i = 0; i < COUNT; i++)
    expect_word("the children's output", i, out.words[i], a.words[i] * 3 + i / CHILD_ITEMS);
  pass("%d kernels that the device enqueued itself are exact", PARENTS);
}
