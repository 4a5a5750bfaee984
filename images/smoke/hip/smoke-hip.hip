// The HIP check, which gpuenv-smoke runs as: smoke-hip compare|launch [SLOT]
// `launch` is for a simulated card, which executes nothing. The last line printed is the result.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <hip/hip_runtime.h>
#include <vector>

constexpr unsigned GROUP_SIZE = 256, FIRST_CALLS = 3;
// ROCr 6.4 is reported to corrupt data on gfx803 where a new buffer gets a freed one's address, so each size comes
// again. ROCr cuts buffers below 2 MiB from blocks that it keeps, and has the kernel's driver map each larger one.
constexpr unsigned ALLOCATION_GROUPS[] = {400, 400, 4, 4, 2100, 2100, 400, 2100};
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

// Two buffers on the card, which live as long as this does.
struct Buffers {
  unsigned groups, *in, *out;
  size_t bytes;

  explicit Buffers(unsigned groups) : groups(groups), bytes(groups * GROUP_SIZE * sizeof(unsigned)) {
    CALL(hipMalloc, &in, bytes);
    CALL(hipMalloc, &out, bytes);
  }
  ~Buffers() {
    CALL(hipFree, in);
    CALL(hipFree, out);
  }
};

static void launch(const Buffers &device, unsigned factor) {
  reverse_groups<<<device.groups, GROUP_SIZE>>>(device.in, device.out, factor);
  require_success("the launch", hipGetLastError());
  require_success("hipDeviceSynchronize", hipDeviceSynchronize());
}

static void launch_and_compare(const Buffers &device, unsigned allocation, unsigned call) {
  std::vector<unsigned> in(device.groups * GROUP_SIZE), out(in.size(), POISON);
  for (unsigned &value : in) value = rand();
  CALL(hipMemcpy, device.in, in.data(), device.bytes, hipMemcpyHostToDevice);
  CALL(hipMemcpy, device.out, out.data(), device.bytes, hipMemcpyHostToDevice);
  launch(device, call);
  CALL(hipMemcpy, out.data(), device.out, device.bytes, hipMemcpyDeviceToHost);
  for (unsigned i = 0; i < in.size(); i++) {
    unsigned expected = in[i ^ (GROUP_SIZE - 1)] * call + i;
    if (out[i] == expected) continue;
    printf("wrong result: call %u, in allocation %u, element %u is 0x%08x, expected 0x%08x\n", call, allocation, i,
           out[i], expected);
    exit(1);
  }
}

// The first buffers are used several times, and each later pair once.
static void compare_allocations(const char *target) {
  unsigned allocations = 0, calls = 0;
  for (unsigned groups : ALLOCATION_GROUPS) {
    Buffers device(groups);
    allocations++;
    do launch_and_compare(device, allocations, ++calls);
    while (calls < FIRST_CALLS);
  }
  printf("%u launches of a kernel for %s are exact, in %u rounds of buffers freed and allocated again\n", calls, target,
         allocations);
}

int main(int argc, char **argv) {
  bool compares = argc > 1 && strcmp(argv[1], "compare") == 0;
  if (argc < 2 || argc > 3 || (!compares && strcmp(argv[1], "launch") != 0)) {
    fputs("usage: smoke-hip compare|launch [SLOT]\n", stderr);
    return 2;
  }
  hipDeviceProp_t device = select_device(argc == 3 ? argv[2] : "");
  if (compares) compare_allocations(device.gcnArchName);
  else {
    launch(Buffers(ALLOCATION_GROUPS[0]), 1);
    printf("a kernel for %s loaded and launched on the simulated card; not run\n", device.gcnArchName);
  }
  // The runtime's exit handlers may wait for a card that is only simulated.
  fflush(stdout);
  _Exit(0);
}
