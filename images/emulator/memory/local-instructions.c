/* The DS instructions that reach local memory. The global data share is a gap: nothing takes the `gds` flag. */
#include "memory/prepare.h"
#include <stdio.h>
#include <string.h>

/* ds_append and ds_consume count the active lanes into the word at their offset, and give each of them its old value.
   M0 is a base only in the global data share: Mesa leaves anything in it. */
static void count_lanes(Wave *wave, const Access *access, i32 step) {
  u32 *word = (u32 *)local_bytes(wave, access->offset & ~3, 4), old = word ? *word : 0;
  if (word) *word += step * __builtin_popcountll(active_lanes(wave));
  FOR_EACH_LANE(lane, active_lanes(wave)) wave->vgpr[access->result][lane] = old;
}

static void execute_append(Wave *wave, const Instruction *instruction) { count_lanes(wave, instruction->plan, 1); }
static void execute_consume(Wave *wave, const Instruction *instruction) { count_lanes(wave, instruction->plan, -1); }

/* The src2 forms take their data from local memory, at a distance in words that the offset or the address holds. */
static void execute_from_second_address(Wave *wave, const Instruction *instruction) {
  const Access *access = instruction->plan;
  u32 bytes = access->atomic->bytes;
  use_float_mode(wave, access->float_mode);
  FOR_EACH_LANE(lane, active_lanes(wave)) {
    u32 address = wave->vgpr[access->address.index][lane];
    i32 distance = access->offset >> 15 ? (i32)address >> 17 : sign_extend(access->offset, 15);
    if (access->offset >> 15) address = BITS(address, 0, 17);
    u8 *place = local_bytes(wave, address & -bytes, bytes);
    u8 *source = local_bytes(wave, (address + 4 * distance) & -bytes, bytes);
    u64 data = 0;
    if (source) memcpy(&data, source, bytes);
    if (place) apply_atomic(access->atomic, place, data, 0);
  }
}

static bool remove_part(char *name, const char *part) {
  char *found = strstr(name, part);
  if (found) memmove(found, found + strlen(part), strlen(found + strlen(part)) + 1);
  return found;
}

/* The forms with two addresses, such as read2st64_b32 and load_2addr_b64. Returns their offsets' unit, in elements. */
static u32 remove_pair_marks(char *name) {
  u32 unit = remove_part(name, "st64") || remove_part(name, "_stride64") ? 64 : 1;
  char *first_end = name + strcspn(name, "_");
  if (remove_part(name, "_2addr")) return unit;
  bool ends_in_two = first_end - name > 1 && first_end[-1] == '2' && first_end[-2] != '3';
  return ends_in_two && remove_part(name, "2") ? unit : 0;
}

static void plan_places(Statement *statement, Access *access, u32 bytes, u32 pair_unit, const Operand *data) {
  if (!pair_unit) return add_words(access, 0, bytes, data[0].index);
  u32 first = take_number(statement, "offset0", 0) * pair_unit * bytes;
  u32 second = take_number(statement, "offset1", 0) * pair_unit * bytes;
  access->offset = MIN(first, second);
  add_words(access, first - access->offset, bytes, data[0].index);
  add_words(access, second - access->offset, bytes, data[1].index);
}

static bool plan_local_atomic(char *name, u32 pair_unit, Statement *statement, Instruction *instruction) {
  Access *access = instruction->plan;
  bool has_second_address = remove_part(name, "_src2");
  access->returns = remove_part(name, "_rtn");
  if (!(access->atomic = find_atomic(name))) return false;
  const Operand *operand = statement->operands;
  if (access->returns) access->result = operand++->index;
  access->address = *operand++;
  /* Before gfx11 the value to compare with comes first. */
  bool compares_first = !strncmp(name, "cmpst_", 6);
  plan_places(statement, access, access->atomic->bytes, pair_unit, operand + compares_first);
  if (access->atomic->takes_second) access->second_data = operand[!compares_first].index;
  access->float_mode = atomic_float_mode(access->atomic, true);
  instruction->execute = has_second_address ? execute_from_second_address : execute_local_atomic;
  return true;
}

bool prepare_local(const char *full_name, Statement *statement, Instruction *instruction) {
  Access *access = new_plan(instruction, sizeof *access);
  access->space = &local_space;
  access->offset = take_number(statement, "offset", 0);
  const Operand *operand = statement->operands;
  if (!strcmp(full_name, "append") || !strcmp(full_name, "consume")) {
    access->result = operand->index;
    instruction->execute = *full_name == 'a' ? execute_append : execute_consume;
    return true;
  }

  char name[sizeof statement->name];
  snprintf(name, sizeof name, "%s", full_name);
  u32 pair_unit = remove_pair_marks(name);
  access->adds_lane = remove_part(name, "_addtid");
  const char *rest = name;
  bool loads = skip_prefix(&rest, "read_") || skip_prefix(&rest, "load_");
  bool stores = !loads && (skip_prefix(&rest, "write_") || skip_prefix(&rest, "store_"));
  Size size;
  if (!(loads || stores) || !parse_size(rest, &size)) return plan_local_atomic(name, pair_unit, statement, instruction);

  if (loads) access->result = operand++->index;
  if (!access->adds_lane) access->address = *operand++;
  plan_places(statement, access, size.bytes, pair_unit, operand);
  access->sign_extends = size.sign_extends;
  access->half = size.half;
  instruction->execute = loads ? execute_load : execute_store;
  return true;
}
