// gpuenv-smoke: shows whether compute works on a card, and claims no more than it saw.
#include "cli/output.h"
#include "cli/scratch.h"
#include "cli/supervise.h"
#include "cli/worker-process.h"
#include "text/append.h"
#include "text/word-list.h"
#include <stdlib.h>
#include <string.h>

// A card that is present decides, even one that no driver can reach.
static bool hardware_decides(void) {
  char slot[SLOT_SIZE];
  bool has_other_levels = request.level_env[EMULATED] || request.level_env[SIMULATED] || request.level_env[CPU];
  return request.require_hardware || request.slot[0] || find_card(slot) || (!request.pci_ids && !has_other_levels);
}

// As under `gpuenv run --on cpu`, where the GPU's driver is switched off.
static bool is_switched_to_cpu(void) {
  char assignment[WORD_SIZE];
  for (const char *rest = request.level_env[CPU]; next_word(&rest, ' ', assignment);) {
    char *value = strchr(assignment, '=');
    *value++ = '\0';
    if (!getenv(assignment) || strcmp(getenv(assignment), value) != 0) return false;
  }
  return request.level_env[CPU] != NULL;
}

// The simulated card and the emulated one need the card's driver.
static bool check_stand_in(Level level) {
  if (!is_switched_to_cpu()) return check_level(level);
  skip_level(level, "this environment is switched to the CPU driver");
  return true;
}

static void check_without_card(void) {
  char reason[DETAIL_SIZE] = "";
  if (request.pci_ids) APPEND(reason, "no %s card is on the PCI bus", request.gfx ? request.gfx : "matching");
  else APPEND(reason, "GPUENV_PCI_IDS names no card to look for; --on hardware tries the driver's devices");
  skip_level(HARDWARE, reason);
  if (!check_stand_in(SIMULATED) || !check_level(CPU)) return;
  if (request.level_env[EMULATED] || request.require_emulated) check_stand_in(EMULATED);
}

int main(int argc, char **argv) {
  read_request(argc, argv);
  const char *assignment = getenv(WORKER_VARIABLE);
  if (assignment) run_worker(assignment);

  handle_interruptions();
  use_scratch_folder();
  if (request.has_level) check_level(request.level);
  else if (hardware_decides()) check_level(HARDWARE);
  else check_without_card();
  return print_summary() ? 0 : 1;
}
