// One matrix product with its exact result. The numbers are small integers, so the order of summation does not matter.
#pragma once
#define ROCBLAS_BETA_FEATURES_API
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>
#include <vector>

inline void require(int status, const char *call) {
  if (status == 0) return;
  printf("%.*s failed with status %d\n", (int)strcspn(call, "("), call, status);
  exit(1);
}
#define REQUIRE(call) require(call, #call)

struct Format {
  rocblas_datatype type;
  size_t size;
  void (*store)(void *to, double value);
  double (*load)(const void *from);
};

template <typename T> constexpr Format format_of(rocblas_datatype type) {
  return {type, sizeof(T), [](void *to, double value) { *(T *)to = T((float)value); },
          [](const void *from) { return (double)(float)*(const T *)from; }};
}
inline const Format f16 = format_of<_Float16>(rocblas_datatype_f16_r),
                    bf16 = format_of<rocblas_bfloat16>(rocblas_datatype_bf16_r),
                    f32 = format_of<float>(rocblas_datatype_f32_r),
                    f64 = {rocblas_datatype_f64_r, 8, [](void *to, double value) { *(double *)to = value; },
                           [](const void *from) { return *(const double *)from; }};

// A batch of column-major matrices on the card. Each column is followed by elements that nothing may change.
struct Matrices {
  const Format &format;
  const int rows, columns, leading;
  const rocblas_stride stride;
  std::vector<double> values;
  char *device;
  void **pointers;

  Matrices(const Format &format, int rows, int columns, int count)
      : format(format), rows(rows), columns(columns), leading(rows + 4), stride(leading * columns),
        values(stride * count) {
    for (double &value : values) value = rand() % 2 ? 1 + rand() % 2 : -1 - rand() % 2;
    REQUIRE(hipMalloc(&device, values.size() * format.size));
    std::vector<void *> starts;
    for (int i = 0; i < count; i++) starts.push_back(device + i * stride * format.size);
    REQUIRE(hipMalloc(&pointers, count * sizeof(void *)));
    REQUIRE(hipMemcpy(pointers, starts.data(), count * sizeof(void *), hipMemcpyHostToDevice));
    upload();
  }
  Matrices(const Matrices &) = delete;
  ~Matrices() {
    REQUIRE(hipFree(device));
    REQUIRE(hipFree(pointers));
  }

  size_t place(int matrix, int row, int column) const { return matrix * stride + column * leading + row; }

  void upload() {
    std::vector<char> bytes(values.size() * format.size);
    for (size_t i = 0; i < values.size(); i++) format.store(&bytes[i * format.size], values[i]);
    REQUIRE(hipMemcpy(device, bytes.data(), bytes.size(), hipMemcpyHostToDevice));
  }

  size_t count_differences(const std::vector<double> &expected) const {
    std::vector<char> bytes(values.size() * format.size);
    REQUIRE(hipMemcpy(bytes.data(), device, bytes.size(), hipMemcpyDeviceToHost));
    size_t count = 0;
    for (size_t i = 0; i < values.size(); i++) {
      double rounded;
      format.store(&rounded, expected[i]);
      count += format.load(&bytes[i * format.size]) != format.load(&rounded);
    }
    return count;
  }
};

struct Shape {
  int m, n, k;
};

struct Types {
  const Format &in, &out, &sum;
};

// C = alpha A B + beta C, where A and B may be stored transposed.
struct Product {
  const Types types;
  const rocblas_operation of_a, of_b;
  const int m, n, k, count;
  Matrices a, b, c;
  // Each holds a number of the type in which the sums are made.
  double alpha, beta;
  std::vector<double> expected;

  Product(Types types, bool turn_a, bool turn_b, Shape shape, int count, int alpha_value, int beta_value)
      : types(types), of_a(turn_a ? rocblas_operation_transpose : rocblas_operation_none),
        of_b(turn_b ? rocblas_operation_transpose : rocblas_operation_none), m(shape.m), n(shape.n), k(shape.k),
        count(count), a(types.in, turn_a ? k : m, turn_a ? m : k, count),
        b(types.in, turn_b ? n : k, turn_b ? k : n, count), c(types.out, m, n, count), expected(c.values) {
    types.sum.store(&alpha, alpha_value);
    types.sum.store(&beta, beta_value);
    for (int matrix = 0; matrix < count; matrix++)
      for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++) {
          double sum = 0, &result = expected[c.place(matrix, i, j)];
          for (int l = 0; l < k; l++)
            sum += a.values[turn_a ? a.place(matrix, l, i) : a.place(matrix, i, l)] *
                   b.values[turn_b ? b.place(matrix, j, l) : b.place(matrix, l, j)];
          result = alpha_value * sum + beta_value * result;
        }
  }
};
