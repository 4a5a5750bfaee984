// Peak single-precision speed, memory bandwidth and a matrix product, timed by the host's clock. The results are
// compared too.
#include "checks/arrays.h"
#include "worker/clock.h"
#include <stdlib.h>

// The work doubles until a dispatch takes this long, so a slow card that drives the desktop is not held up.
#define DISPATCH_SECONDS 0.02

enum { REPEATS = 5 };
enum { FLOPS_ITEMS = 1 << 18, FLOPS_PER_STEP = 64, CHAINS = 8, MOST_STEPS = 1 << 13 };
enum { VECTOR_BYTES = 16 };
enum { LEAST_SIDE = 128, MOST_SIDE = 4096, BLOCK_ELEMENTS = 8 * 4 };

static double best_seconds(Kernel *kernel, const Arguments *arguments, size_t items) {
  double best = 0;
  for (int i = 0; i < REPEATS; i++) {
    double start = now_seconds();
    dispatch(kernel, arguments, items);
    double seconds = now_seconds() - start;
    if (i == 0 || seconds < best) best = seconds;
  }
  return best;
}

static double measure_gflops(Kernel *kernel) {
  // Each multiply-add is x * 1 + 1, which the compiler cannot know, so the result counts them.
  Array ones = create_array(2, sizeof(float)), out = create_array(FLOPS_ITEMS, sizeof(float));
  ones.floats[0] = ones.floats[1] = 1;
  Arguments arguments = {ones.buffer, ones.buffer, out.buffer, {1}};
  uint32_t *steps = &arguments.sizes[0];
  write_buffer(ones.buffer, ones.memory);
  double seconds;
  while ((seconds = best_seconds(kernel, &arguments, FLOPS_ITEMS)) < DISPATCH_SECONDS && *steps < MOST_STEPS)
    *steps *= 2;

  run_kernel(kernel, &ones, NULL, &out, FLOPS_ITEMS, arguments.sizes);
  for (int i = 0; i < FLOPS_ITEMS; i++) {
    double starts = CHAINS * (i % 16) + CHAINS * (CHAINS - 1) / 2;
    expect_near("the multiply-adds", i, out.floats[i], starts + *steps * FLOPS_PER_STEP / 2, 0);
  }
  return (double)FLOPS_ITEMS * *steps * FLOPS_PER_STEP / seconds / 1e9;
}

static double time_copy(Kernel *kernel, uint32_t vectors) {
  Array a = create_array(vectors, VECTOR_BYTES), out = create_array(vectors, VECTOR_BYTES);
  fill_with_words(&a);
  run_kernel(kernel, &a, NULL, &out, vectors / 4, SIZES(vectors / 4));
  for (size_t i = 0; i < a.bytes / sizeof(uint32_t); i++) expect_word("the copy", i, out.words[i], a.words[i]);
  double seconds = best_seconds(kernel, &(Arguments){a.buffer, a.buffer, out.buffer, {vectors / 4}}, vectors / 4);
  // A fast card copies this much in little more than a dispatch of nothing takes, which differs between drivers.
  double idle = best_seconds(kernel, &(Arguments){a.buffer, a.buffer, out.buffer, {0}}, 1);
  free_array(&a);
  free_array(&out);
  return seconds - (idle < seconds / 2 ? idle : seconds / 2);
}

static double measure_bandwidth(Kernel *kernel) {
  uint32_t vectors = 1 << 19;
  double seconds;
  // The largest buffer is 128 MiB: beyond the cards' caches, and within what Vulkan and OpenCL must allow.
  uint32_t most_vectors = (128 << 20) / VECTOR_BYTES - LARGEST_GROUP;
  while ((seconds = time_copy(kernel, vectors)) < DISPATCH_SECONDS / 2 && vectors < most_vectors)
    vectors = 4 * vectors < most_vectors ? 4 * vectors : most_vectors;
  return 2.0 * vectors * VECTOR_BYTES / seconds / 1e9;
}

static double *times_vector(const float *matrix, const double *vector, size_t side) {
  double *result = allocate(side * sizeof *result);
  for (size_t row = 0; row < side; row++)
    for (size_t column = 0; column < side; column++) result[row] += matrix[row * side + column] * vector[column];
  return result;
}

// Freivalds's test, since the whole product would take the host minutes: out * x must equal a * (b * x). All of these
// are whole numbers that a double holds exactly, and x has no zero, so that any one wrong element shows.
static void compare_large_product(const Array *a, const Array *b, const Array *out, size_t side) {
  double *x = allocate(side * sizeof *x);
  for (size_t i = 0; i < side; i++) x[i] = 1 + random_word() % 1024;
  double *inner = times_vector(b->floats, x, side), *expected = times_vector(a->floats, inner, side);
  double *actual = times_vector(out->floats, x, side);
  for (size_t row = 0; row < side; row++)
    expect_near("the product's weighted row sums", row, actual[row], expected[row], 0);
  free(x);
  free(inner);
  free(expected);
  free(actual);
}

static double time_product(Kernel *kernel, uint32_t side) {
  size_t count = (size_t)side * side, items = count / BLOCK_ELEMENTS;
  Array a = create_array(count, sizeof(float)), b = create_array(count, sizeof(float));
  Array out = create_array(count, sizeof(float));
  fill_with_small_integers(&a);
  fill_with_small_integers(&b);
  run_kernel(kernel, &a, &b, &out, items, SIZES(side));
  double seconds = best_seconds(kernel, &(Arguments){a.buffer, b.buffer, out.buffer, {side}}, items);
  // What the timed dispatches left is what counts.
  read_buffer(out.buffer, out.memory);
  compare_large_product(&a, &b, &out, side);
  free_array(&a);
  free_array(&b);
  free_array(&out);
  return seconds;
}

static double measure_product(Kernel *kernel) {
  uint32_t side = LEAST_SIDE;
  double seconds;
  // Twice the side is eight times the work.
  while ((seconds = time_product(kernel, side)) < DISPATCH_SECONDS / 4 && side < MOST_SIDE) side *= 2;
  return 2.0 * side * side * side / seconds / 1e9;
}

void check_benchmark(const Session *session) {
  Speed speed;
  speed.gflops = measure_gflops(session->kernels[0]);
  speed.bandwidth_gbs = measure_bandwidth(session->kernels[1]);
  speed.matrix_gflops = measure_product(session->kernels[2]);
  send_message(&(Message){.kind = SPEED_MEASURED, .speed = speed});
  pass("%.1f GFLOPS in single precision, %.1f GB/s copying memory, %.1f GFLOPS in a matrix product", speed.gflops,
       speed.bandwidth_gbs, speed.matrix_gflops);
}
