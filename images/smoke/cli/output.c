#include "cli/output.h"
#include "cli/apis.h"
#include "text/utf8.h"
#include "text/word-list.h"
#include <stdio.h>

static int counts[LEVEL_COUNT][SKIP + 1];
static Fault last_fault;
static int gaps;

typedef struct {
  const char *api;
  Speed speed;
} ApiSpeed;
static ApiSpeed speeds[MOST_APIS];
static int speed_count;

static int total(Status status) {
  int sum = 0;
  for (Level level = 0; level < LEVEL_COUNT; level++) sum += counts[level][status];
  return sum;
}

static void print_field(const char *name, const char *value) {
  printf(",\"%s\":\"", name);
  for (int length; *value; value += length ? length : 1) {
    // A driver's text need not be UTF-8, and may have been cut in the middle of a character.
    if (!(length = utf8_length(value))) fputs("\\ufffd", stdout);
    else if (*value == '"' || *value == '\\') printf("\\%c", *value);
    else if (*value == '\n') fputs("\\n", stdout);
    else if ((unsigned char)*value < ' ') printf("\\u%04x", *value);
    else fwrite(value, 1, length, stdout);
  }
  putchar('"');
}

void print_check(Level level, const char *name, const char *device, const Verdict *verdict, const char *log) {
  static const char *const status_names[] = {"pass", "fail", "skip"};
  static const char *const fault_names[] = {"", "crash", "hang", "reset"};
  counts[level][verdict->status]++;
  gaps += verdict->is_gap;
  if (verdict->fault) last_fault = verdict->fault;

  if (request.json) {
    fputs("{\"type\":\"check\"", stdout);
    print_field("name", name);
    print_field("level", level_names[level]);
    print_field("status", status_names[verdict->status]);
    if (*device) print_field("device", device);
    print_field("detail", verdict->detail);
    if (verdict->fault) print_field("fault", fault_names[verdict->fault]);
    if (verdict->status == FAIL) print_field("log", log);
    puts("}");
  } else {
    const char *status = verdict->status == FAIL ? "FAIL" : status_names[verdict->status];
    printf("%s  %-9s  %-*s  %s\n", status, level_names[level], apis[1].name ? 16 : 14, name, verdict->detail);
    for (char line[WORD_SIZE]; next_word(&log, '\n', line);) printf("      | %s\n", line);
  }
  fflush(stdout);
}

void print_device(Level level, const Device *device) {
  if (!request.json) return;
  fputs("{\"type\":\"device\"", stdout);
  print_field("level", level_names[level]);
  print_field("name", device->name);
  print_field("driver", device->driver);
  if (level == HARDWARE && device->slot[0]) print_field("slot", device->slot);
  printf(",\"features\":[%s]}\n", list_features(device->features, "\""));
  fflush(stdout);
}

void keep_speed(const char *api, Speed speed) { speeds[speed_count++] = (ApiSpeed){api, speed}; }

static void print_speed(const ApiSpeed *kept) {
  Speed speed = kept->speed;
  printf("{\"type\":\"benchmark\",\"api\":\"%s\",\"gflops\":%.1f,\"bandwidthGBs\":%.1f,\"matrixGflops\":%.1f}\n",
         kept->api, speed.gflops, speed.bandwidth_gbs, speed.matrix_gflops);
  fflush(stdout);
}

bool print_summary(void) {
  FILE *stream = request.json ? stderr : stdout;
  int passed = total(PASS), failed = total(FAIL);
  bool has_run_card_code = counts[HARDWARE][PASS] > 0 || (counts[EMULATED][PASS] > 0 && gaps == 0);
  bool is_short = request.require_emulated && !has_run_card_code;
  bool ok = passed > 0 && failed == 0 && !is_short;
  // The speed of wrong answers is of no use to anyone.
  for (int i = 0; i < speed_count && request.json && !failed; i++) print_speed(&speeds[i]);
  if (!request.json) putchar('\n');

  if (failed) fprintf(stream, "FAILED: %d of %d checks.", failed, passed + failed);
  else if (is_short) fputs("FAILED: --require emulated, but checks were skipped at that level.", stream);
  else if (!ok) fputs("FAILED: every check was skipped.", stream);
  else fprintf(stream, "OK: %d %s passed", passed, passed == 1 ? "check" : "checks");
  if (ok) fputs(counts[HARDWARE][PASS] ? (request.only ? " on hardware (--only)." : " on hardware.") : ".", stream);

  if (gaps) fprintf(stream, " The emulator lacks what %d %s.", gaps, gaps == 1 ? "check needs" : "checks need");
  if (last_fault == HANG) fputs(" The run stopped at a hang.", stream);
  if (last_fault == RESET) fputs(" The run stopped at a GPU reset.", stream);
  if (counts[HARDWARE][PASS] == 0) fputs(" Nothing was verified on hardware.", stream);
  fputc('\n', stream);
  return ok;
}
