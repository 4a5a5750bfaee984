// Compares rocBLAS's matrix products with the processor's. Usage: check gemm|mixed|kernels|start
// The last line is the verdict.
#include "product.h"
#include <string>

static rocblas_handle handle;
static int tried, wrong;
static std::string first_wrong;

using Routine = void (*)(Product &);

static void sgemm(Product &p) {
  REQUIRE(rocblas_sgemm(handle, p.of_a, p.of_b, p.m, p.n, p.k, (float *)&p.alpha, (float *)p.a.device, p.a.leading,
                        (float *)p.b.device, p.b.leading, (float *)&p.beta, (float *)p.c.device, p.c.leading));
}

static void dgemm(Product &p) {
  REQUIRE(rocblas_dgemm(handle, p.of_a, p.of_b, p.m, p.n, p.k, &p.alpha, (double *)p.a.device, p.a.leading,
                        (double *)p.b.device, p.b.leading, &p.beta, (double *)p.c.device, p.c.leading));
}

// rocblas.h puts macros in front of these, which count their arguments too early for OPERANDS.
#undef rocblas_gemm_ex
#undef rocblas_gemm_batched_ex
#undef rocblas_gemm_strided_batched_ex
#undef rocblas_gemm_ex_get_solutions
#define PLAIN(x) p.x.device, p.x.format.type, p.x.leading
#define STRIDED(x) PLAIN(x), p.x.stride
#define LISTED(x) p.x.pointers, p.x.format.type, p.x.leading
#define OPERANDS(AS) handle, p.of_a, p.of_b, p.m, p.n, p.k, &p.alpha, AS(a), AS(b), &p.beta, AS(c), AS(c)

static void gemm_ex(Product &p) {
  REQUIRE(rocblas_gemm_ex(OPERANDS(PLAIN), p.types.sum.type, rocblas_gemm_algo_standard, 0, 0));
}

static void strided(Product &p) {
  REQUIRE(rocblas_gemm_strided_batched_ex(OPERANDS(STRIDED), p.count, p.types.sum.type, rocblas_gemm_algo_standard, 0, 0));
}

static void listed(Product &p) {
  REQUIRE(rocblas_gemm_batched_ex(OPERANDS(LISTED), p.count, p.types.sum.type, rocblas_gemm_algo_standard, 0, 0));
}

static void judge(const std::string &name, const Product &p) {
  size_t differences = p.c.count_differences(p.expected);
  tried++;
  if (differences == 0) return;
  char text[200];
  snprintf(text, sizeof text, "%s %c%c %dx%dx%d", name.c_str(), "NT"[p.of_a != rocblas_operation_none],
           "NT"[p.of_b != rocblas_operation_none], p.m, p.n, p.k);
  printf("%s: %zu numbers differ\n", text, differences);
  if (wrong++ == 0) first_wrong = text;
}

static void sweep(const std::string &name, Routine routine, Types types, std::vector<Shape> shapes, int count = 1) {
  for (int turns = 0; turns < 4; turns++)
    for (size_t i = 0; i < shapes.size(); i++) {
      // Kernels have one ending for beta = 0 and another for the rest.
      bool is_plain = (i + turns) % 2;
      Product p(types, turns & 2, turns & 1, shapes[i], count, is_plain ? 1 : 2, is_plain ? 0 : -3);
      routine(p);
      judge(name, p);
    }
}

// rocBLAS picks a kernel by the shape, so these are tiny, thin, deep, ragged, square and many tiles wide or high.
static void check_gemm() {
  std::vector<Shape> shapes = {{1, 1, 1},     {2, 2, 1},      {4, 4, 4},      {7, 13, 5},     {16, 1, 256},
                               {1, 200, 33},  {16, 9, 256},   {32, 32, 1500}, {40, 72, 800},  {64, 64, 64},
                               {33, 129, 257}, {128, 128, 128}, {256, 256, 64}, {64, 1100, 32}, {1100, 48, 24},
                               {200, 600, 17}};
  sweep("sgemm", sgemm, {f32, f32, f32}, shapes);
  sweep("dgemm", dgemm, {f64, f64, f64}, shapes);
}

// What llama.cpp calls. The sums stay below 2048, up to which a half holds every integer.
static void check_mixed() {
  const struct {
    const char *name;
    Types types;
  } mixes[] = {{"f32", {f32, f32, f32}},
               {"f16", {f16, f16, f16}},
               {"f16, summed in f32", {f16, f16, f32}},
               {"f16 to f32", {f16, f32, f32}},
               {"bf16", {bf16, bf16, f32}}};
  for (const auto &[name, types] : mixes) {
    std::string suffix = std::string(" (") + name + ")";
    sweep("gemm_ex" + suffix, gemm_ex, types, {{7, 13, 5}, {33, 129, 65}, {128, 32, 128}});
    sweep("gemm_strided_batched_ex" + suffix, strided, types, {{3, 5, 2}, {48, 20, 64}}, 3);
    sweep("gemm_batched_ex" + suffix, listed, types, {{3, 5, 2}, {48, 20, 64}}, 3);
  }
}

// Every kernel that could serve a shape, and not only the one that rocBLAS would pick.
static void check_kernels(const std::string &name, Types types, Shape shape) {
  for (int turns = 0; turns < 4; turns++) {
    Product p(types, turns & 2, turns & 1, shape, 1, 2, -3);
    auto list = [&](rocblas_int *kernels, rocblas_int *count) {
      REQUIRE(rocblas_gemm_ex_get_solutions(OPERANDS(PLAIN), types.sum.type, rocblas_gemm_algo_solution_index, 0,
                                            kernels, count));
    };
    rocblas_int count = 0;
    list(nullptr, &count);
    std::vector<rocblas_int> kernels(count);
    list(kernels.data(), &count);
    for (rocblas_int kernel : kernels) {
      p.c.upload();
      REQUIRE(rocblas_gemm_ex(OPERANDS(PLAIN), types.sum.type, rocblas_gemm_algo_solution_index, kernel, 0));
      judge(name + " kernel " + std::to_string(kernel), p);
    }
  }
}

int main(int argc, char **argv) {
  std::string mode = argc == 2 ? argv[1] : "";
  setvbuf(stdout, nullptr, _IOLBF, 0);
  hipDeviceProp_t device;
  REQUIRE(hipGetDeviceProperties(&device, 0));
  printf("target: %.*s\n", (int)strcspn(device.gcnArchName, ":"), device.gcnArchName);
  REQUIRE(rocblas_create_handle(&handle));

  if (mode == "start") {
    Product p({f32, f32, f32}, true, false, {64, 64, 64}, 1, 1, 0);
    sgemm(p);
    REQUIRE(hipDeviceSynchronize());
    return puts("rocBLAS has kernels for the card, and starts one"), 0;
  }
  if (mode == "gemm") check_gemm();
  else if (mode == "mixed") check_mixed();
  else if (mode == "kernels")
    // The last has more than eight rows of the largest tiles, and a remainder.
    for (Shape shape : {Shape{3, 2, 1}, {36, 40, 300}, {132, 1156, 20}}) {
      check_kernels("sgemm", {f32, f32, f32}, shape);
      check_kernels("dgemm", {f64, f64, f64}, shape);
    }
  else return puts("usage: check gemm|mixed|kernels|start"), 2;

  if (wrong) printf("%d of %d products are wrong; the first is %s\n", wrong, tried, first_wrong.c_str());
  else printf("%d products are exact\n", tried);
  return wrong != 0 || tried == 0;
}
