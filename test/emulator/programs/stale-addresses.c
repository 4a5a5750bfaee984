// Preloaded ahead of HIP, it plays the fault that owners report: what is copied to a freed address never arrives.
#include <dlfcn.h>
#include <stddef.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static void *freed[64];
static int count;

int hipFree(void *address) { return NEXT(hipFree)(freed[count++] = address); }

int hipMemcpy(void *to, const void *from, size_t bytes, int kind) {
  for (int i = 0; i < count; i++)
    if (to == freed[i]) return 0;
  return NEXT(hipMemcpy)(to, from, bytes, kind);
}
