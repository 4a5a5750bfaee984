/* ROCr loads a code object's first segment whole, so the card's memory holds its ELF header and its symbols. */
#include "kfd/aql.h"
#include "memory/address-space.h"
#include <elf.h>
#include <stdio.h>
#include <string.h>

#define FIND(type, address) ((const type *)card_find(address, sizeof(type), CARD_READ))

/* Descriptors lie in that segment too. Returns 0 if no header comes before this one. */
static u64 find_code_object(u64 descriptor) {
  const Elf64_Ehdr *header;
  for (u64 page = descriptor & -(u64)CARD_PAGE_BYTES; (header = FIND(Elf64_Ehdr, page)); page -= CARD_PAGE_BYTES)
    if (!memcmp(header->e_ident, ELFMAG, SELFMAG) && header->e_machine == EM_AMDGPU) return page;
  return 0;
}

static u64 find_table(u64 object, i64 tag) {
  const Elf64_Ehdr *header = FIND(Elf64_Ehdr, object);
  for (u32 i = 0; i < header->e_phnum; i++) {
    const Elf64_Phdr *segment = FIND(Elf64_Phdr, object + header->e_phoff + i * sizeof *segment);
    if (!segment || segment->p_type != PT_DYNAMIC) continue;
    const Elf64_Dyn *entry;
    for (u64 at = object + segment->p_vaddr; (entry = FIND(Elf64_Dyn, at)) && entry->d_tag; at += sizeof *entry)
      if (entry->d_tag == tag) return object + entry->d_un.d_ptr;
  }
  return 0;
}

static void copy_name(u64 address, char *name, size_t room) {
  size_t length = 0;
  for (const char *letter; length + 1 < room && (letter = FIND(char, address + length)) && *letter;)
    name[length++] = *letter;
  name[length] = '\0';
  if (length > strlen(".kd") && !strcmp(name + length - strlen(".kd"), ".kd")) name[length - strlen(".kd")] = '\0';
}

bool find_kernel_name(u64 descriptor, char *name, size_t room) {
  u64 object = find_code_object(descriptor);
  if (!object) return false;
  u64 strings = find_table(object, DT_STRTAB);
  const Elf64_Sym *symbol;
  /* The table's length is not recorded, but the linker puts it before the strings. */
  for (u64 at = find_table(object, DT_SYMTAB); at < strings && (symbol = FIND(Elf64_Sym, at)); at += sizeof *symbol) {
    if (object + symbol->st_value != descriptor || ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT) continue;
    copy_name(strings + symbol->st_name, name, room);
    return true;
  }
  return false;
}
