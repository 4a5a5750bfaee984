#include "card/device.h"
#include "text/append.h"
#include "text/word-list.h"
#include "worker/verdict.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Matches whole words, so that "raven" is not found in "raven2".
static bool name_has(const char *name, const char *word) {
  if (!word) return false;
  for (const char *at = name; (at = strcasestr(at, word)); at++)
    if ((at == name || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[strlen(word)])) return true;
  return false;
}

static bool is_of_generation(Level level, const Device *device) {
  if (!names_generation()) return true;
  if (device->vendor_id != AMD_VENDOR_ID) return false;

  unsigned id = device->device_id;
  if (!id && device->slot[0] && level == HARDWARE) id = read_pci_id(device->slot, "device");
  if (is_generation_id(id)) return true;

  char chip[WORD_SIZE];
  for (const char *rest = request.chips; next_word(&rest, ',', chip);)
    if (name_has(device->name, chip)) return true;

  // Under an override ROCm gives every GPU the same name, and then a known ID has the last word.
  bool has_other_id = level == HARDWARE && id && request.pci_ids;
  if (has_other_id && getenv("HSA_OVERRIDE_GFX_VERSION")) return false;
  return name_has(device->name, request.gfx) || (!has_other_id && name_has(device->name, request.target));
}

static bool may_be_in_slot(const Device *device) {
  if (!request.slot[0]) return true;
  if (device->slot[0]) return strcmp(device->slot, request.slot) == 0;
  char slot[SLOT_SIZE];
  return request.pci_ids ? find_card(slot) : read_pci_id(request.slot, "vendor") == device->vendor_id;
}

static bool qualifies(Level level, const Device *device) {
  if (level == CPU) return device->type == CPU_DEVICE;
  return device->type == GPU_DEVICE && is_of_generation(level, device) &&
         (level != HARDWARE || may_be_in_slot(device));
}

static void fail_for_no_device(Level level, const Device *devices, int count) {
  static const char *const type_names[] = {"not a GPU", "CPU", "GPU"};
  char text[DETAIL_SIZE] = "";
  if (level == CPU) APPEND(text, "no CPU device");
  else APPEND(text, "no %s%sGPU", request.gfx ? request.gfx : "", request.gfx ? " " : "");
  if (level == HARDWARE && request.slot[0]) APPEND(text, " in slot %s", request.slot);
  APPEND(text, ": the driver lists %s", count ? "only " : "no devices");
  for (int i = 0; i < count; i++)
    APPEND(text, "%s%s [%s%s%s]", i ? ", " : "", devices[i].name, type_names[devices[i].type],
           devices[i].slot[0] ? " in " : "", devices[i].slot);
  fail("%s", text);
}

const Device *choose_device(Level level, const Device *devices, int count) {
  const Device *chosen = NULL;
  int qualified = 0;
  for (const Device *device = devices; device < devices + count; device++) {
    if (!qualifies(level, device)) continue;
    if (request.slot[0] && strcmp(device->slot, request.slot) == 0) return device;
    if (!chosen || (chosen->is_integrated && !device->is_integrated)) chosen = device;
    qualified++;
  }
  if (!chosen) fail_for_no_device(level, devices, count);
  if (level == HARDWARE && request.slot[0] && qualified > 1)
    fail("the driver does not tell which of %d cards is in slot %s: pass in only that card's render node", qualified,
         request.slot);
  return chosen;
}
