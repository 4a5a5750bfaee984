/* The registers from which ROCm works out how an image lies in memory. */
#include "simulator.h"
#include <string.h>

/* gfx8 keeps its layouts in two tables, and ROCm aborts if they lack one that it wants. These are a Polaris 10's. */
static const uint32_t gfx8_tile_modes[] = {
    0x0800310, 0x0800b10, 0x0801310, 0x0801b10, 0x0802b10, 0x0802b08, 0x0802b14, 0x0802954,
    0x0000304, 0x2000308, 0x2000310, 0x6000314, 0x6000154, 0x2400308, 0x2400310, 0x2400330,
    0x6400314, 0x6400154, 0x040030c, 0x100030c, 0x100031c, 0x1000334, 0x1000324, 0x1000164,
    0x040031c, 0x1000320, 0x1000338, 0x2c00308, 0x2c00310, 0x6c00314, 0x6c00154, 0,
};
static const uint32_t gfx8_macro_tile_modes[] = {
    0xe8, 0xe8, 0xe8, 0xe8, 0xd4, 0xc0, 0xc0, 0, 0xec, 0xe8, 0xd4, 0xd0, 0x80, 0x40, 0x40, 0,
};

/* Returns the number of entries copied. */
static uint32_t copy_table(uint64_t destination, uint32_t room, const uint32_t *table, size_t bytes) {
  uint32_t count = bytes / sizeof *table < room ? bytes / sizeof *table : room;
  memcpy((void *)destination, table, count * sizeof *table);
  return count;
}

int tiling_describe(struct kfd_ioctl_get_tile_config_args *config) {
  unsigned major = simulated_card()->major;
  config->num_banks = 2;
  config->num_ranks = 0;
  if (major >= 9) {
    /* One register sums the layout up. Only sizes follow from it, so one value serves a whole architecture. */
    config->gb_addr_config = major == 9 ? 0x2a114042 : 0x444;
    config->num_tile_configs = config->num_macro_tile_configs = 0;
    return 0;
  }
  config->gb_addr_config = 0x22011003;
  config->num_tile_configs =
      copy_table(config->tile_config_ptr, config->num_tile_configs, gfx8_tile_modes, sizeof gfx8_tile_modes);
  config->num_macro_tile_configs = copy_table(config->macro_tile_config_ptr, config->num_macro_tile_configs,
                                              gfx8_macro_tile_modes, sizeof gfx8_macro_tile_modes);
  return 0;
}
