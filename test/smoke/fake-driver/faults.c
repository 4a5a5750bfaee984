// FAKE_FAULT strikes the kernel named in FAKE_KERNEL, or all of them, from dispatch number FAKE_FROM_CALL on,
// and only if the kernel's first number (a matrix's rows) is at least FAKE_FROM_SIZE.
// The driver prints FAKE_WORDS at each dispatch, FAKE_REPEATS times.
#include "layer.h"
#include <stdint.h>
#include <unistd.h>

static cl_uint first_number;
static const char *fault = "";

static bool is(const char *name) { return strcmp(fault, name) == 0; }

static bool strikes(cl_kernel kernel) {
  static int calls;
  char name[64];
  real->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  if (getenv("FAKE_KERNEL") && strcmp(getenv("FAKE_KERNEL"), name) != 0) return false;
  return ++calls >= atoi(setting("FAKE_FROM_CALL")) && (int)first_number >= atoi(setting("FAKE_FROM_SIZE"));
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  if (index == 3) first_number = *(const cl_uint *)value;
  return real->clSetKernelArg(kernel, index, size, value);
}

static cl_int run_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                         const size_t *global, const size_t *local, cl_uint waits, const cl_event *wait_list,
                         cl_event *event) {
  fault = uses_broken_device ? "zeros" : strikes(kernel) ? setting("FAKE_FAULT") : "";
  int group_limit = atoi(setting("FAKE_GROUP_LIMIT"));
  if (group_limit && (int)local[0] > group_limit) return CL_INVALID_WORK_GROUP_SIZE;
  if (is("hang") || is("crash") || is("exit")) printf("fake driver: \"last words\" \xff\t\n");
  for (int i = 0; i < atoi(setting("FAKE_REPEATS")); i++) fputs(setting("FAKE_WORDS"), stdout);
  if (is("reset")) fputs("amdgpu: The CS has cancelled because the context is lost.\n", stderr);
  while (is("hang")) pause();
  while (is("flood")) puts("fake driver: still waiting");
  if (is("crash") || is("reset")) abort();
  if (is("exit")) _exit(0);
  if (is("error")) return CL_OUT_OF_RESOURCES;
  if (is("idle")) return real->clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
  return real->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list, event);
}

static void spoil(void *result, size_t bytes) {
  uint32_t *words = result;
  double *doubles = result;
  if (is("zeros")) memset(result, 0, bytes);
  // One bit of one word: near the top of a float's significand, or in a double's exponent.
  if (is("bit")) words[1] ^= 1 << 22;
  if (is("ulps")) words[1] += atoi(setting("FAKE_ULPS"));
  if (is("overrun")) words[bytes / sizeof *words - 1] = 0;
  if (is("single")) doubles[atoi(setting("FAKE_ELEMENT"))] = (float)doubles[atoi(setting("FAKE_ELEMENT"))];
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes, void *out,
                          cl_uint waits, const cl_event *wait_list, cl_event *event) {
  cl_int status = real->clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, bytes, out, waits, wait_list, event);
  spoil(out, bytes);
  return status;
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin,
                         const size_t *region, size_t row_pitch, size_t slice_pitch, void *out, cl_uint waits,
                         const cl_event *wait_list, cl_event *event) {
  cl_int status = real->clEnqueueReadImage(queue, image, CL_TRUE, origin, region, row_pitch, slice_pitch, out, waits,
                                           wait_list, event);
  spoil(out, region[0] * region[1] * sizeof(cl_float4));
  return status;
}

void install_faults(cl_icd_dispatch *table) {
  table->clSetKernelArg = set_argument;
  table->clEnqueueNDRangeKernel = run_kernel;
  table->clEnqueueReadBuffer = read_buffer;
  table->clEnqueueReadImage = read_image;
}
