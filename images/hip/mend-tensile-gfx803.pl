# usage: perl mend-tensile-gfx803.pl <PATHS
# Mends the assembly kernels for gfx803 among the paths, which are rocBLAS's. docs/rocblas.md describes the fault.
#
# A kernel whose name has WGM2 or more begins by renumbering its work-group. gfx803 has no s_mul_hi_u32, so that code
# multiplies in two vector registers, which may already hold the lanes' offsets into A. This puts scalar code of the
# same length and with the same result in its place.
use strict;
use warnings;

my ($group_x, $group_y, $literal) = (2, 3, 255);
sub number { return 128 + $_[0] }

my %opcodes = (add => 0, sub => 1, cselect => 10, and => 12, lshl => 28, lshr => 30, lshr_b64 => 31, mul => 36);
sub s_op { my ($name, $to, $x, $y) = @_; return 0x80000000 | $opcodes{$name} << 23 | $to << 16 | $y << 8 | $x }
sub s_mov { my ($to, $x) = @_; return 0xbe800000 | $to << 16 | $x }
sub s_cmov { my ($to, $x) = @_; return 0xbe800200 | $to << 16 | $x }
sub s_cmp_ge { my ($x, $y) = @_; return 0xbf090000 | $y << 8 | $x }

# v_mov_b32, v_mul_hi_u32, v_readfirstlane_b32, v_mul_lo_u32 and v_readfirstlane_b32, in the vector registers $v and $w.
sub vector_product {
  my ($low, $high, $x, $y, $v, $w) = @_;
  my ($factors, $read) = ($y << 9 | 256 + $v, 0x7e000500 | $w);
  return (0x7e000200 | $v << 17 | $x, 0xd2860000 | $w, $factors, $read | $high << 17, 0xd2850000 | $w, $factors,
    $read | $low << 17);
}

# Rows of work-groups are taken $height at a time. Dividing by n is multiplying by 2^31 / n + 1, and dropping 31 bits.
sub reciprocal { return 2**31 / $_[0] + 1 }

sub ending {
  my ($height, $r) = @_;
  return (s_op('mul', $group_y, $group_x, $r->{rows}), s_op('sub', $group_y, $r->{serial}, $group_y),
    s_op('mul', $r->{block}, $r->{block}, number($height)), s_op('add', $group_y, $group_y, $r->{block}));
}

sub stock_code {
  my ($height, $r) = @_;
  my ($block, $serial, $factor) = @{$r}{qw(block serial factor)};
  return (
    s_mov($factor, $literal), reciprocal($height),
    vector_product($block, $serial, $factor, $group_y, @{$r}{qw(v w)}),
    s_op('lshr_b64', $block, $block, number(31)),
    s_op('mul', $serial, $block, number($height)),
    s_op('sub', $serial, $group_y, $serial),
    s_op('mul', $serial, $serial, $r->{columns}),
    s_op('add', $serial, $serial, $group_x),
    s_cmp_ge($block, $r->{full_blocks}),
    s_cmov($factor, $r->{last_factor}),
    s_op('cselect', $r->{rows}, $r->{last_rows}, number($height)),
    vector_product($group_x, $group_y, $factor, $serial, @{$r}{qw(v w)}),
    s_op('lshr_b64', $group_x, $group_x, number(31)),
    ending($height, $r),
  );
}

sub scalar_code {
  my ($height, $r) = @_;
  my ($block, $serial, $factor, $sum) = @{$r}{qw(block serial factor rows)};
  my ($x, $y) = ($group_x, $group_y);
  return (
    s_op('lshr', $block, $group_y, number(length(sprintf '%b', $height) - 1)),
    s_op('and', $serial, $group_y, number($height - 1)),
    s_op('mul', $serial, $serial, $r->{columns}),
    s_op('add', $serial, $serial, $group_x),
    s_cmp_ge($block, $r->{full_blocks}),
    s_op('cselect', $factor, $r->{last_factor}, $literal), reciprocal($height),
    # $x = $serial * $factor >> 31, from their 16-bit halves. No sum overflows while $serial is below 2^31.
    s_op('lshr', $y, $factor, number(16)),
    s_op('and', $factor, $factor, $literal), 0xffff,
    s_op('and', $x, $serial, $literal), 0xffff,
    s_op('mul', $sum, $x, $factor),
    s_op('lshr', $sum, $sum, number(16)),
    s_op('mul', $x, $x, $y),
    s_op('add', $sum, $sum, $x),
    s_op('lshr', $x, $serial, number(16)),
    s_op('mul', $factor, $x, $factor),
    s_op('add', $sum, $sum, $factor),
    s_op('lshr', $sum, $sum, number(15)),
    s_op('mul', $x, $x, $y),
    s_op('lshl', $x, $x, number(1)),
    s_op('add', $x, $x, $sum),
    s_cmp_ge($block, $r->{full_blocks}),
    s_op('cselect', $r->{rows}, $r->{last_rows}, number($height)),
    ending($height, $r),
  );
}

# Where the stock code names each of its registers: the word, and the lowest bit.
my %fields = (factor => [0, 16], v => [2, 17], w => [3, 0], block => [10, 0], serial => [10, 16], columns => [12, 8],
  full_blocks => [14, 8], last_factor => [15, 0], rows => [16, 16], last_rows => [16, 0]);
my $length = 4 * 29;

# Replaces only what is the stock code word for word, and gives how many places that was.
sub mend {
  my ($code, $height) = @_;
  my ($count, $mark) = (0, pack 'V', reciprocal($height));
  for (my $at = index $$code, $mark, 4; $at >= 0; $at = index $$code, $mark, $at + 1) {
    my $found = substr $$code, $at - 4, $length;
    next if length $found < $length;
    my @words = unpack 'V*', $found;
    my %registers = map { $_ => $words[ $fields{$_}[0] ] >> $fields{$_}[1] & (/^[vw]$/ ? 255 : 127) } keys %fields;
    next if $found ne pack 'V*', stock_code($height, \%registers);
    substr($$code, $at - 4, $length) = pack 'V*', scalar_code($height, \%registers);
    $count++;
  }
  return $count;
}

sub give_up {
  die "@_.\nrocBLAS is known to give wrong products on gfx803, so gpuenv leaves no version of it unmended.\n"
    . "Keep the earlier version with a gpuenv.lock from before this one, or use --with clblast.\n";
}

while (my $path = <STDIN>) {
  chomp $path;
  next if $path !~ /gfx803[^\/]*\.co$/ || -l $path || !-f _;
  open my $in, '<:raw', $path or die "cannot read $path: $!\n";
  my $code = do { local $/; <$in> };
  give_up("$path is not a plain code object") if $code !~ /^\x7fELF/;
  my %kernels = map { $_ => 1 } grep { /_WGM(?![01](?!\d))/ } $code =~ /(Cijk_\w+)\.kd/g;
  my ($mended, $wanted) = (0, scalar keys %kernels);
  $mended += mend(\$code, $_) for 2, 4, 8, 16, 32, 64;
  give_up("$path has $wanted kernels that renumber their work-groups, and the mend fits $mended") if $mended != $wanted;
  next if !$mended;

  my $out;
  open $out, '>:raw', "$path.mended" and print {$out} $code and close $out and rename "$path.mended", $path
    or die "cannot write $path: $!\n";
  print "mended $mended kernels in $path\n";
}
