#include "cli/worker-process.h"
#include "text/word-list.h"
#include "worker/clock.h"
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100, KILL_SECONDS = 2, LAST_READS = 64 };

static volatile sig_atomic_t interruption;

static void note_interruption(int number) { interruption = number; }

void handle_interruptions(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, 0};
  for (const int *number = numbers; *number; number++)
    if (signal(*number, note_interruption) == SIG_IGN) signal(*number, SIG_IGN);
  signal(SIGCHLD, SIG_DFL);
}

// The worker is this program again: LD_PRELOAD, which loads a simulator, only acts on a new one.
static void become_worker(const Api *api, Level level, int first_check, int messages, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);

  char word[WORD_SIZE];
  for (const char *rest = request.level_env[level]; next_word(&rest, ' ', word);) putenv(strdup(word));
  snprintf(word, sizeof word, "%d %d %d", level, first_check, dup(messages));
  setenv(WORKER_VARIABLE, word, 1);
  if (api->program) {
    execv(beside_program(api->program), request.argv);
    perror(api->program);
    _exit(127);
  }
  execv("/proc/self/exe", request.argv);
  execvp(request.argv[0], request.argv);
  perror("cannot start gpuenv-smoke again");
  _exit(127);
}

void start_worker(Worker *worker, const Api *api, Level level, int first_check) {
  int messages[2], output[2];
  pid_t pid = -1;
  if (pipe2(messages, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0 || (pid = fork()) < 0) {
    perror("error: cannot start a process for the checks");
    exit(1);
  }
  if (pid == 0) become_worker(api, level, first_check, messages[1], output[1]);
  close(messages[1]);
  close(output[1]);
  fcntl(messages[0], F_SETFL, O_NONBLOCK);
  fcntl(output[0], F_SETFL, O_NONBLOCK);
  *worker = (Worker){.pid = pid, .messages = messages[0], .output = output[0]};
}

static bool read_output(Worker *worker) {
  char chunk[LOG_SIZE / 2];
  ssize_t count = read(worker->output, chunk, sizeof chunk);
  if (count <= 0) return false;
  size_t used = strlen(worker->log);
  size_t kept = used + count < LOG_SIZE ? used : LOG_SIZE - 1 - (size_t)count;
  memmove(worker->log, worker->log + used - kept, kept);
  for (ssize_t i = 0; i < count; i++) worker->log[kept + i] = chunk[i] ? chunk[i] : ' ';
  worker->log[kept + count] = '\0';
  return true;
}

static bool has_ended(Worker *worker) {
  if (!worker->has_ended) worker->has_ended = waitpid(worker->pid, &worker->wait_status, WNOHANG) == worker->pid;
  return worker->has_ended;
}

Reception receive_message(Worker *worker, Message *message) {
  for (double deadline = now_seconds() + request.timeout_seconds; now_seconds() < deadline;) {
    // Asked before reading, so that a worker's last message is not lost.
    bool had_ended = has_ended(worker);
    if (interruption) {
      stop_worker(worker);
      exit(128 + interruption);
    }
    ssize_t count = read(worker->messages, message, sizeof *message);
    if (count == sizeof *message) return RECEIVED;
    if (had_ended) return ENDED;
    if (read_output(worker)) continue;

    struct pollfd pipes[] = {{worker->messages, POLLIN}, {worker->output, POLLIN}};
    poll(pipes, 2, POLL_MILLISECONDS);
    // A closed pipe is always ready, and would make this loop spin.
    if ((pipes[0].revents | pipes[1].revents) & POLLHUP) usleep(1000);
  }
  return TIMED_OUT;
}

void stop_worker(Worker *worker) {
  if (!has_ended(worker)) kill(worker->pid, SIGKILL);
  // A process that is stuck in the kernel's driver does not die, so it is not waited for long.
  for (double deadline = now_seconds() + KILL_SECONDS; !has_ended(worker) && now_seconds() < deadline;) usleep(1000);
  for (int reads = 0; reads < LAST_READS && read_output(worker); reads++) continue;
  close(worker->messages);
  close(worker->output);
}
