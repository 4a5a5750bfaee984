# Usage: compare.pl REFERENCE OTHER. Prints how far two files of predict.pl differ, or fails and says why.
use strict;
use warnings;

# The squared error as a share of the logits' variance. The processor rounds activations to 8 bits, and a card may not.
my $tolerance = 0.01;

sub finish { print "$_[1]\n"; exit $_[0] }

# Less their mean, log-probabilities are the logits.
sub steps {
  my ($path, $whose) = @_;
  open my $file, '<', $path or finish(1, "$whose gave no predictions");
  return map {
    my @values = split;
    finish(1, "the predictions of $whose are not numbers") if @values != 256 || grep { !/^-?\d/ } @values;
    my $mean = 0;
    $mean += $_ / @values for @values;
    [map { $_ - $mean } @values];
  } <$file>;
}

my @reference = steps($ARGV[0], 'the CPU');
my @other = steps($ARGV[1], 'the device');
finish(1, 'the device made ' . @other . ' predictions, and the CPU ' . @reference) if !@other || @other != @reference;

my $worst = 0;
for my $step (0 .. $#reference) {
  my ($error, $variance) = (0, 0);
  for my $token (0 .. 255) {
    $error += ($reference[$step][$token] - $other[$step][$token])**2;
    $variance += $reference[$step][$token]**2;
  }
  finish(1, "the CPU's predictions are blank") if $variance < 1;
  $worst = $error / $variance if $error / $variance > $worst;
}
my $figure = sprintf '%.1e', $worst;
finish(0, $figure) if $worst <= $tolerance;
finish(1, "the device's predictions differ from the CPU's (error $figure)");
