// What a worker tells its supervisor. Both are this program, so messages cross the pipe as they lie in memory.
#pragma once
#include "card/device.h"

// "LEVEL FIRST_CHECK PIPE". It is set only in a worker.
#define WORKER_VARIABLE "GPUENV_SMOKE_WORKER"

// The statuses with which the emulator ends a process.
enum { EMULATOR_GAP_STATUS = 86, EMULATOR_FAULT_STATUS = 87 };

enum { DETAIL_SIZE = 1024 };
typedef enum { PASS, FAIL, SKIP } Status;
typedef enum { NO_FAULT, CRASH, HANG, RESET } Fault;

typedef struct {
  Status status;
  Fault fault;
  char detail[DETAIL_SIZE];
  bool is_gap; // A skip for something that the emulator lacks.
} Verdict;

typedef struct {
  double gflops, bandwidth_gbs, matrix_gflops;
} Speed;

// It is smaller than PIPE_BUF, so it is written and read whole.
typedef struct {
  enum { CHECK_BEGAN, CHECK_ENDED, DEVICE_CHOSEN, SPEED_MEASURED, ALL_DONE } kind;
  int check;
  Verdict verdict;
  Device device;
  Speed speed;
} Message;

// Runs the checks of one level in this process, and never returns.
void run_worker(const char *assignment);
