// The first OpenCL device, for a test program that stops at any error.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static inline void require(int line) {
  if (status == CL_SUCCESS) return;
  printf("line %d: OpenCL error %d\n", line, status);
  exit(1);
}
#define CALL(call) (status = (call), require(__LINE__))
#define MAKE(function, ...) ({ __auto_type made = function(__VA_ARGS__, &status); require(__LINE__); made; })
#define SET_ARGUMENT(kernel, index, value) CALL(clSetKernelArg(kernel, index, sizeof(value), &(value)))

static inline void open_device(void) {
  cl_platform_id platform;
  CALL(clGetPlatformIDs(1, &platform, NULL));
  CALL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = MAKE(clCreateContext, NULL, 1, &device, NULL, NULL);
  queue = MAKE(clCreateCommandQueue, context, device, 0);
}

static inline cl_program build_program(const char *source) {
  cl_program program = MAKE(clCreateProgramWithSource, context, 1, &source, NULL);
  if (clBuildProgram(program, 1, &device, "", NULL, NULL) == CL_SUCCESS) return program;
  static char log[1 << 16];
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  printf("the program does not build:\n%s\n", log);
  exit(1);
}

static inline cl_mem buffer_of(void *content, size_t bytes) {
  return MAKE(clCreateBuffer, context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, content);
}

static inline char *read_text(const char *path) {
  char *text = NULL;
  FILE *file = fopen(path, "r");
  if (file && getdelim(&text, &(size_t){0}, 0, file) > 0) return fclose(file), text;
  printf("cannot read %s\n", path);
  exit(1);
}

static inline cl_uint random_word(void) {
  static cl_ulong state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> 32;
}
