#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define AT (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0)
#define INDEX (AT.x + get_global_size(0) * (AT.y + get_global_size(1) * AT.z))
#define BY_READER(action) \
  if (reader == 'f') action(f, float4); else if (reader == 'i') action(i, int4); else action(ui, uint4)

#define LOAD(letters, type) colors[INDEX] = as_uint4(read_image##letters(image, at))
#define STORE(letters, type) write_image##letters(image, at, as_##type(colors[INDEX]))
#define SAMPLE(letters, type) colors[INDEX] = as_uint4(read_image##letters(image, sampler, at))

#define TEXELS(shape, width, part) \
  kernel void load_##shape(read_only image##shape##_t image, global uint4 *colors, int reader) { \
    int##width at = AT.part; \
    BY_READER(LOAD); \
  } \
  kernel void store_##shape(write_only image##shape##_t image, global uint4 *colors, int reader) { \
    int##width at = AT.part; \
    BY_READER(STORE); \
  }

#define ALL(shape, width, part, size) \
  TEXELS(shape, width, part) \
  kernel void sample_##shape(read_only image##shape##_t image, global uint4 *colors, int reader, sampler_t sampler) { \
    float##width at = as_float4(colors[INDEX]).part; \
    BY_READER(SAMPLE); \
  } \
  kernel void measure_##shape(read_only image##shape##_t image, global uint4 *colors, int reader) { \
    *colors = (uint4)size; \
  }

TEXELS(1d_buffer, , x)
ALL(1d, , x, (get_image_width(image), 1, 1, 0))
ALL(1d_array, 2, xy, (get_image_width(image), get_image_array_size(image), 1, 0))
ALL(2d, 2, xy, (get_image_width(image), get_image_height(image), 1, 0))
ALL(2d_array, 4, xyzw, (get_image_width(image), get_image_height(image), get_image_array_size(image), 0))
ALL(3d, 4, xyzw, (get_image_width(image), get_image_height(image), get_image_depth(image), 0))
