// Usage: opencl-queues SCENARIO... Each uses an OpenCL driver as programs do, and prints what came back.
#include "opencl.h"

static const char *source =
    "kernel void add(global uint *out, ulong index, uint value) { out[index] += value; }"
    "kernel void write_far_away(global uint *out, ulong index, uint value) { out[index] = value; }"
    "kernel void chase(global uint *out, ulong steps, uint start) {"
    "  uint table[1000], at = start + get_global_id(0);"
    "  for (uint i = 0; i < 1000; i++) table[i] = (i * 7 + get_global_id(0)) % 1000;"
    "  for (uint i = 0; i < steps; i++) at = table[at % 1000];"
    "  out[get_global_id(0)] = at;"
    "}\n"
    "#if __OPENCL_VERSION__ >= 120\n"
    "kernel void greet(global uint *out, ulong index, uint value) { printf(\"item %u of %s\\n\", value, \"greet\"); }\n"
    "#endif\n";

static cl_program program;

static cl_mem create_buffer(size_t bytes) { return MAKE(clCreateBuffer, context, CL_MEM_READ_WRITE, bytes, NULL); }

static cl_event launch(const char *name, cl_mem out, cl_ulong index, cl_uint value, size_t items, cl_event after) {
  cl_kernel kernel = MAKE(clCreateKernel, program, name);
  SET_ARGUMENT(kernel, 0, out);
  SET_ARGUMENT(kernel, 1, index);
  SET_ARGUMENT(kernel, 2, value);
  cl_event done;
  CALL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, after != NULL, after ? &after : NULL, &done));
  CALL(clFlush(queue));
  return done;
}

static cl_uint read_word(cl_mem buffer, size_t index) {
  cl_uint word;
  CALL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof word, sizeof word, &word, 0, NULL, NULL));
  return word;
}

// Only each buffer's last word is touched, so the host needs little memory.
static void fill_memory(void) {
  const size_t bytes = 1 << 29, last = bytes / sizeof(cl_uint) - 1;
  cl_ulong total;
  CALL(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof total, &total, NULL));
  cl_mem buffers[256];
  cl_uint count = total / bytes - 1, right = 0;
  for (cl_uint i = 0; i < count; i++) launch("write_far_away", buffers[i] = create_buffer(bytes), last, i + 1, 1, NULL);
  for (cl_uint i = 0; i < count; i++) right += read_word(buffers[i], last) == i + 1;
  printf("%u of %u buffers of 512 MiB are right\n", right, count);
}

static void use_private_memory(void) {
  enum { ITEMS = 1024, STEPS = 20 };
  cl_mem out = create_buffer(ITEMS * sizeof(cl_uint));
  launch("chase", out, STEPS, 5, ITEMS, NULL);
  cl_uint results[ITEMS], right = 0;
  CALL(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL));
  for (cl_uint item = 0; item < ITEMS; item++) {
    cl_uint at = 5 + item;
    for (int i = 0; i < STEPS; i++) at = (at % 1000 * 7 + item) % 1000;
    right += results[item] == at;
  }
  printf("%u of %u chases are right\n", right, ITEMS);
}

// Each kernel waits for one in the other queue, and all work on the program's own pages.
static void alternate_queues(void) {
  cl_command_queue queues[] = {queue, MAKE(clCreateCommandQueue, context, device, 0)};
  cl_uint *pages = memset(aligned_alloc(4096, 4096), 0, 4096);
  cl_mem sum = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4096, pages);
  cl_event last = NULL;
  for (cl_uint i = 1; i <= 100; i++) {
    queue = queues[i % 2];
    last = launch("add", sum, 3, i, 1, last);
  }
  printf("the sum is %u\n", read_word(sum, 3));
}

static void print(void) { launch("greet", create_buffer(4), 0, 42, 1, NULL); }

static void stray(void) { launch("write_far_away", create_buffer(4), 1ULL << 36, 1, 1, NULL); }

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
  } scenarios[] = {{"fill", fill_memory}, {"private", use_private_memory}, {"queues", alternate_queues},
                   {"print", print},      {"stray", stray}};
  open_device();
  program = build_program(source);
  for (int argument = 1; argument < argc; argument++)
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
      if (strcmp(argv[argument], scenarios[i].name) != 0) continue;
      scenarios[i].run();
      CALL(clFinish(queue));
      fflush(stdout);
    }
}
