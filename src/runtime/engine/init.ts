import { becomeCommand, exitAsChild } from "../command-file.ts";

export interface TerminalSize {
  rows: number;
  columns: number;
}

/** The init writes to this file, where it is mounted, each time that the command is stopped. */
export const stopsFilePath = "/run/gpuenv-stops";

// A container's first process ignores the signals that it does not handle, so the command must be the second.
// Podman's own init is an optional package.
const init = `
  my ($rows, $columns) = splice @ARGV;
  my ($TIOCSPGRP, $TIOCSWINSZ, $WUNTRACED, $prctl, $NO_NEW_PRIVS) = (0x5410, 0x5414, 2, 157, 38);
  syscall($prctl, $NO_NEW_PRIVS, 1, 0, 0, 0);
  # An engine takes the terminal's size only once the command runs, which is too late for a quick one.
  ioctl(STDIN, $TIOCSWINSZ, my $size = pack("S4", $rows, $columns)) if $rows;
  my $child;
  $SIG{$_} = sub { kill $_[0], $child if $child } for qw(TERM HUP USR1 USR2);
  $SIG{$_} = sub { kill $_[0], -$child if $child } for qw(INT QUIT CONT);
  $child = fork // die "fork: $!";
  if (!$child) {
    setpgrp;
    $SIG{TTOU} = "IGNORE";
    ioctl(STDIN, $TIOCSPGRP, my $group = pack("i", $$));
    ${becomeCommand}
  }
  for (;;) {
    next if waitpid(-1, $WUNTRACED) != $child;
    ${exitAsChild} if (\${^CHILD_ERROR_NATIVE} & 255) != 127;
    if (open my $stops, "+<", "${stopsFilePath}") { syswrite $stops, "." }
  }
`;

/** Keeps Perl from warning of a locale that the image lacks. */
export const initVariables: Record<string, string> = { PERL_BADLANG: "0" };

/** Runs what the command file holds. */
export function initCommand(terminal: TerminalSize = { rows: 0, columns: 0 }): string[] {
  return ["/usr/bin/perl", "-e", init, "--", String(terminal.rows), String(terminal.columns)];
}
