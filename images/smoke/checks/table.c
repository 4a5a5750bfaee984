#include "checks/check.h"

// Beside OpenCL, the Vulkan program keeps OpenCL's entries, empty, so that a check has one number in both.
#ifdef WITH_OPENCL
#define OPENCL_ONLY(function) function
#else
#define OPENCL_ONLY(function) NULL
#endif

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
#if defined WITH_OPENCL || defined BOTH_APIS
    {"images", OPENCL_ONLY(check_images), {"mirror_image"}, IMAGES},
    {"spirv", OPENCL_ONLY(check_spirv), {"spirv_product"}, SPIRV},
    {"hip", OPENCL_ONLY(check_hip), {0}, HIP},
    // The last that decides, since a hang ends the run, and owners report hangs here on cards that otherwise work.
    {"device-enqueue", OPENCL_ONLY(check_device_enqueue), {"enqueue_children"}, DEVICE_ENQUEUE},
#endif
    {"benchmark", check_benchmark, {"peak_flops", "copy_memory", "block_product"}},
    {0},
};
