#include "memory/window.h"

#define FOUR(entry, first) entry(first), entry(first + 1), entry(first + 2), entry(first + 3)
#define SIXTEEN(entry, n) FOUR(entry, n), FOUR(entry, n + 4), FOUR(entry, n + 8), FOUR(entry, n + 12)
#define EACH_LANE(entry) {SIXTEEN(entry, 0), SIXTEEN(entry, 16), SIXTEEN(entry, 32), SIXTEEN(entry, 48)}
#define BYTES(lane) 4 * (lane)
#define BIT(lane) 1u << (lane) % 32

const Row lane_bytes = EACH_LANE(BYTES), lane_bits = EACH_LANE(BIT);

/* No access reaches further than a page, so its two ends speak for it. */
bool lanes_share_mapping(u32 lanes, const Window *window, u64 base, u32 reach, u64 entry) {
  if (((base + window->lowest) ^ (base + window->highest + reach)) & ~CARD_ADDRESS_MASK) return false;
  for (u32 lane = 0; lane < lanes; lane += window->pattern == LANES_EQUAL ? RUN_LANES : 1) {
    u64 address = base + window->offsets[lane];
    if (card_page_entry(address) != entry) return false;
    if (address % CARD_PAGE_BYTES + reach > CARD_PAGE_BYTES && card_page_entry(address + reach - 1) != entry)
      return false;
  }
  return true;
}
