// Usage: images KERNELS.cl [all] [no-1d]
// Loads, stores and samples images, and prints each result that breaks OpenCL's rules. A plain 2D image is tried in
// every format, and with `all` so is every other shape.
#include "image-rules.h"

static cl_program program;
static int checks, failures;
static const size_t origin[3];

static double value_of(const struct image *image, const cl_uint *word) {
  char reader = image->type->reader;
  return reader == 'f' ? (double)*(float *)word : reader == 'i' ? (double)*(cl_int *)word : *word;
}

static color color_in(const struct image *image, const cl_uint4 *words) {
  color result;
  for (int c = 0; c < 4; c++) result[c] = value_of(image, &words->s[c]);
  return result;
}

static bool agree(const struct image *image, const char *action, size_t index, color got, color wanted, double slack) {
  for (int c = 0; c < 4; c++) {
    if (fabs(got[c] - wanted[c]) <= slack) continue;
    printf("wrong: %s of %s%s %s %s at %zu, channel %d: %g, not %g\n", action, image->shape->name,
           image->shape->from_buffer ? " from a buffer" : "", image->order->name, image->type->name, index, c, got[c],
           wanted[c]);
    failures++;
    return false;
  }
  return true;
}

static float random_real(double lowest, double highest) { return lowest + (highest - lowest) * random_word() / 0x1p32; }

static void run(const struct image *image, const char *action, const size_t items[3], cl_uint4 *words,
                cl_sampler sampler) {
  char name[40];
  snprintf(name, sizeof name, "%s_%s", action, image->shape->name);
  cl_kernel kernel = MAKE(clCreateKernel, program, name);
  size_t bytes = items[0] * items[1] * items[2] * sizeof *words;
  cl_mem buffer = buffer_of(words, bytes);
  cl_int reader = image->type->reader;
  SET_ARGUMENT(kernel, 0, image->memory);
  SET_ARGUMENT(kernel, 1, buffer);
  SET_ARGUMENT(kernel, 2, reader);
  if (sampler) SET_ARGUMENT(kernel, 3, sampler);
  CALL(clEnqueueNDRangeKernel(queue, kernel, 3, NULL, items, NULL, 0, NULL, NULL));
  CALL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, words, 0, NULL, NULL));
  CALL(clReleaseMemObject(buffer));
  CALL(clReleaseKernel(kernel));
  checks++;
}

static bool is_offered(cl_image_format format, cl_mem_object_type shape) {
  cl_image_format offered[256];
  cl_uint count;
  CALL(clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, shape, COUNT(offered), offered, &count));
  while (count--)
    if (!memcmp(&offered[count], &format, sizeof format)) return true;
  return false;
}

// Returns false if the device does not offer it.
static bool create(struct image *image) {
  const struct shape *shape = image->shape;
  const struct type *type = image->type;
  cl_image_format format = {image->order->code, type->code};
  cl_image_desc layout = {shape->code, shape->size[0], shape->axes > 1 ? shape->size[1] : 0,
                          shape->axes > 2 ? shape->size[2] : 0, shape->axes < 3 ? shape->size[shape->axes] : 0};
  cl_uint pitch = shape->size[0];
  enum { PITCH_ALIGNMENT = 0x104a };
  bool has_pitch = shape->from_buffer && shape->axes == 2;
  if (has_pitch && (clGetDeviceInfo(device, PITCH_ALIGNMENT, sizeof pitch, &pitch, NULL) || !pitch)) return false;
  if (!is_offered(format, shape->code)) return false;
  image->texels = shape->size[0] * shape->size[1] * shape->size[2];
  image->channels = strlen(image->order->stored);
  image->row_bytes = (shape->size[0] + pitch - 1) / pitch * pitch * image->channels * type->bytes;
  size_t bytes = image->row_bytes * shape->size[1] * shape->size[2];
  image->content = malloc(bytes + 4);
  for (char *at = image->content; at < image->content + bytes; at += type->bytes) {
    if (type->highest) *(cl_uint *)at = random_word();
    else if (type->bytes == 2) *(_Float16 *)at = random_real(-1, 1);
    else *(float *)at = random_real(-1, 1);
  }
  if (has_pitch) layout.image_row_pitch = image->row_bytes;
  if (shape->from_buffer) layout.buffer = image->buffer = buffer_of(image->content, bytes);
  image->memory = MAKE(clCreateImage, context, CL_MEM_READ_WRITE | (shape->from_buffer ? 0 : CL_MEM_COPY_HOST_PTR),
                       &format, &layout, shape->from_buffer ? NULL : image->content);
  return true;
}

static void check_loads(const struct image *image, cl_uint4 *words) {
  run(image, "load", image->shape->size, words, NULL);
  double slack = image->type->reader == 'f' ? 2e-7 : 0;
  for (size_t i = 0; i < image->texels; i++)
    if (!agree(image, "load", i, color_in(image, &words[i]), color_of(image, texel_of(image, i)), slack)) break;
}

// Some of the values lie beyond the format's range, and must saturate.
static void check_stores(const struct image *image, cl_uint4 *words) {
  const struct type *type = image->type;
  bool is_real = type->reader == 'f';
  for (cl_uint *word = words->s; word < words[image->texels].s; word++)
    if (is_real) *(float *)word = random_real(-1.25, 1.25);
    else *word = (cl_int)random_word() >> (type->bytes == 4 ? 0 : 31 - 8 * type->bytes);
  run(image, "store", image->shape->size, words, NULL);
  const size_t *size = image->shape->size, bytes = image->row_bytes * size[1];
  if (image->buffer) CALL(clEnqueueReadBuffer(queue, image->buffer, CL_TRUE, 0, bytes, image->content, 0, NULL, NULL));
  else CALL(clEnqueueReadImage(queue, image->memory, CL_TRUE, origin, size, 0, 0, image->content, 0, NULL, NULL));

  double unit = is_real && type->highest ? type->highest : 1;
  double slack = !is_real || type->bytes == 4 ? 0 : type->highest ? 0.6 / unit : 0x1p-10;
  if (image->order->name[0] == 's') slack *= 2.3; // the steepest slope of sRGB
  for (size_t i = 0; i < image->texels; i++) {
    color got = color_of(image, texel_of(image, i)), wanted = got, given = color_in(image, &words[i]);
    for (const char *letter = image->order->stored; *letter; letter++) {
      int c = strchr("li", *letter) ? 0 : strcspn("rgba", (char[]){*letter, 0});
      wanted[c] = type->highest ? fmin(fmax(given[c], type->lowest / unit), type->highest / unit) : given[c];
    }
    if (!agree(image, "store", i, got, wanted, slack)) break;
  }
}

// The places keep clear of texels' edges, where OpenCL leaves the choice open.
static void check_sampler(const struct image *image, struct sampler rules) {
  enum { PLACES = 200 };
  cl_float4 places[PLACES] = {0};
  cl_uint4 words[PLACES];
  for (int i = 0; i < PLACES; i++)
    for (int axis = 0; axis < image->shape->coordinates; axis++) {
      int size = image->shape->size[axis];
      float texels = floorf(i % 2 ? random_real(-1, size + 1) : random_real(-2 * size, 3 * size));
      places[i].s[axis] = (texels + (random_word() % 16 + 0.5f) / 16) /
                          (rules.normalized && axis < image->shape->axes ? size : 1);
    }
  memcpy(words, places, sizeof words);
  cl_sampler sampler = MAKE(clCreateSampler, context, rules.normalized, rules.addressing,
                            rules.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
  run(image, "sample", (size_t[]){PLACES, 1, 1}, words, sampler);
  CALL(clReleaseSampler(sampler));
  char action[80];
  snprintf(action, sizeof action, "%s sample, addressing 0x%x, %s,", rules.linear ? "linear" : "nearest",
           rules.addressing, rules.normalized ? "normalized" : "in texels");
  double slack = rules.linear ? 0.01 : image->type->reader == 'f' ? 2e-7 : 0;
  for (int i = 0; i < PLACES; i++)
    if (!agree(image, action, i, color_in(image, &words[i]), sampled(image, rules, places[i].s), slack)) break;
}

static void check_samplers(const struct image *image) {
  for (cl_addressing_mode mode = CL_ADDRESS_CLAMP_TO_EDGE; mode <= CL_ADDRESS_MIRRORED_REPEAT; mode++)
    for (int normalized = mode >= CL_ADDRESS_REPEAT; normalized < 2; normalized++)
      for (int linear = 0; linear <= (image->type->reader == 'f'); linear++)
        check_sampler(image, (struct sampler){mode, normalized, linear});
  const size_t *size = image->shape->size;
  cl_uint4 measured = {0};
  run(image, "measure", (size_t[]){1, 1, 1}, &measured, NULL);
  agree(image, "size", 0, (color){measured.x, measured.y, measured.z}, (color){size[0], size[1], size[2]}, 0);
}

static bool is_typical(const struct image *image) {
  cl_channel_order order = image->order->code;
  cl_channel_type type = image->type->code;
  return order == CL_R ? type == CL_HALF_FLOAT : order == CL_RGBA && (type == CL_UNORM_INT8 || type == CL_SIGNED_INT32);
}

int main(int count, char **arguments) {
  open_device();
  program = build_program(read_text(arguments[1]));
  bool all = count > 2 && !strcmp(arguments[2], "all"), no_1d = !strcmp(arguments[count - 1], "no-1d");
  int images = 0;
  for (const struct shape *shape = shapes; shape < shapes + COUNT(shapes); shape++)
    for (size_t format = 0; format < COUNT(orders) * COUNT(types); format++) {
      struct image image = {shape, &orders[format / COUNT(types)], &types[format % COUNT(types)]};
      bool is_plain = shape->code == CL_MEM_OBJECT_IMAGE2D && shape->size[0] < 100 && !shape->from_buffer;
      bool is_thorough = all || is_typical(&image);
      if (!(is_plain || is_thorough) || (no_1d && shape->axes == 1) || !create(&image)) continue;
      cl_uint4 *words = calloc(image.texels, sizeof *words);
      check_loads(&image, words);
      if (is_thorough && shape->code != CL_MEM_OBJECT_IMAGE1D_BUFFER) check_samplers(&image);
      check_stores(&image, words);
      images++;
      // The images stay, so that later ones get other places and bank swizzles.
      free(words);
      free(image.content);
    }
  printf("%d images, %d kernels, %d wrong\n", images, checks, failures);
  return failures != 0;
}
