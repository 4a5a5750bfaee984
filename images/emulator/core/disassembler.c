#include "core/disassembler.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { OLDEST_LLVM = 15, NEWEST_LLVM = 30, FIRST_DOTTED_LLVM = 18 };

static void *(*create_context)(const char *triple, const char *processor, const char *features, void *, int, void *,
                               void *);
static size_t (*disassemble_one)(void *context, const void *code, u64 bytes, u64 address, char *text, size_t room);
static void *contexts[2]; /* for waves of 64 and of 32 lanes */
static pthread_once_t loaded = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *open_newest(int flags) {
  for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--) {
    char name[32];
    snprintf(name, sizeof name, version >= FIRST_DOTTED_LLVM ? "libLLVM.so.%d.1" : "libLLVM-%d.so.1", version);
    void *library = dlopen(name, RTLD_LAZY | flags);
    if (library) return library;
  }
  return NULL;
}

static void *find_function(void *library, const char *name) {
  void *function = dlsym(library, name);
  if (!function) stop_at_gap("a libLLVM without %s", name);
  return function;
}

static void load_llvm(void) {
  void *library = open_newest(RTLD_NOLOAD) ?: open_newest(0);
  if (!library) stop_at_gap("an image without libLLVM %d or later, which decodes the instructions", OLDEST_LLVM);
  static const char *const steps[] = {"LLVMInitializeAMDGPUTargetInfo", "LLVMInitializeAMDGPUTargetMC",
                                      "LLVMInitializeAMDGPUDisassembler"};
  for (size_t i = 0; i < COUNT(steps); i++) ((void (*)(void))find_function(library, steps[i]))();
  create_context = find_function(library, "LLVMCreateDisasmCPUFeatures");
  disassemble_one = find_function(library, "LLVMDisasmInstruction");
}

u32 disassemble(const u32 words[MOST_INSTRUCTION_WORDS], bool wave32, char text[MOST_TEXT_BYTES]) {
  pthread_once(&loaded, load_llvm);
  pthread_mutex_lock(&lock);
  const char *features = target.generation < 10 ? "" : wave32 ? "+wavefrontsize32" : "+wavefrontsize64";
  void *context = contexts[wave32] ?: create_context("amdgcn-amd-amdhsa", target.name, features, NULL, 0, NULL, NULL);
  contexts[wave32] = context;
  u32 size = context ? disassemble_one(context, words, 4 * MOST_INSTRUCTION_WORDS, 0, text, MOST_TEXT_BYTES) : 0;
  pthread_mutex_unlock(&lock);
  if (!size) return 0;
  const char *start = text + strspn(text, " \t");
  memmove(text, start, strlen(start) + 1);
  for (size_t end = strlen(text); end && text[end - 1] == ' '; end--) text[end - 1] = 0;
  return size;
}

void describe_instruction(const Instruction *instruction, bool wave32, char text[MOST_TEXT_BYTES]) {
  if (!disassemble(instruction->words, wave32, text))
    snprintf(text, MOST_TEXT_BYTES, "0x%08x 0x%08x", instruction->words[0], instruction->words[1]);
}
