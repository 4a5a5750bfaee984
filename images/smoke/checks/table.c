#include "checks/check.h"

const Check checks[] = {
    {"device", check_device},
    {"claims", check_claims},
    {"vector", check_vector, {"multiply_add"}},
    {"matrix", check_matrix, {"matrix_product"}},
    {"buffers", check_buffers, {"scramble"}},
    {"reduction", check_reduction, {"group_sums"}},
    {"atomics", check_atomics, {"histogram"}},
    {"math", check_math, {"math_functions"}},
    {"fp64", check_fp64, {"double_arithmetic"}, FP64},
    {"fp16", check_fp16, {"half_arithmetic"}, FP16},
#ifdef WITH_OPENCL
    {"images", check_images, {"mirror_image"}, IMAGES},
    {"spirv", check_spirv, {"spirv_product"}, SPIRV},
    {"hip", check_hip, {0}, HIP},
    // The last that decides, since a hang ends the run, and owners report hangs here on cards that otherwise work.
    {"device-enqueue", check_device_enqueue, {"enqueue_children"}, DEVICE_ENQUEUE},
#endif
    {"benchmark", check_benchmark, {"peak_flops", "copy_memory"}},
    {0},
};
