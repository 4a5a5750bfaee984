// kernels FILE ARGUMENT...: runs an OpenCL kernel on the first device, and prints its best time in seconds.
#include "../emulator/programs/opencl.h"
#include <time.h>

enum { SIDE = 384, ITEMS = SIDE * SIDE, ROUNDS = 3 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
  static float numbers[16 * ITEMS];
  for (int i = 0; i < 16 * ITEMS; i++) numbers[i] = 1 + random_word() % 8;
  open_device();
  cl_kernel kernel;
  CALL(clCreateKernelsInProgram(build_program(read_text(arguments[1])), 1, &kernel, NULL));

  // The other arguments stand for the kernel's: "buffer", or a number.
  for (int i = 2; i < count; i++) {
    cl_uint number = atoi(arguments[i]);
    cl_mem buffer = number ? NULL : buffer_of(numbers, sizeof numbers);
    if (buffer) SET_ARGUMENT(kernel, i - 2, buffer);
    else SET_ARGUMENT(kernel, i - 2, number);
  }
  double best = 1e9;
  // The first round also compiles and decodes.
  for (int round = 0; round <= ROUNDS; round++) {
    double start = now();
    CALL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){64}, 0, NULL, NULL));
    CALL(clFinish(queue));
    if (round > 0 && now() - start < best) best = now() - start;
  }
  printf("%f\n", best);
}
