#include <hip/hip_runtime.h>

#include "squares.h"

__global__ void square(unsigned *squares) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  squares[i] = i * i;
}

int main() {
  hipDeviceProp_t properties;
  CHECK(hipGetDeviceProperties(&properties, 0));

  static unsigned squares[COUNT];
  unsigned *buffer;
  CHECK(hipMalloc(&buffer, sizeof squares));
  CHECK(hipMemcpy(buffer, squares, sizeof squares, hipMemcpyHostToDevice));
  square<<<COUNT / 64, 64>>>(buffer);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(squares, buffer, sizeof squares, hipMemcpyDeviceToHost));
  CHECK(hipFree(buffer));
  // Such as gfx900:xnack-. OpenCL gives the device the same name.
  return report(properties.gcnArchName, squares);
}
