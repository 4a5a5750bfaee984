// Starts a worker, listens to it under a time limit, and keeps the end of what it prints.
#pragma once
#include "cli/apis.h"
#include "worker/message.h"
#include <sys/types.h>

enum { LOG_SIZE = 8192 };

typedef struct {
  pid_t pid;
  int messages, output;
  bool has_ended;
  int wait_status;
  char log[LOG_SIZE];
} Worker;

typedef enum { RECEIVED, ENDED, TIMED_OUT } Reception;

// Makes Ctrl-C and its like end the worker and run the exit handlers, also where this process is PID 1.
void handle_interruptions(void);

void start_worker(Worker *worker, const Api *api, Level level, int first_check);
Reception receive_message(Worker *worker, Message *message);

// Kills the worker if it still runs, and completes its log.
void stop_worker(Worker *worker);
