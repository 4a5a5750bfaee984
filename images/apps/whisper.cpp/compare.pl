# Usage: compare.pl SOUND... Compares each SOUND.device.json with SOUND.cpu.json, as whisper-cli -ojf writes them.
use strict;
use warnings;

my $tolerance = 0.05;

sub finish { print "$_[1]\n"; exit $_[0] }

# The tokens' numbers as one text, then their probabilities.
sub transcript {
  my ($path) = @_;
  open my $file, '<', $path or finish(1, "whisper-cli wrote no $path");
  my $json = do { local $/; <$file> };
  return (join(' ', $json =~ /"id": (\d+)/g), $json =~ /"p": ([^,\s]+)/g);
}

my ($count, $worst, %heard) = (0, 0);
for my $sound (@ARGV) {
  my ($expected, @expected) = transcript("$sound.cpu.json");
  my ($tokens, @probabilities) = transcript("$sound.device.json");
  finish(1, "the CPU's transcript does not depend on the sound") if !@expected || $heard{$expected}++;
  finish(1, "the device's transcript ($tokens) differs from the CPU's ($expected)") if $tokens ne $expected;
  for my $index (0 .. $#expected) {
    my $difference = abs($expected[$index] - $probabilities[$index]);
    # Written so that a NaN fails.
    finish(1, "the device gives a token the probability $probabilities[$index], and the CPU $expected[$index]")
      unless $difference <= $tolerance;
    $worst = $difference if $difference > $worst;
    $count++;
  }
}
finish(0, sprintf "%d tokens match the CPU's, and their probabilities within %.3f", $count, $worst);
