/* Hardware registers, clocks, messages and traps. */
#include "core/group.h"
#include "scalar/scalar.h"
#include <time.h>

enum {
  HARDWARE_MODE = 1,
  HARDWARE_STATUS = 2,
  HARDWARE_TRAP_STATUS = 3,
  HARDWARE_ID = 4,
  HARDWARE_LDS_ALLOCATION = 6,
  HARDWARE_PENDING = 7,
  HARDWARE_APERTURES = 15,
  HARDWARE_FLAT_SCRATCH_LOW = 20,
  HARDWARE_FLAT_SCRATCH_HIGH = 21,
  HARDWARE_ID1 = 23,
  HARDWARE_ID2 = 24,
  HARDWARE_CYCLES = 29,
  HARDWARE_CYCLES_HIGH = 30,
};

/* The shader's clock runs at 1 GHz here, and the real-time clock at the cards' 100 MHz. */
static u64 cycles(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static u64 real_time(void) { return cycles() / 10; }

static u32 read_hardware_register(const Wave *wave, u32 number) {
  const Dispatch *dispatch = wave->dispatch;
  u32 unit = wave->group->first_slot / wave->group->wave_count % 8; /* a thread stands for a compute unit */
  switch (number) {
  case HARDWARE_MODE: return wave->mode;
  case HARDWARE_STATUS: return wave->scc | !active_lanes(wave) << 9 | !read_mask(wave, VCC) << 10 | 1 << 16;
  case HARDWARE_ID: return target.generation < 10 ? wave->index / 4 | wave->index % 4 << 4 | unit << 8 : 0;
  case HARDWARE_ID1: return wave->index / 4 | wave->index % 4 << 8 | unit << 10;
  case HARDWARE_LDS_ALLOCATION: return wave->lds_bytes / 256 << 12;
  case HARDWARE_APERTURES: return dispatch->private_aperture >> 48 | dispatch->shared_aperture >> 48 << 16;
  case HARDWARE_FLAT_SCRATCH_LOW: return wave->sgpr[FLAT_SCRATCH];
  case HARDWARE_FLAT_SCRATCH_HIGH: return wave->sgpr[FLAT_SCRATCH + 1];
  case HARDWARE_CYCLES: return BITS(cycles(), 0, target.generation < 12 ? 20 : 32);
  case HARDWARE_CYCLES_HIGH: return cycles() >> 32;
  case HARDWARE_TRAP_STATUS:
  case HARDWARE_PENDING:
  case HARDWARE_ID2: return 0;
  default: stop_at_gap("reading hardware register %u", number);
  }
}

static void change_mode(Wave *wave, u32 mask, u32 bits) {
  set_wave_mode(wave, (wave->mode & ~mask) | (bits & mask));
  if (wave->mode & MODE_SKIPS_VECTORS) wave->state = WAVE_YIELDING; /* the next turn looks at each instruction */
}

/* A selector has the register's number, and the offset and size of a field in it. */
static u32 get_field(const Wave *wave, u32 selector) {
  return BITS(read_hardware_register(wave, BITS(selector, 0, 6)), BITS(selector, 6, 5), BITS(selector, 11, 5) + 1);
}

static void set_field(Wave *wave, u32 selector, u32 value) {
  u32 number = BITS(selector, 0, 6), offset = BITS(selector, 6, 5);
  u32 mask = ((2ULL << BITS(selector, 11, 5)) - 1) << offset;
  if (number == HARDWARE_MODE) change_mode(wave, target.generation < 10 ? mask : mask & 0xffffff, value << offset);
  else if (number == HARDWARE_FLAT_SCRATCH_LOW || number == HARDWARE_FLAT_SCRATCH_HIGH) {
    u32 *word = &wave->sgpr[FLAT_SCRATCH + number - HARDWARE_FLAT_SCRATCH_LOW];
    *word = (*word & ~mask) | (value << offset & mask);
  } else if (number != HARDWARE_TRAP_STATUS) stop_at_gap("writing hardware register %u", number);
}

SCALAR_ACTION(getreg_b32, "u:", SET_RESULT(get_field(wave, plan->constant)))
SCALAR_ACTION(setreg_b32, "-:u", set_field(wave, plan->constant, a))
SCALAR_ALIAS(setreg_imm32_b32, "-:L", setreg_b32)
SCALAR_ACTION(round_mode, "-:K", change_mode(wave, 0x0f, a))
SCALAR_ACTION(denorm_mode, "-:K", change_mode(wave, 0xf0, a << 4))
SCALAR_ACTION(setvskip, "-:uu", change_mode(wave, MODE_SKIPS_VECTORS, -BITS(a, b & 31, 1)))

/* M0 has the index in its low byte, and from bit 12 on the operands that it moves. */
static void set_index(Wave *wave, u32 index) { wave->sgpr[M0] = (wave->sgpr[M0] & ~0xff) | (index & 0xff); }
static void set_indexed(Wave *wave, u32 operands) {
  wave->sgpr[M0] = (wave->sgpr[M0] & ~0xf000) | (operands & 15) << 12;
}

SCALAR_ACTION(set_gpr_idx_on, "-:u#", set_index(wave, a); set_indexed(wave, b); wave->mode |= MODE_INDEXES_VGPRS)
SCALAR_ACTION(set_gpr_idx_off, "-:", wave->mode &= ~MODE_INDEXES_VGPRS)
SCALAR_ACTION(set_gpr_idx_idx, "-:u", set_index(wave, a))
SCALAR_ACTION(set_gpr_idx_mode, "-:K", set_indexed(wave, a))

static void send_message(Wave *wave, u32 message) {
  enum { INTERRUPT = 1, FREE_VGPRS = 3, GET_DOORBELL = 10 };
  const Dispatch *dispatch = wave->dispatch;
  message &= target.generation < 11 ? 15 : 255;
  if (message == INTERRUPT) {
    use_float_mode(wave, FLOATS_EXACT);
    if (dispatch->interrupt) dispatch->interrupt(dispatch->context, wave->sgpr[M0]);
  } else if (message != (target.generation < 11 ? GET_DOORBELL : FREE_VGPRS)) stop_at_gap("message %u", message);
}

static u64 answer_message(u32 message) {
  enum { GET_DOORBELL = 128, GET_REAL_TIME = 131 };
  if (message != GET_DOORBELL && message != GET_REAL_TIME) stop_at_gap("message %u", message);
  return message == GET_REAL_TIME ? real_time() : 0;
}

static void trap(u32 number) {
  enum { ABORT = 2, BREAKPOINT = 3 }; /* with no debugger, a breakpoint does nothing */
  if (number == ABORT) stop_at_fault("the kernel aborted, as on a failed assertion");
  if (number != BREAKPOINT) stop_at_fault("the kernel raised trap %u", number);
}

SCALAR_ACTION(sendmsg, "-:K", send_message(wave, a))
SCALAR_ACTION(sendmsg_rtn_b32, "u:#", SET_RESULT(answer_message(a)))
SCALAR_ALIAS(sendmsg_rtn_b64, "U:#", sendmsg_rtn_b32)
SCALAR_ACTION(trap, "-:K", trap(a & 0xff))
SCALAR_ACTION(sethalt, "-:K", if (a & 1) stop_at_fault("the kernel halted, and nothing would resume it"))
SCALAR_ACTION(sendmsghalt, "-:", stop_at_fault("the kernel halted, and nothing would resume it"))
SCALAR_ACTION(setkill, "-:K", if (a & 1) wave->state = WAVE_ENDED)
SCALAR_ACTION(code_end, "-:", stop_at_fault("the kernel ran past the end of its code"))
SCALAR_ACTION(rfe_b64, "-:U", stop_at_fault("the kernel returned from a trap handler that it was not in"))
SCALAR_ALIAS(rfe_restore_b64, "-:Uu", rfe_b64)
SCALAR_ACTION(memtime, "U:", SET_RESULT(cycles()))
SCALAR_ACTION(memrealtime, "U:", SET_RESULT(real_time()))

bool prepare_clock(Statement *statement, Instruction *instruction) {
  const ScalarOperation *operation = find_scalar_operation(statement->name);
  if (!operation) return false;
  ScalarPlan *plan = new_plan(instruction, sizeof *plan);
  plan->result = statement->operands[0];
  instruction->execute = operation->execute;
  return true;
}
