// The APIs that this build checks. A program holds the code of one, so a second has its workers in a program of its own.
#pragma once
#include "card/features.h"

typedef struct {
  const char *name;
  const char *prefix;  // Before the names of its checks.
  const char *program; // From this program's folder, or NULL for this program.
} Api;

enum { MOST_APIS = 2 };

// Ends with an empty entry.
extern const Api apis[];

// Those of a stack's claims that are for this program's own API to meet.
Features own_claims(Features claims);

// The path of a file from this program's folder. The next call overwrites it.
const char *beside_program(const char *path);
