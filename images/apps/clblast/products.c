// Usage: products compare|compile
// Compares CLBlast's products with plain loops. Its own tests pass on a device that returns zeros, so they will not do.
#define CL_TARGET_OPENCL_VERSION 110
#include <clblast_c.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAIL(...) (printf(__VA_ARGS__), putchar('\n'), exit(1))

typedef struct {
  size_t rows, inner, columns;
} Shape;

typedef struct {
  double *values;
  size_t count;
  cl_mem buffer;
} Matrix;

enum { ALPHA = 2, BETA = -3 };
static const Shape shapes[] = {{1, 70, 2}, {7, 13, 5}, {64, 64, 64}, {131, 33, 67}};

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static bool compares, in_double;
static int products;

static void open_device(void) {
  cl_platform_id platform;
  if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
    FAIL("CLBlast has no OpenCL device");
  char name[256] = "";
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
  const char *wanted = getenv("GPUENV_DEVICE");
  if (wanted && *wanted && !strstr(wanted, name)) FAIL("CLBlast would use %s, and not %s", name, wanted);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = context ? clCreateCommandQueue(context, device, 0, NULL) : NULL;
  if (!queue) FAIL("%s cannot be opened", name);
}

static size_t bytes_of(size_t count) { return count * (in_double ? sizeof(double) : sizeof(float)); }

// Of small whole numbers, whose sums are exact in any order.
static Matrix random_matrix(size_t count) {
  Matrix matrix = {malloc(count * sizeof(double)), count};
  float *floats = malloc(count * sizeof(float));
  for (size_t i = 0; i < count; i++) matrix.values[i] = floats[i] = rand() % 15 - 7;
  void *contents = in_double ? (void *)matrix.values : floats;
  matrix.buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes_of(count), contents, NULL);
  free(floats);
  return matrix;
}

static void free_matrix(Matrix matrix) {
  clReleaseMemObject(matrix.buffer);
  free(matrix.values);
}

static void compare(const char *what, Shape shape, bool turn_a, bool turn_b, Matrix a, Matrix b, Matrix c) {
  void *result = calloc(1, bytes_of(c.count));
  if (clEnqueueReadBuffer(queue, c.buffer, CL_TRUE, 0, bytes_of(c.count), result, 0, NULL, NULL))
    FAIL("%s: the result cannot be read", what);
  for (size_t at = 0; at < c.count; at++) {
    size_t row = at / shape.columns, column = at % shape.columns;
    double expected = BETA * c.values[at], actual = in_double ? ((double *)result)[at] : ((float *)result)[at];
    for (size_t k = 0; k < shape.inner; k++)
      expected += ALPHA * a.values[turn_a ? k * shape.rows + row : row * shape.inner + k] *
                  b.values[turn_b ? column * shape.inner + k : k * shape.columns + column];
    if (actual != expected)
      FAIL("%s differs from the processor's: element %zu is %g, not %g", what, at, actual, expected);
  }
  free(result);
}

static CLBlastTranspose transpose(bool turned) { return turned ? CLBlastTransposeYes : CLBlastTransposeNo; }

// C = ALPHA A B + BETA C. A product with one column is a gemv.
static void multiply(Shape shape, bool turn_a, bool turn_b) {
  size_t m = shape.rows, k = shape.inner, n = shape.columns, lda = turn_a ? m : k;
  Matrix a = random_matrix(m * k), b = random_matrix(k * n), c = random_matrix(m * n);
#define GEMM(function)                                                                                                 \
  function(CLBlastLayoutRowMajor, transpose(turn_a), transpose(turn_b), m, n, k, ALPHA, a.buffer, 0, lda, b.buffer, 0, \
           turn_b ? k : n, BETA, c.buffer, 0, n, &queue, NULL)
#define GEMV(function)                                                                                                 \
  function(CLBlastLayoutRowMajor, transpose(turn_a), turn_a ? k : m, lda, ALPHA, a.buffer, 0, lda, b.buffer, 0, 1,     \
           BETA, c.buffer, 0, 1, &queue, NULL)
  CLBlastStatusCode status = n == 1 ? (in_double ? GEMV(CLBlastDgemv) : GEMV(CLBlastSgemv))
                                    : (in_double ? GEMM(CLBlastDgemm) : GEMM(CLBlastSgemm));
  char what[80];
  snprintf(what, sizeof what, "%c%s %c%c of %zux%zu by %zux%zu", in_double ? 'd' : 's', n == 1 ? "gemv" : "gemm",
           "NT"[turn_a], "NT"[turn_b], m, k, k, n);
  if (status != CLBlastSuccess) FAIL("%s ended with CLBlast's status %d", what, status);
  if (compares) compare(what, shape, turn_a, turn_b, a, b, c);
  free_matrix(a);
  free_matrix(b);
  free_matrix(c);
  products++;
}

// CLBlast has one kernel for small products and another for large ones. This moves the line between them.
static void use_large_kernel_from(size_t side) {
  const char *name = "XGEMM_MIN_INDIRECT_SIZE";
  CLBlastPrecision precision = in_double ? CLBlastPrecisionDouble : CLBlastPrecisionSingle;
  if (CLBlastOverrideParameters(device, "GemmRoutine", precision, 1, &name, &side)) FAIL("CLBlast refuses %s", name);
}

static void multiply_all(void) {
  for (int turns = 0; turns < 2; turns++) multiply((Shape){67, 131, 1}, turns, false);
  for (int is_large = 0; is_large < 2; is_large++) {
    use_large_kernel_from(is_large ? 0 : 1024);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
      for (int turns = 0; turns < 4; turns++) multiply(shapes[i], turns & 1, turns & 2);
  }
}

int main(int argc, char **argv) {
  compares = argc > 1 && strcmp(argv[1], "compare") == 0;
  open_device();
  multiply_all();
  const char *features = getenv("GPUENV_FEATURES");
  if ((in_double = features && strstr(features, "fp64"))) multiply_all();
  const char *routines = in_double ? "gemm and gemv in single and double precision" : "sgemm and sgemv";
  if (compares) printf("%d products from %s equal the processor's\n", products, routines);
  else printf("lists the card and compiles %s for it; not run\n", routines);
  fflush(stdout);
  // A driver's exit handlers may wait for a card that is only simulated.
  _Exit(0);
}
