import { Refusal } from "../base/errors.ts";
import { passedOnSignals } from "../base/signals.ts";

// A command and its variables travel in a file. So no runtime limits their number or reads them as its own, they may
// hold any bytes, and other users cannot see the variables on a command line.

export const commandFilePath = "/run/gpuenv-command";

/** Where a mount has put a program here, it explains a command that is not found. */
export const advicePath = "/run/gpuenv-host/advise";

/** The variables, an empty word and the command. A lone surrogate U+DCxx stands for the byte xx. */
export function commandFile(command: string[], env: Record<string, string>): Buffer {
  const words = [...Object.entries(env).map(([name, value]) => `${name}=${value}`), "", ...command];
  if (words.some((word) => word.includes("\0"))) {
    throw new Refusal("usage", "an argument or a variable holds a NUL character, which no program can be given", {
      hint: "pass such data in a file or on standard input",
    });
  }
  const parts = `${words.join("\0")}\0`.split(/([\udc80-\udcff]+)/u);
  return Buffer.concat(parts.map((part, index) => Buffer.from(part, index % 2 ? "latin1" : "utf8")));
}

/** The signals that gpuenv passes on, as a Perl list. */
export const perlSignals = `qw(${passedOnSignals.map((name) => name.slice("SIG".length)).join(" ")})`;

/** Perl that becomes the command in its arguments, or else the one in the file. Every Debian has this much Perl. */
export const becomeCommand = String.raw`
  delete @ENV{grep /^(PERL_BADLANG$|PROOT_)/, keys %ENV};
  if (!@ARGV) {
    open(my $file, "<", "${commandFilePath}") or die "${commandFilePath}: $!\n";
    local $/ = "\0";
    chomp(@ARGV = <$file>);
    while (shift(@ARGV) =~ /^([^=]*)=(.*)/s) { $ENV{$1} = $2 }
  }
  $SIG{$_} = "DEFAULT" for ${perlSignals}, "TTOU";
  exec { $ARGV[0] } @ARGV;
  my $status = $! == 2 ? 127 : 126;
  print STDERR "gpuenv: cannot run $ARGV[0]: $!\n";
  exec { "${advicePath}" } "${advicePath}", @ARGV if $status == 127 && $ARGV[0] !~ m{/};
  exit $status;
`;

/** Perl that ends with the status that a shell would give for `$?`. */
export const exitAsChild = "exit($? & 127 ? 128 + ($? & 127) : $? >> 8)";
