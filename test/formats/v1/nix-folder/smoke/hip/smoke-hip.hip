// The HIP check, which gpuenv-smoke runs as: smoke-hip compare|launch [SLOT]
// `launch` is for a simulated card, which executes nothing. The last line printed is the result.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <hip/hip_runtime.h>
#include <vector>

constexpr unsigned GROUP_SIZE = 256, GROUPS = 400, COUNT = GROUP_SIZE * GROUPS, CALLS = 3;
constexpr unsigned POISON = 0x7ff8dead;

// Each group reverses its part of the input through shared memory.
__global__ void reverse_groups(const unsigned *in, unsigned *out, unsigned factor) {
  __shared__ unsigned part[GROUP_SIZE];
  unsigned i = blockIdx.x * GROUP_SIZE + threadIdx.x;
  part[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = part[GROUP_SIZE - 1 - threadIdx.x] * factor + i;
}

static void require_success(const char *function, hipError_t status) {
  if (status == hipSuccess) return;
  bool lacks_code = status == hipErrorInvalidDeviceFunction || status == hipErrorNoBinaryForGpu;
  printf("%s returned %s%s\n", function, hipGetErrorName(status),
         lacks_code ? ": the kernel was built for another target than this card's" : "");
  exit(1);
}
#define CALL(function, ...) require_success(#function, function(__VA_ARGS__))

static hipDeviceProp_t select_device(const char *slot) {
  int count, device = 0;
  CALL(hipGetDeviceCount, &count);
  if (*slot) CALL(hipDeviceGetByPCIBusId, &device, slot);
  else if (count > 1) {
    printf("HIP lists %d devices, and the driver did not tell the card's slot\n", count);
    exit(1);
  }
  hipDeviceProp_t properties;
  CALL(hipSetDevice, device);
  CALL(hipGetDeviceProperties, &properties, device);
  return properties;
}

static void launch(const unsigned *in, unsigned *out, unsigned factor) {
  reverse_groups<<<GROUPS, GROUP_SIZE>>>(in, out, factor);
  require_success("the launch", hipGetLastError());
  require_success("hipDeviceSynchronize", hipDeviceSynchronize());
}

static void launch_and_compare(unsigned *device_in, unsigned *device_out, unsigned call) {
  std::vector<unsigned> in(COUNT), out(COUNT, POISON);
  for (unsigned &value : in) value = rand();
  CALL(hipMemcpy, device_in, in.data(), COUNT * sizeof(unsigned), hipMemcpyHostToDevice);
  CALL(hipMemcpy, device_out, out.data(), COUNT * sizeof(unsigned), hipMemcpyHostToDevice);
  launch(device_in, device_out, call);
  CALL(hipMemcpy, out.data(), device_out, COUNT * sizeof(unsigned), hipMemcpyDeviceToHost);
  for (unsigned i = 0; i < COUNT; i++) {
    unsigned expected = in[i ^ (GROUP_SIZE - 1)] * call + i;
    if (out[i] == expected) continue;
    printf("wrong result: call %u, element %u is 0x%08x, expected 0x%08x\n", call, i, out[i], expected);
    exit(1);
  }
}

int main(int argc, char **argv) {
  bool compares = argc > 1 && strcmp(argv[1], "compare") == 0;
  if (argc < 2 || argc > 3 || (!compares && strcmp(argv[1], "launch") != 0)) {
    fputs("usage: smoke-hip compare|launch [SLOT]\n", stderr);
    return 2;
  }
  hipDeviceProp_t device = select_device(argc == 3 ? argv[2] : "");
  unsigned *in, *out;
  CALL(hipMalloc, &in, COUNT * sizeof(unsigned));
  CALL(hipMalloc, &out, COUNT * sizeof(unsigned));

  if (compares) {
    for (unsigned call = 1; call <= CALLS; call++) launch_and_compare(in, out, call);
    printf("%u launches of a kernel for %s are exact\n", CALLS, device.gcnArchName);
  } else {
    launch(in, out, 1);
    printf("a kernel for %s loaded and launched on the simulated card; not run\n", device.gcnArchName);
  }
  // The runtime's exit handlers may wait for a card that is only simulated.
  fflush(stdout);
  _Exit(0);
}
