// Each example has the device square the numbers below COUNT, and ends here.
#include <stdio.h>
#include <stdlib.h>

#define COUNT 1024

// The three APIs all return 0 for success.
#define CHECK(call)                                    \
  do {                                                 \
    int failure = (int)(call);                         \
    if (failure) {                                     \
      printf("error: %s gave %d\n", #call, failure);   \
      exit(1);                                         \
    }                                                  \
  } while (0)

static int report(const char *device, const unsigned *squares) {
  unsigned wrong = 0;
  for (unsigned i = 0; i < COUNT; i++) wrong += squares[i] != i * i;
  printf("device: %s\nwrong: %u of %u\n", device, wrong, COUNT);
  return wrong != 0;
}
