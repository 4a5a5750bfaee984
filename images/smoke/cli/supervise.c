#include "cli/supervise.h"
#include "checks/check.h"
#include "cli/output.h"
#include "cli/worker-process.h"
#include "text/append.h"
#include <string.h>
#include <sys/wait.h>

typedef struct {
  const Api *api;
  Level level;
  Device device;
  int check; // The one that is running.
  Verdict failure;
} Progress;

// OpenCL has no status for a lost device, but Mesa and ROCm print one of these.
static bool tells_of_reset(const char *log) {
  static const char *const signs[] = {"context is lost", "GPU reset", "GPU Hang", "HW Exception", NULL};
  for (const char *const *sign = signs; *sign; sign++)
    if (strcasestr(log, *sign)) return true;
  return false;
}

static Verdict verdict_on_silence(Reception reception, int wait_status) {
  Verdict verdict = {FAIL, reception == TIMED_OUT ? HANG : CRASH};
  if (reception == TIMED_OUT) APPEND(verdict.detail, "hung: no answer within %d s", request.timeout_seconds);
  else if (WIFSIGNALED(wait_status)) APPEND(verdict.detail, "crashed: %s", strsignal(WTERMSIG(wait_status)));
  else APPEND(verdict.detail, "crashed: the process ended early, with status %d", WEXITSTATUS(wait_status));
  return verdict;
}

// Where the emulator ended the worker, its last line is the verdict. What it lacks is not the stack's failure.
static void take_emulators_verdict(const Worker *worker, Verdict *verdict) {
  static const char prefix[] = "gpuenv-emulator: ";
  int status = WIFEXITED(worker->wait_status) ? WEXITSTATUS(worker->wait_status) : 0;
  const char *line = NULL;
  for (const char *at = worker->log; (at = strstr(at, prefix)); at++) line = at + strlen(prefix);
  if (!line || (status != EMULATOR_GAP_STATUS && status != EMULATOR_FAULT_STATUS)) return;

  *verdict = status == EMULATOR_GAP_STATUS ? (Verdict){SKIP, .is_gap = true} : (Verdict){FAIL, CRASH};
  APPEND(verdict->detail, "%s%.*s", verdict->is_gap ? "a gap in the emulator; " : "", (int)strcspn(line, "\n"), line);
}

static void print_running_check(const Progress *progress, const Verdict *verdict, const char *log) {
  char name[64] = "";
  APPEND(name, "%s%s", progress->api->prefix, checks[progress->check].name);
  print_check(progress->level, name, progress->device.name, verdict, log);
}

// Prints what the worker reports. Returns false at the first failure, which it leaves in `progress`.
static bool follow_worker(Worker *worker, Progress *progress) {
  for (Message message;;) {
    Reception reception = receive_message(worker, &message);
    if (reception != RECEIVED) {
      progress->failure = verdict_on_silence(reception, worker->wait_status);
      return false;
    }
    switch (message.kind) {
    case CHECK_BEGAN: progress->check = message.check; break;
    case CHECK_ENDED:
      if (message.verdict.status == FAIL) {
        progress->failure = message.verdict;
        return false;
      }
      print_running_check(progress, &message.verdict, "");
      break;
    case DEVICE_CHOSEN:
      if (!progress->device.name[0]) print_device(progress->level, &message.device);
      progress->device = message.device;
      break;
    case SPEED_MEASURED: keep_speed(progress->api->name, message.speed); break;
    case ALL_DONE: return true;
    }
  }
}

void skip_level(Level level, const char *reason) {
  Verdict verdict = {SKIP};
  APPEND(verdict.detail, "%s", reason);
  print_check(level, checks[DEVICE_CHECK].name, "", &verdict, "");
}

static bool check_api(const Api *api, Level level) {
  Progress progress = {.api = api, .level = level};
  for (int next = DEVICE_CHECK; checks[next].name; next = progress.check + 1) {
    Worker worker;
    progress.check = DEVICE_CHECK;
    start_worker(&worker, api, level, next);
    bool is_done = follow_worker(&worker, &progress);
    stop_worker(&worker);
    if (is_done) break;

    Verdict *failure = &progress.failure;
    if (level == EMULATED) take_emulators_verdict(&worker, failure);
    if (level == HARDWARE && tells_of_reset(worker.log)) failure->fault = RESET;
    if (level == HARDWARE && progress.check == DEVICE_CHECK && request.pci_ids)
      APPEND(failure->detail, ". %s", describe_card_access());
    print_running_check(&progress, failure, failure->is_gap ? "" : worker.log);
    if (failure->fault == HANG || failure->fault == RESET) return false;
    if (progress.check == DEVICE_CHECK) break;
  }
  return true;
}

bool check_level(Level level) {
  static const char *const absences[LEVEL_COUNT] = {
      [EMULATED] = "the emulator is in no image, and GPUENV_EMULATED_ENV names none; gpuenv verify mounts it",
      [SIMULATED] = "this stack has no simulator for this card",
      [CPU] = "this stack has no CPU driver",
  };
  if (level != HARDWARE && !request.level_env[level]) {
    skip_level(level, absences[level]);
    return true;
  }
  for (const Api *api = apis; api->name; api++)
    if (!check_api(api, level)) return false;
  return true;
}
