/* The families of memory instructions, and the plans of the flat and buffer ones. */
#include "memory/prepare.h"
#include <stdatomic.h>
#include <string.h>

bool parse_size(const char *text, Size *size) {
  static const struct {
    const char *names[5];
    u8 bytes;
    bool sign_extends;
  } sizes[] = {
      {{"dwordx16", "b512"}, 64},           {{"dwordx8", "b256"}, 32},       {{"dwordx4", "b128"}, 16},
      {{"dwordx3", "b96"}, 12},             {{"dwordx2", "b64"}, 8},         {{"dword", "b32"}, 4},
      {{"ushort", "short", "u16", "b16"}, 2}, {{"sshort", "i16"}, 2, true},
      {{"ubyte", "byte", "u8", "b8"}, 1},   {{"sbyte", "i8"}, 1, true},
  };
  RegisterHalf half = WHOLE_REGISTER;
  if (skip_prefix(&text, "d16_")) half = skip_prefix(&text, "hi_") ? HIGH_HALF : LOW_HALF;
  for (size_t i = 0; i < COUNT(sizes); i++)
    for (const char *const *name = sizes[i].names; *name; name++) {
      if (!skip_prefix(&text, *name)) continue;
      if (skip_prefix(&text, "_d16")) half = skip_prefix(&text, "_hi") ? HIGH_HALF : LOW_HALF;
      *size = (Size){sizes[i].bytes, sizes[i].sign_extends, half};
      return !*text;
    }
  return false;
}

void add_words(Access *access, u32 start, u32 bytes, u32 first_data) {
  access->word_bytes = MIN(bytes, 4);
  for (u32 at = 0; at < bytes; at += 4, access->words++) {
    access->word_starts[access->words] = start + at;
    access->data[access->words] = first_data + at / 4;
  }
  access->reach = MAX(access->reach, start + bytes);
}

bool take_cache_policy(Statement *statement) {
  static const char *const hints[] = {"slc", "dlc", "scc", "nv", "scope"};
  for (size_t i = 0; i < COUNT(hints); i++) take_modifier(statement, hints[i]);
  const char *temporal_hint = take_modifier(statement, "th");
  return take_flag(statement, "glc") || (temporal_hint && strstr(temporal_hint, "RETURN"));
}

/* Reads format_xy, format_d16_hi_x, d16_format_xyz and the like. */
static bool parse_channels(const char *text, Access *access) {
  skip_prefix(&text, "format_");
  access->halves = skip_prefix(&text, "d16_");
  if (skip_prefix(&text, "hi_")) access->half = HIGH_HALF;
  skip_prefix(&text, "format_");
  access->formatted = true;
  access->words = strlen(text);
  return *text && !strncmp(text, "xyzw", access->words);
}

typedef enum { LOADS, STORES, UPDATES } Action;

static bool plan_transfer(const char *name, Action action, bool via_local, u32 data, Instruction *instruction) {
  Access *access = instruction->plan;
  Size size;
  if (strstr(name, "format_")) {
    if (!parse_channels(name, access)) return false;
    access->data[0] = data;
    instruction->execute = action == LOADS ? execute_formatted_load : execute_formatted_store;
  } else {
    if (!parse_size(name, &size) || size.bytes > 4 * MOST_ACCESS_WORDS) return false;
    add_words(access, 0, size.bytes, data);
    access->sign_extends = size.sign_extends;
    access->half = size.half;
    instruction->execute = action == LOADS ? execute_load : execute_store;
  }
  if (via_local) instruction->execute = action == LOADS ? execute_load_to_local : execute_store_from_local;
  return !via_local || access->words == 1;
}

static bool plan_atomic(const char *name, u32 data, Instruction *instruction) {
  Access *access = instruction->plan;
  if (!(access->atomic = find_atomic(name))) return false;
  add_words(access, 0, access->atomic->bytes, data);
  access->second_data = data + access->words;
  access->float_mode = atomic_float_mode(access->atomic, false);
  instruction->execute = execute_atomic;
  return true;
}

static const Operand *next_operand(const Statement *statement, int *next) {
  static const Operand off = {.kind = OPERAND_OFF};
  return *next < statement->operand_count ? &statement->operands[(*next)++] : &off;
}

/* The operands are [data,] address, descriptor, offset. Returns the data's register, which takes the result too. */
static u32 read_buffer_operands(Statement *statement, Access *access, bool via_local) {
  int next = 0;
  if (statement->operand_count == 4 || !via_local) access->result = next_operand(statement, &next)->index;
  if (statement->operand_count > 2) access->address = *next_operand(statement, &next);
  access->base = *next_operand(statement, &next);
  access->scalar_offset = *next_operand(statement, &next);
  access->has_index = take_flag(statement, "idxen");
  access->has_offset = take_flag(statement, "offen");
  access->reports_residency = take_flag(statement, "tfe");
  if (!access->typed) return access->result;
  take_modifier(statement, "format");
  access->format = target.generation < 12 ? BITS(statement->words[0], 19, 7) : BITS(statement->words[1], 23, 7);
  return access->result;
}

/* The operands are [result,] [address,] [data,] [base]. Returns the data's register. */
static u32 read_flat_operands(Statement *statement, Access *access, Action action, bool via_local) {
  int next = 0;
  if (access->returns && !via_local) access->result = next_operand(statement, &next)->index;
  if (!access->adds_lane) access->address = *next_operand(statement, &next);
  u32 data = action == LOADS ? 0 : next_operand(statement, &next)->index;
  access->base = *next_operand(statement, &next);
  return data;
}

static bool prepare_access(const char *name, const Space *space, Statement *statement, Instruction *instruction) {
  Action action;
  if (skip_prefix(&name, "load_")) action = LOADS;
  else if (skip_prefix(&name, "store_")) action = STORES;
  else if (skip_prefix(&name, "atomic_")) action = UPDATES;
  else return false;

  Access *access = new_plan(instruction, sizeof *access);
  access->space = space;
  access->typed = statement->name[0] == 't';
  access->offset = take_number(statement, "offset", 0);
  access->adds_lane = strstr(name, "addtid");
  bool wants_old_value = take_cache_policy(statement);
  access->returns = action == LOADS || (action == UPDATES && wants_old_value);
  bool via_local = take_flag(statement, "lds") | skip_prefix(&name, "lds_");
  u32 data = space == &buffer_space ? read_buffer_operands(statement, access, via_local)
                                    : read_flat_operands(statement, access, action, via_local);
  if (action == UPDATES) return plan_atomic(name, data, instruction);
  return plan_transfer(access->adds_lane ? "b32" : name, action, via_local, data, instruction);
}

/* There are no caches. What remains of these is the order that they promise between a store and a later load. */
static void execute_fence(Wave *wave, const Instruction *instruction) { atomic_thread_fence(memory_order_seq_cst); }
static void execute_hint(Wave *wave, const Instruction *instruction) {}

static const struct {
  const char *prefix;
  void (*execute)(Wave *, const Instruction *);
} cache_instructions[] = {
    {"buffer_wb", execute_fence},  {"buffer_inv", execute_fence},  {"buffer_gl0_inv", execute_fence},
    {"buffer_gl1_inv", execute_fence}, {"global_inv", execute_fence}, {"global_wb", execute_fence},
    {"s_dcache_", execute_fence},  {"s_gl1_inv", execute_fence},   {"s_atc_probe", execute_hint},
    {"s_prefetch_", execute_hint}, {"s_buffer_prefetch_", execute_hint}, {"ds_nop", execute_hint},
};

static const struct {
  const char *prefix;
  const Space *space;
} families[] = {
    {"flat_", &flat_space},     {"global_", &global_space},  {"scratch_", &scratch_space},
    {"buffer_", &buffer_space}, {"tbuffer_", &buffer_space},
};

bool prepare_memory(Statement *statement, Instruction *instruction) {
  const char *name = statement->name;
  for (size_t i = 0; i < COUNT(cache_instructions); i++) {
    if (!skip_prefix(&name, cache_instructions[i].prefix)) continue;
    take_cache_policy(statement);
    take_modifier(statement, "offset");
    instruction->execute = cache_instructions[i].execute;
    return true;
  }
  if (skip_prefix(&name, "s_")) return prepare_scalar_memory(name, statement, instruction);
  if (skip_prefix(&name, "ds_"))
    return prepare_lane_exchange(name, statement, instruction) || prepare_local(name, statement, instruction);
  for (size_t i = 0; i < COUNT(families); i++)
    if (skip_prefix(&name, families[i].prefix)) return prepare_access(name, families[i].space, statement, instruction);
  return false;
}
