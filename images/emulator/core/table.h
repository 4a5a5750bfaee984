/*
 * Tables of instructions. A row is a definition of its own, with its code beside it, and the linker gathers the rows
 * of a table from all files. Each row starts with its name.
 */
#pragma once
#include <stdlib.h>
#include <string.h>

#define TABLE_ROW(table, Type, name) static Type row_##name __attribute__((section(#table), used, aligned(8)))

static inline int compare_row_names(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* Defines `const Type *finder(const char *name)`, for the thread that decodes. */
#define TABLE_FINDER(table, Type, finder)                                                     \
  const Type *finder(const char *name) {                                                      \
    extern Type __start_##table[] __attribute__((visibility("hidden")));                      \
    extern Type __stop_##table[] __attribute__((visibility("hidden")));                       \
    static size_t rows;                                                                       \
    if (!rows) qsort(__start_##table, rows = __stop_##table - __start_##table, sizeof(Type), compare_row_names); \
    return bsearch(&name, __start_##table, rows, sizeof(Type), compare_row_names);            \
  }
