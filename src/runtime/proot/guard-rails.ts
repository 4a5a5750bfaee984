import { constants } from "node:os";
import type { SkippedCalls } from "../local/call-filter.ts";

const missing = (number: number): SkippedCalls[string] => ({ number, errno: constants.errno.ENOSYS });

/** Calls with paths that proot 5.4 does not translate, so they would reach the host's files. Programs do without. */
export const untranslatedCalls: SkippedCalls = {
  io_uring_setup: missing(425),
  open_tree: missing(428),
  openat2: missing(437),
  fchmodat2: missing(452),
  setxattrat: missing(463),
  getxattrat: missing(464),
  listxattrat: missing(465),
  removexattrat: missing(466),
  file_getattr: missing(468),
  file_setattr: missing(469),
};

/**
 * Perl for the host. It ties proot's life to gpuenv's and loads the seccomp program. And since proot has no read-only
 * mounts, it has Landlock refuse writes elsewhere than below the given paths, on kernels that can (5.19 and later).
 * That stops accidents, and no attacker.
 */
export const setUpRails = `
  my ($filter, $count) = (pack("H*", shift), shift);
  my ($prctl, $open, $create_rules, $add_rule, $restrict) = (157, 2, 444, 445, 446);
  my ($PDEATHSIG, $SECCOMP, $NO_NEW_PRIVS, $SIGQUIT, $O_PATH_CLOEXEC) = (1, 22, 38, 3, 0x280000);
  syscall($prctl, $PDEATHSIG, $SIGQUIT, 0, 0, 0);
  syscall($prctl, $NO_NEW_PRIVS, 1, 0, 0, 0);
  syscall($prctl, $SECCOMP, 2, my $program = pack("Sx6P", length($filter) / 8, $filter));
  my @writable = splice @ARGV, 0, $count;
  my $version = syscall($create_rules, 0, 0, 1);
  if ($version >= 2) {
    my $in_files = $version >= 3 ? 0x4002 : 2;
    my $in_folders = $in_files | 0x3ff0;
    my $rules = syscall($create_rules, my $handled = pack("Q", $in_folders), 8, 0);
    for my $path (@writable) {
      my $rule = pack("Ql", -d $path ? $in_folders : $in_files, syscall($open, $path, $O_PATH_CLOEXEC));
      syscall($add_rule, $rules, 1, $rule, 0);
    }
    syscall($restrict, $rules, 0);
  }
`;

/** The arguments that `setUpRails` takes. */
export function railArguments(filter: Buffer, writable: string[]): string[] {
  return [filter.toString("hex"), String(writable.length), ...writable];
}
