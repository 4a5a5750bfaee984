// Prints results as text or as JSON lines, and keeps the score.
#pragma once
#include "worker/message.h"

// The device and the log may be empty.
void print_check(Level level, const char *name, const char *device, const Verdict *verdict, const char *log);
void print_device(Level level, const Device *device);

// Speeds are printed with the summary, and only if no check has failed by then.
void keep_speed(const char *api, Speed speed);

// Returns whether the run as a whole passed.
bool print_summary(void);
