/* Reads LLVM's text of a memory or image instruction. */
#include "core/decode.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool skip_prefix(const char **text, const char *prefix) {
  size_t length = strlen(prefix);
  if (strncmp(*text, prefix, length)) return false;
  *text += length;
  return true;
}

const char *take_modifier(Statement *statement, const char *name) {
  for (int i = 0; i < statement->modifier_count; i++) {
    Modifier *modifier = &statement->modifiers[i];
    if (strcmp(modifier->name, name)) continue;
    modifier->taken = true;
    return modifier->value;
  }
  return NULL;
}

bool take_flag(Statement *statement, const char *name) { return take_modifier(statement, name); }

i64 take_number(Statement *statement, const char *name, i64 absent) {
  const char *value = take_modifier(statement, name);
  return value ? strtoll(value, NULL, 0) : absent;
}

static const struct {
  const char *name;
  Operand operand;
} named_operands[] = {
    {"off", {OPERAND_OFF, 0, DISCARDED}},
    {"null", {OPERAND_OFF, 0, DISCARDED}},
    {"m0", {OPERAND_SGPR, 1, M0}},
    {"vcc", {OPERAND_SGPR, 2, VCC}},
    {"vcc_lo", {OPERAND_SGPR, 1, VCC}},
    {"vcc_hi", {OPERAND_SGPR, 1, VCC + 1}},
    {"exec", {OPERAND_SGPR, 2, EXEC}},
    {"exec_lo", {OPERAND_SGPR, 1, EXEC}},
    {"exec_hi", {OPERAND_SGPR, 1, EXEC + 1}},
    {"flat_scratch", {OPERAND_SGPR, 2, FLAT_SCRATCH}},
    {"flat_scratch_lo", {OPERAND_SGPR, 1, FLAT_SCRATCH}},
    {"flat_scratch_hi", {OPERAND_SGPR, 1, FLAT_SCRATCH + 1}},
    {"xnack_mask", {OPERAND_SGPR, 2, XNACK_MASK}},
    {"xnack_mask_lo", {OPERAND_SGPR, 1, XNACK_MASK}},
    {"xnack_mask_hi", {OPERAND_SGPR, 1, XNACK_MASK + 1}},
};

/* Reads v3, s[4:7] or v1.h, and steps over it. */
static bool parse_registers(const char **text, Operand *operand) {
  static const struct {
    const char *prefix;
    OperandKind kind;
    u32 first, count;
  } files[] = {{"v", OPERAND_VGPR, 0, 256},
               {"s", OPERAND_SGPR, 0, VCC},
               {"a", OPERAND_VGPR, FIRST_AGPR, 256},
               {"ttmp", OPERAND_SGPR, TTMP, 16}};
  for (size_t i = 0; i < COUNT(files); i++) {
    if (!skip_prefix(text, files[i].prefix)) continue;
    bool range = skip_prefix(text, "[");
    if (!isdigit(**text)) return false;
    u32 first = strtoul(*text, (char **)text, 10), last = first;
    if (range && skip_prefix(text, ":")) last = strtoul(*text, (char **)text, 10);
    if ((range && !skip_prefix(text, "]")) || last < first || first >= files[i].count || last - first > 31)
      return false;
    *operand = (Operand){files[i].kind, last - first + 1, files[i].first + first};
    operand->half = skip_prefix(text, ".l") ? LOW_HALF : skip_prefix(text, ".h") ? HIGH_HALF : WHOLE_REGISTER;
    return true;
  }
  return false;
}

static bool parse_register_list(const char *text, Statement *statement, Operand *operand) {
  do {
    Operand part;
    if (!parse_registers(&text, &part) || statement->listed_count + part.count > MOST_LISTED_VGPRS) return false;
    for (int i = 0; i < part.count; i++) statement->listed_vgprs[statement->listed_count++] = part.index + i;
  } while (skip_prefix(&text, ", "));
  *operand = (Operand){OPERAND_VGPR, statement->listed_count, statement->listed_vgprs[0]};
  return !strcmp(text, "]");
}

static bool parse_operand(const char *word, Statement *statement, Operand *operand) {
  for (size_t i = 0; i < COUNT(named_operands); i++) {
    if (strcmp(word, named_operands[i].name)) continue;
    *operand = named_operands[i].operand;
    return true;
  }
  if (skip_prefix(&word, "[")) return parse_register_list(word, statement, operand);
  if (!isdigit(word[*word == '-'])) return parse_registers(&word, operand) && !*word;
  char *end;
  *operand = (Operand){OPERAND_INTEGER, .value = strtoull(word, &end, 0)};
  return !*end;
}

/* Copies the text up to a space or comma outside brackets, less LLVM's comments, and returns what follows. */
static const char *next_word(const char *text, char *word) {
  for (int depth = 0; *text && (depth || !strchr(" ,\t", *text));) {
    if (skip_prefix(&text, "/*")) {
      while (*text && !skip_prefix(&text, "*/")) text++;
      continue;
    }
    depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    *word++ = *text++;
  }
  *word = 0;
  return text;
}

bool parse_statement(const char *text, Statement *statement) {
  char word[MOST_TEXT_BYTES];
  text = next_word(text, word);
  snprintf(statement->name, sizeof statement->name, "%.47s", word);
  while (*text) {
    /* Only the comma tells the register a16 from the modifier of that name. */
    bool may_be_operand = *text == ',' || !statement->operand_count;
    text = next_word(text + strspn(text, " ,\t"), word);
    if (!*word) continue;
    if (statement->operand_count == MOST_OPERANDS || statement->modifier_count == MOST_MODIFIERS) return false;
    Operand operand;
    if (may_be_operand && parse_operand(word, statement, &operand)) {
      statement->operands[statement->operand_count++] = operand;
      continue;
    }
    Modifier *modifier = &statement->modifiers[statement->modifier_count++];
    int length = strcspn(word, ":(");
    snprintf(modifier->name, sizeof modifier->name, "%.*s", MIN(length, 23), word);
    snprintf(modifier->value, sizeof modifier->value, "%.71s", word + length + (word[length] == ':'));
  }
  return true;
}
