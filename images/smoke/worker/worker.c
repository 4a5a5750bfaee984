// The process that loads the driver. Whatever happens to it, its supervisor lives to report.
#include "checks/check.h"
#include "text/word-list.h"
#include <stdio.h>
#include <unistd.h>

enum { MOST_DEVICES = 256 };

static bool is_wanted(const Check *check, const Session *session) {
  if (!check->run) return false;
  if (request.only && !has_word(request.only, ',', check->name)) return false;
  if (check->run == check_benchmark)
    return request.benchmark && session->level != CPU && session->level != EMULATED;
  if (check->run == check_claims) return request.has_claims;
  Features expected = request.has_claims ? request.claims : session->device->features;
  return (expected & check->feature) == check->feature;
}

static void run_check(const Check *check, Session *session) {
  if (check->feature & ~session->device->features) {
    const char *subject = session->level == CPU ? "CPU device" : session->offline ? "offline device" : "driver";
    skip("the %s does not offer %s", subject, list_features(check->feature, ""));
    return;
  }
  for (int i = 0; i < MOST_KERNELS && check->kernels[i]; i++) session->kernels[i] = build_kernel(check->kernels[i]);
  if (session->level == SIMULATED && check->kernels[0])
    pass("compiled for the %s; not run", session->offline ? "offline device" : "simulated card");
  else check->run(session);
}

static const Device *find_device(Level level, bool offline) {
  static Device devices[MOST_DEVICES];
  if (level == HARDWARE) refuse_simulators();
  const Device *device = choose_device(level, devices, list_devices(devices, MOST_DEVICES, offline));
  send_message(&(Message){.kind = DEVICE_CHOSEN, .device = *device});
  open_device(device, offline);
  return device;
}

static NO_RETURN void finish(void) {
  send_message(&(Message){.kind = ALL_DONE});
  // A driver's exit handlers may wait for a card that is only simulated.
  _exit(0);
}

void run_worker(const char *assignment) {
  int level, first_check, pipe;
  if (sscanf(assignment, "%d %d %d", &level, &first_check, &pipe) != 3) _exit(2);
  connect_to_supervisor(pipe);
  // What a driver prints just before it crashes is the most useful part of the log.
  setvbuf(stdout, NULL, _IONBF, 0);

  // The loader goes on without a library that it cannot preload, and the results would then be something else's.
  if (level == EMULATED && !is_emulator_loaded()) {
    skip("GPUENV_EMULATED_ENV did not load the emulator: %s", request.level_env[EMULATED]);
    finish();
  }

  Session session = {.level = level};
  session.offline = level == SIMULATED && has_word(request.level_env[SIMULATED], ' ', "GPUENV_OFFLINE=1");
  session.device = find_device(level, session.offline);
  if (first_check == DEVICE_CHECK) check_device(&session);

  for (int index = DEVICE_CHECK + 1; checks[index].name; index++) {
    if (index < first_check || !is_wanted(&checks[index], &session)) continue;
    send_message(&(Message){.kind = CHECK_BEGAN, .check = index});
    run_check(&checks[index], &session);
  }
  finish();
}
