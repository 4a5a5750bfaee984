/* What the messages of stop_at_gap and stop_at_fault are made from. */
#pragma once
#include "core/wave.h"

/* The wave that this thread is running, if any. */
extern _Thread_local const Wave *running_wave __attribute__((tls_model("initial-exec")));

_Noreturn void stop_at_unknown_instruction(void);

enum { KERNEL_LABEL_BYTES = 400 };
void label_kernel(const Dispatch *dispatch, char label[KERNEL_LABEL_BYTES]);
