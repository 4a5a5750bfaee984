// HIP kernels are compiled ahead of time, for one target, so they live in a program of their own: hip/smoke-hip.hip.
#include "cli/apis.h"
#include "opencl/objects.h"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

const char *find_hip_program(void) {
  const char *path = request.hip_program ? request.hip_program : beside_program("../libexec/gpuenv/smoke-hip");
  return access(path, X_OK) == 0 ? path : NULL;
}

// Returns its wait status. What it prints on standard output is the detail.
static int run_hip_program(char *const arguments[], char detail[DETAIL_SIZE]) {
  int output[2], status;
  pid_t child = -1;
  if (pipe2(output, O_CLOEXEC) != 0 || (child = fork()) < 0) fail("cannot start %s", arguments[0]);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output[1], STDOUT_FILENO);
    execv(arguments[0], arguments);
    _exit(127);
  }
  close(output[1]);
  // Its own line is the last; the runtime may print others before it.
  FILE *lines = fdopen(output[0], "r");
  while (fgets(detail, DETAIL_SIZE, lines)) fputs(detail, stderr);
  fclose(lines);
  detail[strcspn(detail, "\n")] = '\0';
  if (waitpid(child, &status, 0) != child) fail("lost track of %s", arguments[0]);
  return status;
}

void check_hip(const Session *session) {
  if (session->offline) {
    skip("HIP has no offline devices");
    return;
  }
  // HIP gets the card that OpenCL's device is.
  char *arguments[] = {(char *)find_hip_program(), session->level == SIMULATED ? "launch" : "compare",
                       (char *)session->device->slot, NULL};
  char detail[DETAIL_SIZE] = "";
  int status = run_hip_program(arguments, detail);
  // The emulator's last words are in this process's log, where the supervisor looks for them.
  int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  if (session->level == EMULATED && (code == EMULATOR_GAP_STATUS || code == EMULATOR_FAULT_STATUS)) _exit(code);
  if (WIFSIGNALED(status)) fail_with_fault(CRASH, "crashed: %s", strsignal(WTERMSIG(status)));
  if (!detail[0]) fail_with_fault(CRASH, "crashed: smoke-hip ended early, with status %d", code);
  if (code != 0) fail("%s", detail);
  pass("%s", detail);
}
