// Uses HIP's streams, host calls and memory as programs do, prints what came back, and ends with a stray write.
#include <cstdio>
#include <cstdlib>
#include <hip/hip_runtime.h>
#include <vector>

#define CALL(call)                                                                                                     \
  if (hipError_t status = (call)) exit(printf("line %d: %s\n", __LINE__, hipGetErrorName(status)) > 0)

__global__ void append_digit(unsigned *number, unsigned digit) { *number = *number * 10 + digit; }
__global__ void greet(int value) { printf("thread %d says %s\n", value, "hello"); }
__global__ void wait_for_host(volatile unsigned *flag, unsigned *out) {
  while (!*flag) continue;
  *out = *flag;
}

__device__ __noinline__ unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recurse(unsigned *sum) { atomicAdd(sum, fibonacci(threadIdx.x)); }

extern "C" __global__ void write_to_the_host(unsigned *address) { *address = 1; }

static unsigned read_word(const unsigned *word) {
  unsigned value;
  CALL(hipDeviceSynchronize());
  CALL(hipMemcpy(&value, word, sizeof value, hipMemcpyDeviceToHost));
  return value;
}

static void alternate_streams(unsigned *word) {
  hipStream_t streams[2];
  hipEvent_t done;
  for (hipStream_t &stream : streams) CALL(hipStreamCreate(&stream));
  CALL(hipEventCreate(&done));
  CALL(hipMemset(word, 0, sizeof *word));
  for (unsigned digit = 1; digit <= 9; digit++) {
    append_digit<<<1, 1, 0, streams[digit % 2]>>>(word, digit);
    CALL(hipEventRecord(done, streams[digit % 2]));
    CALL(hipStreamWaitEvent(streams[(digit + 1) % 2], done, 0));
  }
  printf("streams: %u\n", read_word(word));
}

// The host makes a stream and allocates while a kernel is running.
static void release_kernel(unsigned *word) {
  unsigned *flag, *other;
  hipStream_t stream;
  CALL(hipHostMalloc(&flag, sizeof *flag));
  *flag = 0;
  wait_for_host<<<1, 1>>>(flag, word);
  CALL(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CALL(hipMalloc(&other, 1 << 22));
  *flag = 7;
  printf("released: %u\n", read_word(word));
}

static void fill_memory() {
  const size_t words = 1 << 28;
  std::vector<unsigned *> buffers;
  for (unsigned *buffer; buffers.size() < 64 && hipMalloc(&buffer, words * sizeof *buffer) == hipSuccess;) {
    buffers.push_back(buffer);
    append_digit<<<1, 1>>>(buffer + words - 1, buffers.size());
  }
  printf("filled:");
  for (unsigned *buffer : buffers) printf(" %u", read_word(buffer + words - 1));
  printf("\n");
}

int main() {
  setvbuf(stdout, NULL, _IOLBF, 0);
  unsigned *word;
  CALL(hipMalloc(&word, sizeof *word));
  alternate_streams(word);
  release_kernel(word);

  CALL(hipMemset(word, 0, sizeof *word));
  recurse<<<1, 10>>>(word);
  printf("recursion: %u\n", read_word(word));
  greet<<<1, 1>>>(42);
  CALL(hipDeviceSynchronize());
  fill_memory();

  static unsigned hosts_own;
  write_to_the_host<<<1, 1>>>(&hosts_own);
  CALL(hipDeviceSynchronize());
  printf("the host's word: %u\n", hosts_own);
}
