// Square matrices. Each item sums a block of 8 rows by 4 columns in registers, and reads four floats at a time.
#define EACH_ROW(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7)
#define START(row) float4 sum##row = 0.0f;
#define ADD(row) \
  left = a[(top + row) * width + k]; \
  sum##row = sum##row + left.x * b0 + left.y * b1 + left.z * b2 + left.w * b3;
#define STORE(row) out[(top + row) * width + column] = sum##row;

kernel void block_product(global const float4 *a, global const float4 *b, global float4 *out,
                          uint side, uint unused, uint unused2) {
  uint i = get_global_id(0), width = side / 4, top = i / width * 8, column = i % width;
  if (top >= side) return;
  EACH_ROW(START)
  for (uint k = 0; k < width; k++) {
    uint at = k * side + column;
    float4 left, b0 = b[at], b1 = b[at + width], b2 = b[at + 2 * width], b3 = b[at + 3 * width];
    EACH_ROW(ADD)
  }
  EACH_ROW(STORE)
}
