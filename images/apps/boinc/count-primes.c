// A task as a project would send it: it counts the primes below 10,000 on the device that the client assigns, and
// writes the count and the device's name to the file that its first argument names.
#define CL_TARGET_OPENCL_VERSION 110
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIMIT = 10000, MOST_DEVICES = 64 };

static const char *source = "kernel void test(global uint *is_prime) {"
                            "  uint n = get_global_id(0), divisor = 2;"
                            "  while (divisor * divisor <= n && n % divisor != 0) divisor++;"
                            "  is_prime[n] = n > 1 && divisor * divisor > n;"
                            "}";

static void require(int condition, const char *otherwise) {
  if (condition) return;
  fprintf(stderr, "count-primes: %s\n", otherwise);
  exit(1);
}

static cl_device_id assigned_device(void) {
  FILE *file = fopen("init_data.xml", "r");
  int index = -1;
  for (char line[4096]; file && fgets(line, sizeof line, file);) sscanf(line, " <gpu_opencl_dev_index>%d", &index);
  cl_platform_id platform;
  cl_device_id devices[MOST_DEVICES];
  cl_uint count = 0;
  if (!clGetPlatformIDs(1, &platform, NULL)) clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, MOST_DEVICES, devices, &count);
  require(index >= 0 && index < (int)count && index < MOST_DEVICES, "the client assigned no GPU that OpenCL lists");
  return devices[index];
}

int main(int argc, char **argv) {
  static cl_uint is_prime[LIMIT];
  cl_device_id device = assigned_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  require(!clBuildProgram(program, 1, &device, "", NULL, NULL), "the kernel does not compile");
  cl_kernel kernel = clCreateKernel(program, "test", NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof is_prime, is_prime, NULL);
  size_t items = LIMIT;
  require(!clSetKernelArg(kernel, 0, sizeof buffer, &buffer) &&
              !clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL) &&
              !clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof is_prime, is_prime, 0, NULL, NULL),
          "the kernel does not run");

  unsigned count = 0;
  for (int n = 0; n < LIMIT; n++) count += is_prime[n];
  char name[256] = "";
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
  FILE *answer = argc > 1 ? fopen(argv[1], "w") : NULL;
  require(answer && fprintf(answer, "%u %s\n", count, name) > 0 && fclose(answer) == 0, "the answer cannot be written");
  // As boinc_finish does, so that the client takes the exit for the task's end.
  FILE *finished = fopen("boinc_finish_called", "w");
  require(finished && fputs("0\n", finished) >= 0 && fclose(finished) == 0, "the slot cannot be written");
  _Exit(0);
}
