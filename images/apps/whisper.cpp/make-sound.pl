# Usage: make-sound.pl FROM TO. Prints a WAV file of five seconds, in which a tone glides between these frequencies.
use strict;
use warnings;

my ($from, $to) = @ARGV;
my ($rate, $count, $phase) = (16_000, 80_000, 0);
my $samples = pack 's<*', map { 10_000 * sin($phase += 6.2832 * ($from + ($to - $from) * $_ / $count) / $rate) } 1 .. $count;
binmode STDOUT;
print pack 'a4 V/a*', 'RIFF', pack 'a8 V v v V V v v a4 V/a*', 'WAVEfmt ', 16, 1, 1, $rate, 2 * $rate, 2, 16, 'data', $samples;
