#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#define ELEMENT vec4
#define SIZES side
#include "interface.glsl"

// Square matrices. Each item sums a block of 8 rows by 4 columns in registers, and reads four floats at a time.
void main() {
  uint i = gl_GlobalInvocationID.x, width = side / 4, top = i / width * 8, column = i % width;
  if (top >= side) return;
  vec4 sums[8];
  [[unroll]] for (uint row = 0; row < 8; row++) sums[row] = vec4(0.0);
  for (uint k = 0; k < width; k++) {
    uint at = k * side + column;
    vec4 b0 = b[at], b1 = b[at + width], b2 = b[at + 2 * width], b3 = b[at + 3 * width];
    [[unroll]] for (uint row = 0; row < 8; row++) {
      vec4 left = a[(top + row) * width + k];
      sums[row] = sums[row] + left.x * b0 + left.y * b1 + left.z * b2 + left.w * b3;
    }
  }
  [[unroll]] for (uint row = 0; row < 8; row++) result[(top + row) * width + column] = sums[row];
}
