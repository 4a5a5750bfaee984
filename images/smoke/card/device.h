// A device as its driver describes it, and the choice among them.
#pragma once
#include "cli/request.h"

typedef enum { OTHER_DEVICE, CPU_DEVICE, GPU_DEVICE } DeviceType;

typedef struct {
  char name[256];
  char driver[256];
  DeviceType type;
  bool is_integrated;
  unsigned vendor_id;
  unsigned device_id;   // 0 if the driver does not tell.
  char slot[SLOT_SIZE]; // Empty if the driver does not tell.
  Features features;
  void *handle;
} Device;

// Returns the device that counts as evidence at this level, or fails the running check.
const Device *choose_device(Level level, const Device *devices, int count);

// Fails the running check if anything in this process stands in for a card.
void refuse_simulators(void);

bool is_emulator_loaded(void);
