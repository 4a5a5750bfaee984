/* The FLAT encoding's three spaces: global memory, private memory, and flat addresses, which reach local memory too. */
#include "memory/window.h"

static u64 lane_address(const Wave *wave, const Access *access, u32 lane) {
  const Operand *address = &access->address;
  u64 base = access->base.kind == OPERAND_SGPR ? read_scalar(wave, &access->base) : 0;
  if (address->kind != OPERAND_VGPR) return base + (access->adds_lane ? 4 * lane : 0);
  const Row *rows = &wave->vgpr[address->index];
  return base + join_words(rows[0][lane], address->count > 1 ? rows[1][lane] : 0);
}

/* On gfx8 FLAT_SCRATCH holds a lane's size and the wave's place in units of 256 bytes; later, the wave's address. */
static u64 private_base(const Wave *wave) {
  if (target.generation == 8) return wave->dispatch->scratch_base + BITS(wave->sgpr[FLAT_SCRATCH + 1], 0, 24) * 256;
  return read_sgpr_pair(wave, FLAT_SCRATCH);
}

static u8 *private_piece(const Wave *wave, u32 lane, u32 address, u32 *bytes, enum card_access wanted) {
  *bytes = MIN(*bytes, 4 - address % 4);
  return card_piece(private_base(wave) + ((u64)address / 4 * wave->lanes + lane) * 4 + address % 4, bytes, wanted);
}

static bool in_aperture(u64 address, u64 aperture) { return aperture && address >> 32 == aperture >> 32; }

static u8 *locate_global(const Wave *wave, const Access *access, u32 lane, u32 at, u32 *bytes,
                         enum card_access wanted) {
  return card_piece(lane_address(wave, access, lane) + access->offset + at, bytes, wanted);
}

static u8 *locate_scratch(const Wave *wave, const Access *access, u32 lane, u32 at, u32 *bytes,
                          enum card_access wanted) {
  return private_piece(wave, lane, lane_address(wave, access, lane) + access->offset + at, bytes, wanted);
}

/* The card picks the aperture before it adds the instruction's offset. */
static u8 *locate_flat(const Wave *wave, const Access *access, u32 lane, u32 at, u32 *bytes, enum card_access wanted) {
  u64 named = lane_address(wave, access, lane), address = named + access->offset + at;
  if (in_aperture(named, wave->dispatch->shared_aperture)) return local_bytes(wave, address, *bytes);
  if (in_aperture(named, wave->dispatch->private_aperture)) return private_piece(wave, lane, address, bytes, wanted);
  return card_piece(address, bytes, wanted);
}

/* Measures 64-bit addresses from a base. Fails if an active lane's is not within 4 GiB above it. */
INLINE bool measure_from(u32 lanes, const Wave *wave, const Access *access, u64 base, u32 *restrict offsets) {
  const u32 *low = wave->vgpr[access->address.index], *high = wave->vgpr[access->address.index + 1];
  u64 active = active_lanes(wave);
  u32 beyond = 0, base_low = base, base_high = base >> 32;
  for (u32 first = 0; first < lanes; first += 32, active >>= 32, low += 32, high += 32, offsets += 32)
    for (u32 lane = 0; lane < 32; lane++) {
      offsets[lane] = low[lane] - base_low;
      beyond |= (high[lane] - base_high - (low[lane] < base_low)) & lane_selector(active, lane);
    }
  return !beyond;
}

INLINE bool global_window(u32 lanes, const Wave *wave, const Access *access, enum card_access wanted, Window *window) {
  u64 base;
  if (access->address.count > 1) {
    base = lane_address(wave, access, __builtin_ctzll(active_lanes(wave))) - (1u << 31);
    if (!measure_from(lanes, wave, access, base, window->offsets)) return false;
  } else {
    base = read_scalar(wave, &access->base);
    read_offsets(lanes, wave, access, 0, window->offsets);
  }
  survey_offsets(lanes, wave, window);
  return place_on_card(lanes, window, base + access->offset, access->reach, wanted);
}

INLINE bool scratch_window(u32 lanes, const Wave *wave, const Access *access, enum card_access wanted, Window *window) {
  read_offsets(lanes, wave, access, read_scalar(wave, &access->base) + access->offset, window->offsets);
  survey_offsets(lanes, wave, window);
  return place_interleaved(lanes, wave, access, window, private_base(wave), wanted);
}

INLINE bool flat_window(u32 lanes, const Wave *wave, const Access *access, enum card_access wanted, Window *window) {
  u64 first = lane_address(wave, access, __builtin_ctzll(active_lanes(wave)));
  bool is_local = in_aperture(first, wave->dispatch->shared_aperture);
  if (!is_local && !in_aperture(first, wave->dispatch->private_aperture))
    return global_window(lanes, wave, access, wanted, window);
  if (!measure_from(lanes, wave, access, first >> 32 << 32, window->offsets)) return false;
  for (u32 lane = 0; lane < lanes; lane++) window->offsets[lane] += access->offset;
  survey_offsets(lanes, wave, window);
  if (!is_local) return place_interleaved(lanes, wave, access, window, private_base(wave), wanted);
  window->start = wave->lds;
  return local_bytes(wave, window->highest, access->reach);
}

DEFINE_SPACE(global)
DEFINE_SPACE(scratch)
DEFINE_SPACE(flat)
