// What the OpenCL specification says that an image holds, and that a sampler reads from it.
#include "opencl.h"
#include <math.h>
#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NAMED(name) CL_##name, #name

// Each stored channel is a letter of "rgba", or l for luminance, or i for intensity.
static const struct order {
  cl_channel_order code;
  const char *name, *stored;
} orders[] = {
    {NAMED(R), "r"},       {NAMED(A), "a"},       {NAMED(RG), "rg"},       {NAMED(RA), "ra"},
    {NAMED(RGBA), "rgba"}, {NAMED(BGRA), "bgra"}, {NAMED(ARGB), "argb"},   {NAMED(LUMINANCE), "l"},
    {NAMED(INTENSITY), "i"}, {0x10c1, "sRGBA", "rgba"},
};

// `reader` is the last letter of read_imagef, read_imagei or read_imageui. A real has no `highest`.
static const struct type {
  cl_channel_type code;
  const char *name;
  int bytes;
  char reader;
  double lowest, highest;
} types[] = {
    {NAMED(UNORM_INT8), 1, 'f', 0, 255},        {NAMED(UNORM_INT16), 2, 'f', 0, 65535},
    {NAMED(SNORM_INT8), 1, 'f', -127, 127},     {NAMED(SNORM_INT16), 2, 'f', -32767, 32767},
    {NAMED(UNSIGNED_INT8), 1, 'u', 0, 255},     {NAMED(UNSIGNED_INT16), 2, 'u', 0, 65535},
    {NAMED(UNSIGNED_INT32), 4, 'u', 0, CL_UINT_MAX}, {NAMED(SIGNED_INT8), 1, 'i', -128, 127},
    {NAMED(SIGNED_INT16), 2, 'i', -32768, 32767}, {NAMED(SIGNED_INT32), 4, 'i', CL_INT_MIN, CL_INT_MAX},
    {NAMED(HALF_FLOAT), 2, 'f'},                {NAMED(FLOAT), 4, 'f'},
};

// The coordinate after the last axis, if there is one, is a layer.
static const struct shape {
  cl_mem_object_type code;
  const char *name;
  int axes, coordinates;
  size_t size[3];
  bool from_buffer;
} shapes[] = {
    {CL_MEM_OBJECT_IMAGE1D, "1d", 1, 1, {37, 1, 1}},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "1d_array", 1, 2, {21, 3, 1}},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "1d_buffer", 1, 1, {45, 1, 1}, true},
    {CL_MEM_OBJECT_IMAGE2D, "2d", 2, 2, {19, 7, 1}},
    {CL_MEM_OBJECT_IMAGE2D, "2d", 2, 2, {300, 270, 1}}, // large enough for the large tiles
    {CL_MEM_OBJECT_IMAGE2D, "2d", 2, 2, {19, 7, 1}, true},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "2d_array", 2, 3, {11, 6, 3}},
    {CL_MEM_OBJECT_IMAGE3D, "3d", 3, 3, {9, 5, 6}},
};

struct image {
  const struct shape *shape;
  const struct order *order;
  const struct type *type;
  size_t texels, channels, row_bytes;
  char *content;
  cl_mem memory, buffer;
};

typedef double color __attribute__((vector_size(32)));

static char *texel_of(const struct image *image, size_t index) {
  size_t width = image->shape->size[0];
  return image->content + index / width * image->row_bytes + index % width * image->channels * image->type->bytes;
}

static double channel_value(const struct type *type, const void *bits) {
  if (!type->highest) return type->bytes == 2 ? *(_Float16 *)bits : *(float *)bits;
  double signed_value = type->bytes == 1 ? *(cl_char *)bits : type->bytes == 2 ? *(cl_short *)bits : *(cl_int *)bits;
  double value = signed_value < 0 && !type->lowest ? signed_value + type->highest + 1 : signed_value;
  return type->reader == 'f' ? fmax(value / type->highest, -1) : value;
}

// A NULL texel is the border.
static color color_of(const struct image *image, const char *texel) {
  color result = {0, 0, 0, 1};
  for (size_t i = 0; i < image->channels; i++) {
    double value = texel ? channel_value(image->type, texel + i * image->type->bytes) : 0;
    char letter = image->order->stored[i];
    if (image->order->name[0] == 's' && letter != 'a')
      value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    for (int c = 0; c < 4; c++)
      if (letter == "rgba"[c] || letter == 'i' || (letter == 'l' && c < 3)) result[c] = value;
  }
  return result;
}

struct sampler {
  cl_addressing_mode addressing;
  bool normalized, linear;
};

static int addressed(cl_addressing_mode mode, int at, int size) {
  int folded = (at % (2 * size) + 2 * size) % (2 * size);
  if (mode == CL_ADDRESS_REPEAT) return folded % size;
  if (mode == CL_ADDRESS_MIRRORED_REPEAT) return folded < size ? folded : 2 * size - 1 - folded;
  return mode == CL_ADDRESS_CLAMP ? at : fmin(fmax(at, 0), size - 1);
}

static color sampled(const struct image *image, struct sampler sampler, const float *at) {
  const struct shape *shape = image->shape;
  color sum = {0};
  for (int corner = 0; corner < (sampler.linear ? 1 << shape->axes : 1); corner++) {
    double weight = 1;
    size_t index = 0;
    bool inside = true;
    for (int axis = shape->coordinates - 1; axis >= 0; axis--) {
      int size = shape->size[axis], far = corner >> axis & 1, texel = fmin(fmax(rint(at[axis]), 0), size - 1);
      if (axis < shape->axes) {
        double place = (double)at[axis] * (sampler.normalized ? size : 1) - (sampler.linear ? 0.5 : 0);
        if (sampler.linear) weight *= far ? place - floor(place) : 1 - (place - floor(place));
        texel = addressed(sampler.addressing, floor(place) + far, size);
      }
      inside &= texel >= 0 && texel < size;
      index = index * size + texel;
    }
    sum += weight * color_of(image, inside ? texel_of(image, index) : NULL);
  }
  return sum;
}
