// What was asked for: the flags, and the variables that the image's configuration sets.
#pragma once
#include "card/features.h"
#include "card/pci.h"
#include <stdbool.h>

typedef enum { HARDWARE, EMULATED, SIMULATED, CPU, LEVEL_COUNT } Level;
extern const char *const level_names[LEVEL_COUNT];

// An empty variable counts as unset, and an unset one is NULL.
typedef struct {
  char **argv;
  bool has_level;
  Level level;
  bool require_hardware, require_emulated, json, benchmark;
  const char *only;
  int timeout_seconds;
  char slot[SLOT_SIZE];
  const char *gfx, *target, *pci_ids, *chips;
  bool has_claims;
  Features claims;
  const char *level_env[LEVEL_COUNT];
  const char *sysroot, *hip_program;
} Request;

// Set once, by read_request.
extern Request request;

// Exits with status 2 if the request is wrong.
void read_request(int argc, char **argv);

// Whether a generation was named. If none was, any GPU will do.
bool names_generation(void);
