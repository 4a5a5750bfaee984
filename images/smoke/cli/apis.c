#include "cli/apis.h"
#include "text/append.h"
#include <limits.h>
#include <string.h>
#include <unistd.h>

#if defined BOTH_APIS && defined WITH_OPENCL
const Api apis[] = {{"opencl", ""}, {"vulkan", "vulkan-", "../libexec/gpuenv/smoke-vulkan"}, {0}};
Features own_claims(Features claims) { return claims & ~VULKAN; }
#elif defined BOTH_APIS
const Api apis[] = {{"vulkan", ""}, {0}};
Features own_claims(Features claims) { return claims & VULKAN; }
#elif defined WITH_OPENCL
const Api apis[] = {{"opencl", ""}, {0}};
Features own_claims(Features claims) { return claims; }
#else
const Api apis[] = {{"vulkan", ""}, {0}};
Features own_claims(Features claims) { return claims; }
#endif

const char *beside_program(const char *path) {
  static char found[PATH_MAX];
  memset(found, 0, sizeof found);
  if (readlink("/proc/self/exe", found, sizeof found - 1) <= 0) return found;
  *strrchr(found, '/') = '\0';
  APPEND(found, "/%s", path);
  return found;
}
