#include "cli/request.h"
#include "checks/check.h"
#include "cli/apis.h"
#include "text/word-list.h"
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 120, LONGEST_TIMEOUT_SECONDS = 86400 };

const char *const level_names[LEVEL_COUNT] = {"hardware", "emulated", "simulated", "cpu"};
Request request;

static const char help[] =
    "usage: gpuenv-smoke [OPTION]...\n"
    "Runs compute kernels and compares their results with the CPU's.\n"
    "\n"
    "If the card is on the PCI bus, the checks run on it. If not, the driver compiles them for a\n"
    "simulated card and runs them on the CPU, and on gpuenv's emulator where that is mounted. None of\n"
    "these shows anything about hardware.\n"
    "\n"
    "  --on LEVEL          check one level: hardware, emulated, simulated or cpu\n"
    "  --require hardware  fail if there is no card\n"
    "  --require emulated  fail unless the checks passed on the card or the emulator\n"
    "  --slot SLOT         the card's PCI slot, such as 0000:01:00.0\n"
    "  --only CHECK,...    run just these checks\n"
    "  --benchmark         also measure GFLOPS, memory bandwidth and a matrix product, on hardware\n"
    "  --timeout SECONDS   the time limit for each check (default 120)\n"
    "  --json              print one JSON object a line\n"
    "  --help              print this text\n"
    "\n"
    "Exit status: 0 passed, 1 failed or nothing was checked, 2 wrong usage.\n";

static void refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\nhint:  see gpuenv-smoke --help\n", stderr);
  va_end(arguments);
  exit(2);
}

static void print_help(void) {
  printf("%sChecks:", help);
  for (const Check *check = checks; check->name; check++) printf(" %s", check->name);
  putchar('\n');
  exit(0);
}

static Level parse_level(const char *text) {
  Level level = 0;
  while (level < LEVEL_COUNT && strcmp(text, level_names[level]) != 0) level++;
  if (level == LEVEL_COUNT) refuse("--on takes hardware, emulated, simulated or cpu, not \"%s\"", text);
  return level;
}

static int parse_timeout(const char *text) {
  char *end;
  long seconds = strtol(text, &end, 10);
  if (*end || seconds < 1 || seconds > LONGEST_TIMEOUT_SECONDS)
    refuse("--timeout takes whole seconds from 1 to %d, not \"%s\"", LONGEST_TIMEOUT_SECONDS, text);
  return seconds;
}

static const char *parse_check_names(const char *list) {
  char name[WORD_SIZE];
  int count = 0;
  for (const char *rest = list; next_word(&rest, ',', name); count++) {
    const Check *check = checks;
    while (check->name && strcmp(check->name, name) != 0) check++;
    if (!check->name) refuse("there is no check named \"%s\"", name);
  }
  if (count == 0) refuse("--only takes the names of checks");
  return list;
}

static void read_flags(int argc, char **argv) {
  static const struct option flags[] = {
      {"on", required_argument, NULL, 'l'},      {"require", required_argument, NULL, 'r'},
      {"slot", required_argument, NULL, 's'},    {"only", required_argument, NULL, 'o'},
      {"timeout", required_argument, NULL, 't'}, {"benchmark", no_argument, NULL, 'b'},
      {"json", no_argument, NULL, 'j'},          {"help", no_argument, NULL, 'h'},
      {0}};
  for (int at = optind, flag; (flag = getopt_long(argc, argv, "+:h", flags, NULL)) != -1; at = optind) {
    switch (flag) {
    case 'l':
      request.has_level = true;
      request.level = parse_level(optarg);
      break;
    case 'r':
      if (strcmp(optarg, "hardware") == 0) request.require_hardware = true;
      else if (strcmp(optarg, "emulated") == 0) request.require_emulated = true;
      else refuse("--require takes hardware or emulated, not \"%s\"", optarg);
      break;
    case 's':
      if (!parse_slot(optarg, request.slot)) refuse("\"%s\" is not a PCI slot such as 0000:01:00.0", optarg);
      break;
    case 'o': request.only = parse_check_names(optarg); break;
    case 't': request.timeout_seconds = parse_timeout(optarg); break;
    case 'b': request.benchmark = true; break;
    case 'j': request.json = true; break;
    case 'h': print_help(); break;
    case ':': refuse("%s needs a value", argv[at]); break;
    default: refuse("unknown option %s", argv[at]);
    }
  }
  if (optind < argc) refuse("unexpected argument \"%s\"", argv[optind]);
  if (request.require_hardware && request.level != HARDWARE)
    refuse("--require hardware cannot be met with --on %s", level_names[request.level]);
  if (request.require_emulated && request.level != HARDWARE && request.level != EMULATED)
    refuse("--require emulated cannot be met with --on %s", level_names[request.level]);
  if (request.only && has_word(request.only, ',', "benchmark")) request.benchmark = true;
}

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static const char *assignments_variable(const char *name) {
  char word[WORD_SIZE];
  for (const char *rest = variable(name); next_word(&rest, ' ', word);)
    if (word[0] == '=' || !strchr(word, '=')) refuse("%s holds \"%s\", which is not NAME=value", name, word);
  return variable(name);
}

static void read_variables(void) {
  request.gfx = variable("GPUENV_GFX");
  request.target = variable("GPUENV_TARGET");
  request.pci_ids = variable("GPUENV_PCI_IDS");
  request.chips = variable("GPUENV_CHIPS");
  request.level_env[EMULATED] = assignments_variable("GPUENV_EMULATED_ENV");
  request.level_env[SIMULATED] = assignments_variable("GPUENV_SIMULATED_ENV");
  request.level_env[CPU] = assignments_variable("GPUENV_CPU_ENV");
  request.sysroot = variable("GPUENV_SYSROOT");
  request.hip_program = variable("GPUENV_SMOKE_HIP");

  char name[WORD_SIZE];
  for (const char *rest = variable("GPUENV_FEATURES"); next_word(&rest, ',', name);) {
    if (!feature_named(name)) refuse("GPUENV_FEATURES holds \"%s\", which is not a feature", name);
    request.claims |= own_claims(feature_named(name));
  }
  request.has_claims = request.claims != 0;
}

void read_request(int argc, char **argv) {
  request.argv = argv;
  request.timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
  read_flags(argc, argv);
  read_variables();
}

bool names_generation(void) { return request.gfx || request.target || request.pci_ids || request.chips; }
