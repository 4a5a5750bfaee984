// The checks that only ask the driver.
#include "checks/check.h"

void check_device(const Session *session) {
  const Device *device = session->device;
  if (session->offline) pass("%s as an offline device, with no simulator; %s", device->name, device->driver);
  else if (session->level == SIMULATED) pass("%s on a simulated kernel driver; %s", device->name, device->driver);
  else if (session->level == EMULATED) pass("%s on the emulator; %s", device->name, device->driver);
  else if (session->level == HARDWARE && device->slot[0])
    pass("%s in slot %s; %s", device->name, device->slot, device->driver);
  else pass("%s; %s", device->name, device->driver);
}

void check_claims(const Session *session) {
  Features missing = request.claims & ~session->device->features;
  if (session->offline) skip("offline devices do not report a card's features");
  else if (!missing) pass("the driver reports %s", list_features(request.claims, ""));
  else if (session->level == CPU)
    skip("the claims are the card's; the CPU device lacks %s", list_features(missing, ""));
  else fail("the stack claims %s, which the driver does not report", list_features(missing, ""));
}
