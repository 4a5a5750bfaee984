// Usage: run-kernels KERNELS.cl COUNT
// Runs kernel_0, kernel_1… on the same inputs, and prints a line for each: a hash of every work-item's results.
#include "opencl.h"

enum { ITEMS = 384, GROUP_ITEMS = 96, WORDS_PER_ITEM = 16, WORDS = ITEMS * WORDS_PER_ITEM, COUNTERS = 16 };

int main(int count, char **arguments) {
  static const cl_uint edges[] = {0, 1, 31, 32, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 1u << 31, ~0u >> 1, ~0u};
  static cl_uint inputs[WORDS], outputs[WORDS + COUNTERS];
  for (int i = 0; i < WORDS; i++)
    inputs[i] = random_word() % 4 ? random_word() : edges[random_word() % (sizeof edges / sizeof *edges)];
  open_device();
  cl_program program = build_program(read_text(arguments[1]));
  cl_mem in = buffer_of(inputs, sizeof inputs);
  for (int number = 0; number < atoi(arguments[2]); number++) {
    char name[32];
    snprintf(name, sizeof name, "kernel_%d", number);
    cl_kernel kernel = MAKE(clCreateKernel, program, name);
    cl_mem out = buffer_of(memset(outputs, 0, sizeof outputs), sizeof outputs);
    SET_ARGUMENT(kernel, 0, in);
    SET_ARGUMENT(kernel, 1, out);
    CALL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){GROUP_ITEMS}, 0, NULL, NULL));
    CALL(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof outputs, outputs, 0, NULL, NULL));
    // One hash for each of an item's words, so that a difference points to a variable.
    cl_uint hashes[WORDS_PER_ITEM] = {0};
    for (int i = 0; i < WORDS + COUNTERS; i++) {
      cl_uint mixed = (hashes[i % WORDS_PER_ITEM] ^ outputs[i]) * 0x9e3779b1;
      hashes[i % WORDS_PER_ITEM] = mixed ^ mixed >> 15;
    }
    printf("%s", name);
    for (int i = 0; i < WORDS_PER_ITEM; i++) printf(" %08x", hashes[i]);
    printf("\n");
  }
}
