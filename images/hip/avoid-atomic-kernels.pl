# usage: perl avoid-atomic-kernels.pl <PATHS
# Has rocBLAS pass over the kernels that add to their result with atomics, by editing its tables among the paths.
#
# The tables are MessagePack. Each such kernel has the condition that the caller allows atomics, which becomes one that
# never holds. Unlike rocBLAS's own switch, this works in every release, and no program can turn it off by accident.
use strict;
use warnings;

sub text { return chr(0xa0 | length $_[0]) . $_[0] }
my $false = "\xc2";
my $allows_atomics = text('type') . text('DeterministicMode') . text('value') . $false;
my $never = text('type') . text('FalsePred') . text('value') . $false;

my $total = 0;
for my $path (map { /^(.*\/TensileLibrary[^\/]*\.dat)$/ } <STDIN>) {
  next if -l $path || !-f _;
  open my $in, '<:raw', $path or die "cannot read $path: $!\n";
  open my $out, '>:raw', "$path.edited" or die "cannot write $path: $!\n";
  local $/ = $allows_atomics;
  while (my $part = <$in>) {
    my $is_condition = chomp $part;
    print {$out} $part, $is_condition ? $never : '' or die "cannot write $path: $!\n";
    $total++ if $is_condition;
  }
  close $out and rename "$path.edited", $path or die "cannot write $path: $!\n";
}
die "this rocBLAS's tables have a form that gpuenv does not know, so it cannot mend them for gfx803.\n"
  . "Keep the earlier version with a gpuenv.lock from before this one, or use --with clblast.\n" if !$total;
print "turned off $total kernels that use atomics\n";
