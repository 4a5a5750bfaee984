/* Jumps, calls, barriers, and the instructions that only wait. */
#include "core/group.h"
#include "scalar/scalar.h"

#define NEXT_ADDRESS (instruction->address + instruction->size)
#define BRANCH_ADDRESS (NEXT_ADDRESS + 4 * (i64)(i32)plan->constant)
#define BRANCH(name, condition) SCALAR_ACTION(name, "-:", if (condition) jump(wave, BRANCH_ADDRESS))

INLINE void jump(Wave *wave, u64 address) {
  wave->jump_address = address;
  wave->state = WAVE_JUMPING;
}

BRANCH(branch, true)
BRANCH(cbranch_scc0, !SCC)
BRANCH(cbranch_scc1, SCC)
BRANCH(cbranch_vccz, !read_mask(wave, VCC))
BRANCH(cbranch_vccnz, read_mask(wave, VCC))
BRANCH(cbranch_execz, !active_lanes(wave))
BRANCH(cbranch_execnz, active_lanes(wave))

SCALAR_ACTION(getpc_b64, "U:", SET_RESULT(NEXT_ADDRESS))
SCALAR_ACTION(setpc_b64, "-:U", jump(wave, A))
SCALAR_ACTION(swappc_b64, "U:U", SET_RESULT(NEXT_ADDRESS); jump(wave, A))
SCALAR_ACTION(call_b64, "U:", SET_RESULT(NEXT_ADDRESS); jump(wave, BRANCH_ADDRESS))
SCALAR_ACTION(endpgm, "-:", wave->state = WAVE_ENDED)
SCALAR_ALIAS(endpgm_saved, "-:", endpgm)
SCALAR_ALIAS(endpgm_ordered_ps_done, "-:", endpgm)

/* A fork runs the side with fewer lanes first. The other waits on a stack in SGPRs, whose depth is in MODE. */
enum { FORK_DEPTH_SHIFT = 29 };

static void fork_lanes(Wave *wave, u64 condition, u64 taken_address, u64 next_address) {
  u64 taken = active_lanes(wave) & condition, others = active_lanes(wave) & ~condition;
  bool jumps = !others || (taken && __builtin_popcountll(taken) <= __builtin_popcountll(others));
  if (taken && others) {
    u64 waiting[] = {jumps ? others : taken, jumps ? next_address : taken_address};
    memcpy(&wave->sgpr[4 * (wave->mode >> FORK_DEPTH_SHIFT)], waiting, sizeof waiting);
    wave->mode += 1u << FORK_DEPTH_SHIFT;
    write_mask(wave, EXEC, jumps ? taken : others);
  }
  if (jumps) jump(wave, taken_address);
}

static void join_lanes(Wave *wave, u32 depth_before) {
  if (wave->mode >> FORK_DEPTH_SHIFT == depth_before) return;
  wave->mode -= 1u << FORK_DEPTH_SHIFT;
  u32 top = 4 * (wave->mode >> FORK_DEPTH_SHIFT);
  write_mask(wave, EXEC, read_sgpr_pair(wave, top));
  jump(wave, read_sgpr_pair(wave, top + 2));
}

SCALAR_ACTION(cbranch_g_fork, "-:UU", fork_lanes(wave, A, B, NEXT_ADDRESS))
SCALAR_ACTION(cbranch_i_fork, "-:U", fork_lanes(wave, A, BRANCH_ADDRESS, NEXT_ADDRESS))
SCALAR_ACTION(cbranch_join, "-:u", join_lanes(wave, a))

/* Returns whether the wave is the first to reach this barrier. */
static bool signal_barrier(Wave *wave, i32 barrier) {
  if (barrier != -1) stop_at_gap("barrier %d, which is not the work-group's", barrier);
  bool first = true;
  for (u32 i = 0; i < wave->group->wave_count; i++)
    first &= (i32)(wave->group->waves[i].barriers_signalled - wave->barriers_signalled) <= 0;
  wave->barriers_signalled++;
  return first;
}

SCALAR_ACTION(barrier, "-:", wave->barriers_signalled++; wave->state = WAVE_AT_BARRIER)
SCALAR_ACTION(barrier_signal, "-:u", signal_barrier(wave, ia))
SCALAR_ACTION(barrier_signal_isfirst, "-:u", SCC = signal_barrier(wave, ia))
SCALAR_ACTION(barrier_wait, "-:", wave->state = WAVE_AT_BARRIER)
SCALAR_ACTION(sleep, "-:", wave->state = WAVE_YIELDING)
SCALAR_ALIAS(sleep_var, "-:u", sleep)

/* Every instruction has finished before the next starts, and there is no cache, scheduler, debugger or profiler. */
SCALAR_ACTION(nop, "-:", )
#define NO_EFFECT(name) SCALAR_ALIAS(name, "-:", nop)
NO_EFFECT(waitcnt)
NO_EFFECT(waitcnt_depctr)
NO_EFFECT(waitcnt_expcnt)
NO_EFFECT(waitcnt_lgkmcnt)
NO_EFFECT(waitcnt_vmcnt)
NO_EFFECT(waitcnt_vscnt)
NO_EFFECT(wait_alu)
NO_EFFECT(wait_bvhcnt)
NO_EFFECT(wait_dscnt)
NO_EFFECT(wait_event)
NO_EFFECT(wait_expcnt)
NO_EFFECT(wait_idle)
NO_EFFECT(wait_kmcnt)
NO_EFFECT(wait_loadcnt)
NO_EFFECT(wait_loadcnt_dscnt)
NO_EFFECT(wait_samplecnt)
NO_EFFECT(wait_storecnt)
NO_EFFECT(wait_storecnt_dscnt)
NO_EFFECT(delay_alu)
NO_EFFECT(singleuse_vdst)
NO_EFFECT(clause)
NO_EFFECT(setprio)
NO_EFFECT(wakeup)
NO_EFFECT(version)
NO_EFFECT(icache_inv)
NO_EFFECT(inst_prefetch)
NO_EFFECT(set_inst_prefetch_distance)
NO_EFFECT(incperflevel)
NO_EFFECT(decperflevel)
NO_EFFECT(ttracedata)
NO_EFFECT(ttracedata_imm)
NO_EFFECT(cbranch_cdbgsys)
NO_EFFECT(cbranch_cdbguser)
NO_EFFECT(cbranch_cdbgsys_or_user)
NO_EFFECT(cbranch_cdbgsys_and_user)
